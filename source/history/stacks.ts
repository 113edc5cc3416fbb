import {EditHistory} from './edit-history.js';
import {pathsOf} from './state.js';
import type {Edit} from './types.js';

/** Undo and redo entries are never the target of an undo, and neither is an edit that is already undone. */
export const isUndoTarget = (edit: Pick<Edit, 'kind' | 'undone'>): boolean =>
	!edit.undone && edit.kind !== 'undo' && edit.kind !== 'redo';

type StackedEdit = Pick<Edit, 'id' | 'path' | 'fromPath' | 'kind' | 'undone'>;

/** Absolute, so that the working folder has no part in it. */
const keyOf = (path: string): string => `/${path}`;

/**
 * Each file's edits that can still be undone, in the order of their ids. A rename is on the stacks of both its names.
 * It does no I/O: its owner passes on every change to the log.
 */
export class UndoStacks<Item extends StackedEdit = Edit> {
	readonly #history: EditHistory<Item>;

	constructor(editsPerFile: number) {
		// Retention counts a rename under its new name, and one away from this name may lie round each of its own edits.
		this.#history = new EditHistory({depth: 2 * editsPerFile + 1});
	}

	/** The edit that `undo <file>` takes back. */
	top(path: string): Item | undefined {
		return this.#history.peek(keyOf(path));
	}

	/** Newest first. */
	entries(path: string): Item[] {
		return this.#history.entries(keyOf(path));
	}

	/** For edits that are new, undone, brought back or changed. Each replaces the one with its id. */
	update(edits: Iterable<Item>): void {
		for (const edit of edits) this.#replace(edit, isUndoTarget(edit) ? [edit] : []);
	}

	drop(edits: Iterable<StackedEdit>): void {
		for (const edit of edits) this.#replace(edit, []);
	}

	clear(): void {
		this.#history.clear();
	}

	#replace(edit: StackedEdit, replacement: Item[]): void {
		for (const key of pathsOf(edit).map(keyOf)) {
			const newer: Item[] = [];
			for (let top = this.#history.peek(key); top && top.id >= edit.id; top = this.#history.peek(key)) {
				this.#history.pop(key);
				if (top.id > edit.id) newer.push(top);
			}
			for (const each of [...replacement, ...newer.reverse()]) this.#history.record(key, each);
		}
	}
}
