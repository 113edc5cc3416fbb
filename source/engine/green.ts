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
	#held: {editId: number; at: number; isAsLeft: boolean; timer: NodeJS.Timeout} | undefined;

	constructor(private readonly mark: (editId: number) => void) {}

	/**
	 * `isAsLeft`: the tree is as an earlier run left it, whose errors now pass for old. That run's green moment is kept
	 * until work goes on from here, so that a restart does not take away the way back.
	 */
	settledClean(editId: number, isAsLeft: boolean): void {
		this.confirm();
		this.#held = {editId, at: Date.now(), isAsLeft, timer: setTimeout(() => this.confirm(), HOLD_MS).unref()};
	}

	editsRecorded(edits: readonly Edit[]): void {
		const held = this.#held;
		if (!held || edits.length === 0) return;
		this.#end(edits.every(edit => edit.changedAt >= held.at - CLOCK_SLACK_MS));
	}

	/** For when every write so far has been recorded. */
	confirm(): void {
		if (!this.#held?.isAsLeft) this.#end(true);
	}

	#end(isGreen: boolean): void {
		if (!this.#held) return;
		clearTimeout(this.#held.timer);
		if (isGreen) this.mark(this.#held.editId);
		this.#held = undefined;
	}
}
