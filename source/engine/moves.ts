import {basename} from 'node:path';
import type {Edit} from '../history/types.js';

export interface Move {
	deletion: Edit;
	creation: Edit;
}

/** A file that is moved and changed at once is logged as a deletion and a creation. In one burst, its name pairs them. */
export function movesIn(burst: readonly Edit[]): Move[] {
	const byName = new Map<string, Edit[]>();
	for (const edit of burst) {
		if (edit.kind !== 'create' && edit.kind !== 'delete') continue;
		byName.get(basename(edit.path))?.push(edit) ?? byName.set(basename(edit.path), [edit]);
	}
	return [...byName.values()].flatMap(halves => {
		const [deletion, creation] = ['delete', 'create'].map(kind => halves.find(edit => edit.kind === kind));
		return deletion && creation && halves.length === 2 ? [{deletion, creation}] : [];
	});
}

/** Finds the files that went from one path to another, also where the two halves come in different batches. */
export class MoveSpotter {
	/** The creations and deletions of the latest burst so far. */
	#halves: Edit[] = [];

	among(batch: readonly Edit[]): {from: string; to: string}[] {
		const renames = batch.flatMap(({fromPath, path}) => (fromPath ? [{from: fromPath, to: path}] : []));
		const halves = batch.filter(({kind}) => kind === 'create' || kind === 'delete');
		const [first] = halves;
		if (!first) return renames;
		this.#halves = (this.#halves[0]?.burst === first.burst ? this.#halves : []).concat(halves);
		const completed = movesIn(this.#halves).filter(
			({deletion, creation}) => Math.max(deletion.id, creation.id) >= first.id,
		);
		return renames.concat(completed.map(({deletion, creation}) => ({from: deletion.path, to: creation.path})));
	}
}
