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
	const moves: Move[] = [];
	for (const halves of byName.values()) {
		const deletion = halves.find(({kind}) => kind === 'delete');
		const creation = halves.find(({kind}) => kind === 'create');
		if (deletion && creation && halves.length === 2) moves.push({deletion, creation});
	}
	return moves;
}
