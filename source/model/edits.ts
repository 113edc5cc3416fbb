/** Look-ups in a log of edits, which is ordered by id. */
import {isUndoTarget} from '../history/stacks.js';
import type {Edit} from '../history/types.js';

/** How many of the edits have an id up to this one. */
function countThrough(edits: readonly Edit[], id: number): number {
	let [low, high] = [0, edits.length];
	while (low < high) {
		const middle = (low + high) >>> 1;
		if ((edits[middle] as Edit).id <= id) low = middle + 1;
		else high = middle;
	}
	return low;
}

export function editById(edits: readonly Edit[], id: number | null | undefined): Edit | undefined {
	const edit = edits[countThrough(edits, id ?? 0) - 1];
	return edit?.id === id ? edit : undefined;
}

export const editsAfter = (edits: readonly Edit[], id: number): Edit[] => edits.slice(countThrough(edits, id));

/** The edit that is responsible for what came with this one: for a redo, the edit that it brought back. */
export function editBehind(edits: readonly Edit[], id: number | null | undefined): Edit | undefined {
	const edit = editById(edits, id);
	if (edit?.kind !== 'redo') return edit;
	for (let index = countThrough(edits, edit.id) - 1; index >= 0; index--) {
		const earlier = edits[index] as Edit;
		if ((earlier.path === edit.path || earlier.fromPath === edit.path) && isUndoTarget(earlier)) return earlier;
	}
	return edit;
}
