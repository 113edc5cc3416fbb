/**
 * Keeps the last moment with no new errors, for `rewind --green`.
 * Servers read the disk themselves, so a clean result may be owed to a write that was not yet recorded. A moment is
 * therefore held back until it is known that no such write preceded it.
 */
import type {Edit} from '../history/types.js';

// Longer than the watcher takes to report a write.
const HOLD_MS = 1500;
// File times come from a coarser clock than Date.now().
const CLOCK_SLACK_MS = 15;

export class GreenMoment {
	#held: {editId: number; at: number; timer: NodeJS.Timeout} | undefined;

	constructor(private readonly mark: (editId: number) => void) {}

	settledClean(editId: number): void {
		this.confirm();
		this.#held = {editId, at: Date.now(), timer: setTimeout(() => this.confirm(), HOLD_MS)};
	}

	editsRecorded(edits: readonly Edit[]): void {
		const at = this.#held?.at ?? 0;
		if (edits.some(edit => edit.changedAt < at - CLOCK_SLACK_MS)) this.#release();
		else if (edits.length > 0) this.confirm();
	}

	/** For when every write so far has been recorded. */
	confirm(): void {
		if (this.#held) this.mark(this.#held.editId);
		this.#release();
	}

	#release(): void {
		clearTimeout(this.#held?.timer);
		this.#held = undefined;
	}
}
