import {EditHistory} from './edit-history.js';
import type {Edit} from './types.js';

/** Undo and redo entries are never the target of an undo, and neither is an edit that is already undone. */
export const isUndoTarget = (edit: Pick<Edit, 'kind' | 'undone'>): boolean =>
	!edit.undone && edit.kind !== 'undo' && edit.kind !== 'redo';

/**
 * What `undo <file>` would pop, file by file, from the log (oldest first). A rename is on the stacks of both its
 * names. The depth is not capped here, because retention has already bounded the log.
 */
export function undoStacks(edits: Iterable<Edit>): EditHistory<Edit> {
	const stacks = new EditHistory<Edit>({depth: Number.POSITIVE_INFINITY});
	for (const edit of edits) {
		if (!isUndoTarget(edit)) continue;
		stacks.record(edit.path, edit);
		if (edit.fromPath !== undefined) stacks.record(edit.fromPath, edit);
	}
	return stacks;
}
