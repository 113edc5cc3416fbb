/** Finds what has been committed, which needs no more review. */
import {join, relative} from 'node:path';
import {addNew, groupBy} from '../../base/collections.js';
import {committedFiles} from '../../base/run-git.js';
import {type Checkouts, headLoggedAt} from '../checkouts.js';
import {type Load, textLines} from '../diff/file-diff.js';
import {lineChanges, splitLines} from '../diff/line-changes.js';
import {wasLastReset} from '../head-moves.js';
import {ABSENT, type State} from '../state.js';
import type {KeptLines} from '../store/reviewed.js';
import {compare} from './comparison.js';
import {type ChosenPart, keepPart, keepWhole} from './keep.js';
import type {SelectedFiles} from './selected-files.js';
import {lastStep, type Step, type Track} from './tracks.js';

/** git may store other line ends than the working tree has. */
const withoutReturns = (text: string): string => text.replaceAll('\r\n', '\n');

function committedSteps(track: Track, committed: Buffer | undefined, load: Load): Step[] {
	const text = committed && withoutReturns(committed.toString('latin1'));
	const isCommitted = (state: State) => {
		const bytes = state === ABSENT ? undefined : load(state);
		return bytes ? withoutReturns(bytes.toString('latin1')) === text : state === ABSENT && !committed;
	};
	const {path} = lastStep(track);
	const last = track.findLastIndex(step => step.path === path && isCommitted(step.after));
	return track.slice(0, last + 1);
}

/** For a commit of a part of the file: the hunks in which it does not differ from the present. */
function committedHunks(files: SelectedFiles, track: Track, committed: Buffer, load: Load): ChosenPart | undefined {
	const comparison = compare(files, track, load);
	const present = comparison?.diff.change === 'modify' && textLines(comparison.step.after, comparison.load);
	if (!comparison || !present) return undefined;
	const open = lineChanges(splitLines(withoutReturns(committed.toString('latin1'))), present.map(withoutReturns));
	const hunks = comparison.hunks.filter(({newStart, newLines}) =>
		open.every(change => change.newEnd < newStart - 1 || change.newStart > newStart - 1 + newLines),
	);
	return hunks.length > 0 ? {comparison, hunks} : undefined;
}

/**
 * The files with an edit that HEAD may have taken in, and that have yet to be held against it. An edit that is
 * committed at once is recorded with the new commit, and only its time tells. So is what `git reset --hard` wipes out,
 * which is as HEAD has it too, and must stay up for review.
 */
function olderThanHead(tracks: readonly Track[], top: string, commit: string, examined: Set<string>): Track[] {
	const movedAt = headLoggedAt(top) ?? 0;
	const hasOlderCommit = ({checkout}: Step) => checkout?.commit !== commit;
	const unexamined = tracks.filter(track => {
		const older = track.findLast(step => hasOlderCommit(step) || (step.changedAt ?? 0) <= movedAt);
		return older && addNew(examined, `${commit} ${older.id} ${older.path}`);
	});
	if (unexamined.length === 0 || !wasLastReset(top)) return unexamined;
	const cut = unexamined.map(track => track.slice(0, track.findLastIndex(hasOlderCommit) + 1));
	return cut.filter((track): track is Track => track.length > 0);
}

/** `examined` remembers the files that have been held against a commit, so that git is asked once. */
export function findCommitted(
	files: SelectedFiles,
	checkouts: Checkouts,
	load: Load,
	examined: Set<string>,
): KeptLines {
	const found: KeptLines = new Map();
	for (const [top, tracks] of groupBy(files.tracks.values(), track => checkouts.topOf(lastStep(track).path))) {
		const commit = top && checkouts.at(top)?.commit;
		if (!top || !commit) continue;
		const candidates = olderThanHead(tracks, top, commit, examined);
		const paths = candidates.map(track => relative(top, join(checkouts.root, lastStep(track).path)));
		for (const [at, committed] of committedFiles(top, commit, paths).entries()) {
			const track = candidates[at] as Track;
			const steps = committedSteps(track, committed, load);
			for (const step of steps) keepWhole(found, step);
			const part = steps.length < track.length && committed && committedHunks(files, track, committed, load);
			if (part) keepPart(found, files, part);
		}
	}
	return found;
}
