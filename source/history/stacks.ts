import type {Edit} from '../model/edits.js';
import {isUndoTarget, pathsOf} from '../model/edits.js';
import {EditHistory} from './edit-history.js';

/** Absolute, so that the working folder has no part in it. */
const keyOf = (path: string): string => `/${path}`;

/**
 * Each file's edits that can still be undone, in the order of their ids. A rename is on the stacks of both its names.
 * It does no I/O: its owner passes on every change to the log.
 */
export class UndoStacks {
	readonly #history: EditHistory<Edit>;

	constructor(editsPerFile: number) {
		// Retention counts a rename under its new name, and one away from this name may lie round each of its own edits.
		this.#history = new EditHistory({depth: 2 * editsPerFile + 1});
	}

	/** Newest first, so it begins with the edit that `undo <file>` takes back. */
	entries(path: string): Edit[] {
		return this.#history.entries(keyOf(path));
	}

	/** For edits that are new, undone, brought back or changed. Each replaces the one with its id. */
	update(edits: Iterable<Edit>): void {
		for (const edit of edits) this.#replace(edit, isUndoTarget(edit) ? [edit] : []);
	}

	drop(edits: Iterable<Edit>): void {
		for (const edit of edits) this.#replace(edit, []);
	}

	#replace(edit: Edit, replacement: Edit[]): void {
		for (const key of pathsOf(edit).map(keyOf)) {
			const newer: Edit[] = [];
			for (let top = this.#history.peek(key); top && top.id >= edit.id; top = this.#history.peek(key)) {
				this.#history.pop(key);
				if (top.id > edit.id) newer.push(top);
			}
			for (const each of [...replacement, ...newer.reverse()]) this.#history.record(key, each);
		}
	}
}
