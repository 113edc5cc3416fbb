/** One listed transcript, with the indexes of its parts. All who read it share them. */
import {noTokens, TOKEN_KINDS} from '../../model/sessions.js';
import {oneLine} from '../../model/words/steps.js';
import type {ChangedCall, TranscriptState} from '../reader.js';
import {POSITIONS_PER_PART} from './indexed-steps.js';
import type {Listing} from './listing.js';
import type {RecordIndex} from './record-index.js';
import type {TranscriptFacts} from './record-steps.js';
import type {TranscriptPart} from './step-store.js';

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

export class ListedTranscript {
	constructor(
		public listing: Listing,
		readonly parts: readonly TranscriptPart[],
	) {}

	get indexes(): RecordIndex[] {
		return this.parts.map(({store}) => store.index);
	}

	get facts(): TranscriptFacts {
		return Object.assign({}, ...this.indexes.map(index => index.facts));
	}

	get stepCount(): number {
		return sum(this.indexes.map(index => index.shown.length));
	}

	get firstPrompt(): string {
		return this.indexes.find(index => index.firstPrompt)?.firstPrompt ?? '';
	}

	async catchUp(isEnough?: () => boolean): Promise<void> {
		for (const {store} of this.parts) await store.catchUp(isEnough);
	}

	async readEnd(): Promise<void> {
		await this.parts.at(-1)?.store.readTail();
	}

	state(): TranscriptState {
		const {listing, facts} = this;
		const all = this.parts.map(({store}) => store.status);
		const tokens = noTokens();
		for (const kind of TOKEN_KINDS) tokens[kind] = sum(this.indexes.map(index => index.tokens[kind]));
		const malformed = sum(all.map(({counts}) => counts.malformed));
		return {
			...listing,
			title: oneLine(listing.title || facts.title || this.firstPrompt),
			model: facts.model ?? listing.model,
			branch: facts.branch ?? listing.branch,
			isWhole: all.every(({isWhole}) => isWhole),
			progress: sum(all.map(({progress}) => progress)) / all.length,
			error: all.at(-1)?.error,
			hasMessages: this.stepCount > sum(this.indexes.map(index => index.counts.malformed)),
			tokens,
			counts: {skipped: sum(all.map(({counts}) => counts.skipped)), malformed, tooLarge: 0},
		};
	}

	positionOfCall(toolUseId: string): number | undefined {
		for (const [number, index] of this.indexes.entries()) {
			const row = index.rowOf(toolUseId);
			if (row !== undefined) return number * POSITIONS_PER_PART + index.positions.at(row);
		}
		return undefined;
	}

	/** `seen` is how many changes of each index the caller has had. */
	*changedCalls(since: number, seen: WeakMap<RecordIndex, number>): Generator<ChangedCall> {
		for (const index of this.indexes) {
			const {rows, times} = index.callChanges;
			const changed = new Set<number>();
			for (let at = seen.get(index) ?? 0; at < rows.length; at++)
				if (times.at(at) >= since) changed.add(rows.at(at));
			seen.set(index, rows.length);
			for (const row of changed) yield {...index.stepAt(row), time: index.times.at(row)};
		}
	}
}
