import {basename} from 'node:path';
import {groupBy} from '../system/collections.js';
import type {Edit} from './edits.js';

export interface Move {
	deletion: Edit;
	creation: Edit;
}

export const isCreationOrDeletion = ({kind}: Edit): boolean => kind === 'create' || kind === 'delete';

/** A file that is moved and changed at once is logged as a deletion and a creation. In one burst, its name pairs them. */
export function movesIn(burst: readonly Edit[]): Move[] {
	const byName = groupBy(burst.filter(isCreationOrDeletion), edit => basename(edit.path));
	return [...byName.values()].flatMap(halves => {
		const [deletion, creation] = ['delete', 'create'].map(kind => halves.find(edit => edit.kind === kind));
		return deletion && creation && halves.length === 2 ? [{deletion, creation}] : [];
	});
}
