/**
 * A file that is moved and changed at once is logged as a deletion and a creation. This makes one track of the two.
 * Invariant: they pair by what was deleted and what was created, so no later edit, keep or drop of a hunk parts them.
 */
import type {Load} from '../diff/file-diff.js';
import {type End, findRenames} from '../diff/renames.js';
import {ABSENT} from '../state.js';
import {type Change, type Track, tracksOf} from './tracks.js';

export interface SplitMove {
	deletion: Change;
	creation: Change;
	/** Which of the two it is taken to have happened with, so that both files' other steps stay in order. */
	at: Change;
}

interface EndOfTrack extends End {
	step: Change;
	/** Of the file's step before its deletion, or after its creation. */
	neighbourId: number;
}

/** Among the files that the selected steps delete or create, taken together. */
export function findSplitMoves(tracks: Iterable<Track>, isSelected: (step: Change) => boolean, load: Load) {
	const deleted: EndOfTrack[] = [];
	const created: EndOfTrack[] = [];
	for (const track of tracks) {
		const logged = track.filter(step => step.id > 0);
		const own = logged.filter(step => isSelected(step) && !step.half);
		const first = own[0];
		const last = own.at(-1);
		if (!first || !last) continue;
		if (first.before !== ABSENT && last.after === ABSENT) {
			const neighbourId = logged[logged.indexOf(last) - 1]?.id ?? 0;
			deleted.push({path: last.path, state: last.before, step: last, neighbourId});
		} else if (first === track[0] && first.before === ABSENT && last.after !== ABSENT) {
			const neighbourId = logged[1]?.id ?? Number.POSITIVE_INFINITY;
			created.push({path: first.path, state: first.after, step: first, neighbourId});
		}
	}
	const moves: SplitMove[] = [];
	for (const [from, to] of findRenames(deleted, created, load)) {
		const ends = {deletion: from.step, creation: to.step};
		if (from.neighbourId < to.step.id) moves.push({...ends, at: to.step});
		else if (to.neighbourId > from.step.id) moves.push({...ends, at: from.step});
	}
	return moves;
}

/** The creation becomes a rename with a change. The deletion stays just before it, as a step that changes nothing. */
export function withMovesJoined(steps: readonly Change[], moves: readonly SplitMove[]): Change[] {
	const replacements = new Map<Change, Change[]>();
	for (const {deletion, creation, at} of moves) {
		const {path, before} = deletion;
		const departure = {...deletion, after: before, lines: undefined};
		const arrival = {...creation, fromPath: path, before, lines: undefined, departure};
		replacements.set(deletion, []).set(creation, []).set(at, [departure, arrival]);
	}
	return steps.flatMap(step => replacements.get(step) ?? step);
}

/** As `tracksOf`. The two ends of a move stay apart if one of their names also serves another file. */
export function tracksWithMoves(steps: readonly Change[], isSelected: (step: Change) => boolean, load: Load) {
	const apart = tracksOf(steps);
	for (let moves = findSplitMoves(apart.values(), isSelected, load); moves.length > 0; ) {
		const tracks = tracksOf(withMovesJoined(steps, moves));
		const halved = [...tracks.values()].flat().filter(({departure, half}) => departure && half);
		if (halved.length === 0) return tracks;
		const ids = new Set(halved.map(({id}) => id));
		moves = moves.filter(({creation}) => !ids.has(creation.id));
	}
	return apart;
}
