/** Where a person is in one transcript. It is a position in the file, so it outlasts any change of index. */
import {remembered} from '../../system/collections.js';
import {statOf} from '../../system/stats.js';
import {isSliceOver, yieldIfDue} from '../files/pace.js';
import {NumberList} from '../indexing/number-list.js';
import type {StepIndex} from '../../agents/claude-code/transcripts/indexing/step-index.js';
import type {Transcript} from '../indexing/indexed-file.js';
import {inlineIdOf, type TranscriptRef} from '../../agents/claude-code/transcripts/sessions/locate.js';
import {RowSource} from '../../agents/claude-code/transcripts/indexing/step-list.js';
import type {Direction, SeekOutcome, TranscriptView, ViewOptions} from '../../model/transcript-browser.js';

export const LIVE_END = Number.POSITIVE_INFINITY;

export interface Seek {
	direction: Direction;
	isWanted(source: RowSource, row: number): boolean;
	/** Where to start, if that row is to be tried too. Otherwise it starts beside the selected one. */
	from?: number;
	wraps?: boolean;
}

export class TranscriptCursor {
	position = LIVE_END;
	isUnfolded = false;
	#seeks = 0;
	readonly #sources = new WeakMap<StepIndex, RowSource>();

	constructor(
		readonly ref: TranscriptRef,
		readonly transcript: Transcript,
		readonly options: Omit<ViewOptions, 'isUnfolded'>,
	) {}

	/** The row at or before a position, in whichever index has it. */
	rowAt(position: number): {source: RowSource; row: number} | undefined {
		const {source, list, offset} = this.#at(position);
		return list.length > 0 ? {source, row: list.at(offset)} : undefined;
	}

	/** Stops following, on the row that is now the last. */
	stay(): void {
		const found = this.rowAt(this.position);
		if (found) this.position = found.source.index.rows.position(found.row);
	}

	goTo(position: number): void {
		if (position !== this.position) this.isUnfolded = false;
		this.position = position;
	}

	move(distance: number): void {
		if (!Number.isFinite(distance)) this.goTo(Math.max(0, distance));
		else if (distance < 0 || this.position !== LIVE_END) {
			const {source, list, offset} = this.#at(this.position);
			const target = Math.max(0, Math.min(list.length - 1, offset + distance));
			if (list.length > 0) this.goTo(source.index.rows.position(list.at(target)));
		}
	}

	/** It waits for the whole index only if the part that is there has no answer. */
	async seek(seek: Seek, isCancelled: () => boolean): Promise<SeekOutcome> {
		this.#seeks++;
		try {
			const origin = seek.from ?? this.position;
			const wasWhole = this.transcript.isWhole;
			let found = await this.#scan(seek, origin, isCancelled);
			if (!found && !wasWhole) {
				await this.transcript.catchUp(isCancelled);
				found = await this.#scan(seek, origin, isCancelled);
			}
			if (found) return 'found';
			if (seek.wraps) found = await this.#scan(seek, seek.direction > 0 ? 0 : LIVE_END, isCancelled, origin);
			if (found) return 'wrapped';
			return isCancelled() ? 'cancelled' : 'none';
		} finally {
			this.#seeks--;
		}
	}

	view(radius: number): TranscriptView {
		const {ref, transcript} = this;
		const {source, list, offset} = this.#at(this.position);
		const first = Math.max(0, offset - radius);
		const length = Math.min(list.length, offset + radius + 1) - first;
		const options = {...this.options, isUnfolded: this.isUnfolded};
		const {facts} = transcript.index;
		return {
			...options,
			ref,
			title: facts.title,
			cwd: facts.cwd ?? '',
			writtenAt: statOf(ref.path)?.mtimeMs ?? 0,
			rows: Array.from({length}, (_, row) => source.row(list.at(first + row))),
			selected: offset - first,
			step:
				length > 0 ? source.selected(list.at(offset), options, ref.sessionPath, transcript.generation) : undefined,
			extent: transcript.isWhole
				? {kind: 'whole', ordinal: offset + Math.min(1, length), total: list.length, counts: transcript.counts}
				: {kind: 'reading', percent: Math.floor(transcript.progress * 100)},
			isFollowing: this.position === LIVE_END,
			isSeeking: this.#seeks > 0,
			error: transcript.error,
		};
	}

	#at(position: number): {source: RowSource; list: NumberList; offset: number} {
		const inlineId = inlineIdOf(this.ref);
		const index = inlineId === null ? this.transcript.indexAt(position) : this.transcript.index;
		const source = remembered(this.#sources, index, () => new RowSource(this.ref.path, index));
		const list = index.agent(inlineId)?.[this.options.showsAll ? 'rows' : 'steps'] ?? new NumberList();
		return {source, list, offset: index.rows.find(list, position)};
	}

	async #scan(seek: Seek, from: number, isCancelled: () => boolean, until?: number): Promise<boolean> {
		const {source, list, offset: start} = this.#at(from);
		const {direction} = seek;
		const skips = seek.from === undefined && until === undefined;
		const last = until === undefined ? (direction > 0 ? list.length - 1 : 0) : this.#at(until).offset;
		for (let offset = start + (skips ? direction : 0); (last - offset) * direction >= 0; offset += direction) {
			if (isCancelled() || list.length === 0) return false;
			if (seek.isWanted(source, list.at(offset))) {
				this.goTo(source.index.rows.position(list.at(offset)));
				return true;
			}
			if (isSliceOver()) await yieldIfDue();
		}
		return false;
	}
}
