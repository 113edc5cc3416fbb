/** Where a person is in one transcript. The place is a position, so it holds while steps are read, replaced or removed. */
import type {TranscriptRef} from '../../model/sessions.js';
import {startsTurn} from '../../model/steps.js';
import type {
	Direction,
	SeekOutcome,
	SelectedStep,
	TranscriptView,
	ViewOptions,
} from '../../model/transcript-browser.js';
import {clamp} from '../../system/clamp.js';
import {isSliceOver, yieldIfDue} from '../files/pace.js';
import type {StepList, Transcript} from '../reader.js';
import {offsetAt} from '../step-lists.js';

export const LIVE_END = Number.POSITIVE_INFINITY;
const MOST_CHARACTERS = 1_000_000;

export interface Seek {
	direction: Direction;
	isWanted(list: StepList, offset: number): boolean;
	/** Where to start, if that step is to be tried too. Otherwise the seek starts beside the selected one. */
	from?: number;
	wraps?: boolean;
}

export class TranscriptCursor {
	position = LIVE_END;
	isUnfolded = false;
	#seeks = 0;

	constructor(
		readonly ref: TranscriptRef,
		readonly transcript: Transcript,
		readonly options: Omit<ViewOptions, 'isUnfolded'>,
	) {}

	/** The step at or before a position. The list may be empty. */
	at(position: number): {list: StepList; offset: number} {
		const list = this.transcript.stepsAt(position, this.options.showsAll);
		return {list, offset: offsetAt(list, position)};
	}

	/** Stops following, on the step that is now the last. */
	stay(): void {
		const {list, offset} = this.at(this.position);
		if (list.length > 0) this.position = list.positionOf(offset);
	}

	goTo(position: number): void {
		if (position !== this.position) this.isUnfolded = false;
		this.position = position;
	}

	move(distance: number): void {
		if (!Number.isFinite(distance)) this.goTo(distance > 0 ? LIVE_END : 0);
		else if (distance < 0 || this.position !== LIVE_END) {
			const {list, offset} = this.at(this.position);
			if (list.length > 0) this.goTo(list.positionOf(clamp(offset + distance, 0, list.length - 1)));
		}
	}

	/** Waits for the whole transcript only if the part that has been read has no answer. */
	async seek(seek: Seek, isCancelled: () => boolean): Promise<SeekOutcome> {
		this.#seeks++;
		try {
			const origin = seek.from ?? this.position;
			const wasWhole = this.transcript.state().isWhole;
			let found = await this.#scan(seek, origin, isCancelled);
			if (!found && !wasWhole) {
				await this.transcript.catchUp(isCancelled);
				found = await this.#scan(seek, origin, isCancelled);
			}
			if (found) return 'found';
			const otherEnd = seek.direction > 0 ? 0 : LIVE_END;
			if (seek.wraps) found = await this.#scan(seek, otherEnd, isCancelled, origin);
			if (found) return 'wrapped';
			return isCancelled() ? 'cancelled' : 'none';
		} finally {
			this.#seeks--;
		}
	}

	view(radius: number): TranscriptView {
		const {list, offset} = this.at(this.position);
		const first = Math.max(0, offset - radius);
		const length = Math.min(list.length, offset + radius + 1) - first;
		const {title, cwd = '', writtenAt, isWhole, progress, counts, error} = this.transcript.state();
		return {
			...this.options,
			isUnfolded: this.isUnfolded,
			ref: this.ref,
			title,
			cwd,
			writtenAt,
			rows: Array.from({length}, (_, row) => list.row(first + row)),
			selected: offset - first,
			step: length > 0 ? this.#selected(list, offset) : undefined,
			extent: isWhole
				? {kind: 'whole', ordinal: length > 0 ? offset + 1 : 0, total: list.length, counts}
				: {kind: 'reading', percent: Math.floor(progress * 100)},
			isFollowing: this.position === LIVE_END,
			isSeeking: this.#seeks > 0,
			error,
		};
	}

	#selected(list: StepList, offset: number): SelectedStep {
		const {showsRaw} = this.options;
		const detail = list.detail(offset, {showsRaw, isUnfolded: this.isUnfolded, mostCharacters: MOST_CHARACTERS});
		const turn = startsTurn(detail.step) ? list.turnOf(offset) : undefined;
		return {...detail, turn, key: `${detail.key} ${turn?.to}`};
	}

	async #scan(seek: Seek, from: number, isCancelled: () => boolean, until?: number): Promise<boolean> {
		const {direction} = seek;
		const {list, offset: start} = this.at(from);
		if (list.length === 0) return false;
		const skipsStart = seek.from === undefined && until === undefined;
		const end = direction > 0 ? list.length - 1 : 0;
		const last = until === undefined ? end : offsetAt(list, until);
		const isInRange = (offset: number) => (direction > 0 ? offset <= last : offset >= last);
		for (let offset = skipsStart ? start + direction : start; isInRange(offset); offset += direction) {
			if (isCancelled()) return false;
			if (seek.isWanted(list, offset)) {
				this.goTo(list.positionOf(offset));
				return true;
			}
			if (isSliceOver()) await yieldIfDue();
		}
		return false;
	}
}
