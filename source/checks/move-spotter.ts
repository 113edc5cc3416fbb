import type {Edit} from '../model/edits.js';
import {isCreationOrDeletion, movesIn} from '../model/moves.js';

/** Finds the files that went from one path to another, also where the two halves come in different batches. */
export class MoveSpotter {
	/** The creations and deletions of the latest burst so far. */
	#halves: Edit[] = [];

	among(batch: readonly Edit[]): {from: string; to: string}[] {
		const renames = batch.flatMap(({fromPath, path}) => (fromPath ? [{from: fromPath, to: path}] : []));
		const halves = batch.filter(isCreationOrDeletion);
		const [first] = halves;
		if (!first) return renames;
		this.#halves = (this.#halves[0]?.burst === first.burst ? this.#halves : []).concat(halves);
		const completed = movesIn(this.#halves).filter(
			move => Math.max(move.deletion.id, move.creation.id) >= first.id,
		);
		return renames.concat(completed.map(({deletion, creation}) => ({from: deletion.path, to: creation.path})));
	}
}
