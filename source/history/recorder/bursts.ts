/** Groups edits that were made together, also where they were recorded in several batches. */
import type {Edit} from '../../model/edits.js';

const LONGEST_PAUSE_MS = 250;

export class Bursts {
	#last: Edit | undefined;
	#paths = new Set<string>();
	#sameBatch = false;

	startBatch(): void {
		this.#sameBatch = false;
	}

	/** The burst that a new edit with this id belongs to. A second edit to one file starts a new burst. */
	of(id: number, path: string, changedAt: number): number {
		const last = this.#last;
		const isNear = last && (this.#sameBatch || (!last.offline && changedAt - last.changedAt <= LONGEST_PAUSE_MS));
		if (isNear && last.id === id - 1 && !this.#paths.has(path)) return last.burst;
		this.#paths = new Set();
		return id;
	}

	add(edit: Edit): void {
		this.#last = edit;
		this.#paths.add(edit.path);
		this.#sameBatch = true;
	}
}
