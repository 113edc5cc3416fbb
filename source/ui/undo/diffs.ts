/** Fetches edits' diffs from the recorder's thread as the screen asks for them, and keeps the last few. */
import {messageOf} from '../../base/trouble.js';
import type {Engine} from '../../engine/engine.js';
import type {Edit, FileDiff} from '../../history/types.js';
import {diffLines} from '../text/diff-lines.js';
import {dim, type Line} from '../text/line.js';
import {wrapText} from '../text/wrap.js';

const KEPT = 20;

/** `counts` are the edit's as of the fetch. They are replaced when it is split, and then so is its diff. */
type Entry = {counts: Edit['lines'] | undefined; diff?: FileDiff | string; drawn?: {width: number; lines: Line[]}};

export const fileDiffLines = ({notes, hunks}: FileDiff, width: number): Line[] => [
	...notes.flatMap(note => wrapText(note, width, {color: 'yellow'})),
	...diffLines(hunks, width),
];

export class Diffs {
	readonly #entries = new Map<number, Entry>();

	constructor(
		private readonly engine: Engine,
		private readonly onArrival: () => void,
	) {}

	lines(editId: number, width: number): Line[] {
		const counts = this.engine.timeline.get(editId)?.lines;
		const known = this.#entries.get(editId);
		const entry = known && known.counts === counts ? known : this.#fetch(editId, counts);
		if (entry.diff === undefined) return [[dim('…')]];
		if (typeof entry.diff === 'string') return wrapText(entry.diff, width, {dim: true});
		if (entry.drawn?.width !== width) entry.drawn = {width, lines: fileDiffLines(entry.diff, width)};
		return entry.drawn.lines;
	}

	#fetch(editId: number, counts: Entry['counts']): Entry {
		const entry: Entry = {counts};
		this.#entries.set(editId, entry);
		if (this.#entries.size > KEPT) this.#entries.delete(this.#entries.keys().next().value as number);
		void this.engine.recorder
			.diff(editId)
			.catch(error => `The diff cannot be read: ${messageOf(error)}`)
			.then(diff => {
				entry.diff = diff ?? 'This edit is no longer stored.';
				this.onArrival();
			});
		return entry;
	}
}
