import {UndoStacks} from '../history/stacks.js';
import type {Edit} from '../history/types.js';

/** The edits to and from one path, oldest first. It is replaced when they change, so that its stack can be kept. */
export class FileLog {
	#stack: readonly Edit[] | undefined;

	constructor(
		readonly path: string,
		readonly edits: readonly Edit[],
	) {}

	get latest(): Edit {
		return this.edits.at(-1) as Edit;
	}

	/** What `undo` would take back, newest first. */
	get stack(): readonly Edit[] {
		if (this.#stack) return this.#stack;
		const stacks = new UndoStacks(this.edits.length);
		stacks.update(this.edits);
		this.#stack = stacks.entries(this.path);
		return this.#stack;
	}
}
