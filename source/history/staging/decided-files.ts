/** Reads from the store the files of which something has been kept or dropped, each with its whole history. */
import {pathsOf} from '../../model/edits.js';
import type {DecidedFile} from '../../model/staging.js';
import {tracksWithMoves} from '../review/joined-moves.js';
import {stepsFrom} from '../review/selected-files.js';
import {type Change, isRestoring, type Track} from '../review/tracks.js';
import type {Store} from '../store/store.js';

export function decidedTracks(store: Store): Map<string, {file: DecidedFile; track: Track}> {
	const left = new Set(store.reviewed.editsLeft(false));
	const kept = store.reviewed.since(0);
	const isDecided = (step: Change) => kept.has(step.id) || isRestoring(step);
	const decided = new Map<string, {file: DecidedFile; track: Track}>();
	// Moves are paired as in the review, where their lines were kept.
	for (const [path, track] of tracksWithMoves(stepsFrom(store, 0), ({id}) => left.has(id), store.blobs.load)) {
		const latest = track.findLast(isDecided);
		if (!latest) continue;
		const names = [...new Set(track.flatMap(pathsOf).reverse())];
		decided.set(path, {file: {path, names, head: latest.checkout?.commit ?? null}, track});
	}
	return decided;
}
