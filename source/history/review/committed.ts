/** Finds what the person has committed, which needs no more review. An agent's commit is no review. */
import {join, relative} from 'node:path';
import type {AgentCommit} from '../../model/turns.js';
import {filesByCommit} from '../../project/agent-commits.js';
import {type Checkouts, headLoggedAt} from '../../project/checkouts.js';
import {type CommittedFile, filesCommittedSince} from '../../project/committed-files.js';
import {wasLastReset} from '../../project/head-moves.js';
import {addNew, groupBy} from '../../system/collections.js';
import {lineChanges, splitLines} from '../../system/line-changes.js';
import {type Load, textLines} from '../diff/file-diff.js';
import {ABSENT, hashOf, modeOf, type State, sha256} from '../state.js';
import type {KeptLines} from '../store/reviewed.js';
import {compare} from './comparison.js';
import {type ChosenPart, keepPart, keepWhole} from './keep.js';
import type {SelectedFiles} from './selected-files.js';
import {type Change, lastStep, type Track} from './tracks.js';

/** git may store other line ends than the working tree has. */
const withoutReturns = (text: string): string => text.replaceAll('\r\n', '\n');

const isExecutable = (mode: number): boolean => (mode & 0o100) !== 0;

/** Up to the latest version that is the committed one: exactly or, if none is, as git may have stored it. */
function committedSteps(track: Track, {mode, bytes}: CommittedFile, load: Load): Change[] {
	const hash = bytes && sha256(bytes);
	const hasMode = (state: State) => isExecutable(modeOf(state)) === isExecutable(mode);
	const isExact = (state: State) => (bytes ? hashOf(state) === hash && hasMode(state) : state === ABSENT);
	// On some disks every file is executable, so the mode counts only where an edit has changed it.
	const modes = [track[0].before, ...track.map(step => step.after)].filter(state => state !== ABSENT).map(modeOf);
	const text = bytes && withoutReturns(bytes.toString('latin1'));
	function isAlike(state: State): boolean {
		const own = state === ABSENT ? undefined : load(state);
		return (
			!!own && withoutReturns(own.toString('latin1')) === text && (hasMode(state) || new Set(modes).size === 1)
		);
	}
	const {path} = lastStep(track);
	const countUpTo = (matches: (state: State) => boolean) =>
		track.findLastIndex(step => step.path === path && matches(step.after)) + 1;
	return track.slice(0, countUpTo(isExact) || countUpTo(isAlike));
}

/** For a commit of a part of the file: the hunks in which it does not differ from the present. */
function committedHunks(files: SelectedFiles, track: Track, committed: Buffer, load: Load): ChosenPart | undefined {
	const comparison = compare(files, track, load);
	const present = comparison?.diff.change === 'modify' && textLines(comparison.step.after, comparison.load);
	if (!comparison || !present || comparison.isProjected) return undefined;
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
	const hasOlderCommit = ({checkout, fromCheckout}: Change) => (fromCheckout ?? checkout)?.commit !== commit;
	const unexamined = tracks.filter(track => {
		const older = track.findLast(step => hasOlderCommit(step) || (step.changedAt ?? 0) <= movedAt);
		return older && addNew(examined, `${commit} ${track[0].id} ${older.id} ${older.path}`);
	});
	if (unexamined.length === 0 || !wasLastReset(top)) return unexamined;
	const cut = unexamined.map(track => track.slice(0, track.findLastIndex(hasOlderCommit) + 1));
	return cut.filter((track): track is Track => track.length > 0);
}

/** What HEAD was before an edit. Undefined if there was no commit yet. */
function commitBefore(step: Change | undefined, head: string): string | undefined {
	if (step?.fromCheckout || step?.checkout?.commit !== head)
		return (step?.fromCheckout ?? step?.checkout)?.commit ?? undefined;
	return 'HEAD@{1}';
}

interface KnownCommits {
	/** The files that have been held against a commit, so that git is asked once. */
	examined: Set<string>;
	/** Whether a commit of that time may yet turn out to be an agent's. */
	isUndecided(time: number): boolean;
	ofAgents(): AgentCommit[];
}

/** By path, the latest edit that an agent's commit in this range has taken in. */
function committedByAgents(top: string, earlier: string | undefined, commit: string, known: AgentCommit[]) {
	const editIds = new Map(known.map(({hash, editId}) => [hash, editId]));
	const through = new Map<string, number>();
	for (const [hash, paths] of known.length > 0 ? filesByCommit(top, earlier, commit).reverse() : []) {
		const editId = editIds.get(hash);
		if (editId !== undefined) for (const path of paths) through.set(path, editId);
	}
	return through;
}

export function findCommitted(
	files: SelectedFiles,
	checkouts: Checkouts,
	load: Load,
	{examined, isUndecided, ofAgents}: KnownCommits,
): KeptLines {
	const found: KeptLines = new Map();
	for (const [top, tracks] of groupBy(files.tracks.values(), track => checkouts.topOf(lastStep(track).path))) {
		const commit = top && checkouts.at(top)?.commit;
		if (!top || !commit || isUndecided(headLoggedAt(top) ?? 0)) continue;
		const candidates = olderThanHead(tracks, top, commit, examined);
		const pathOf = (track: Track) => relative(top, join(checkouts.root, lastStep(track).path));
		for (const [earlier, group] of groupBy(candidates, track =>
			commitBefore(track.find(files.isSelected), commit),
		)) {
			const committed = filesCommittedSince(top, earlier, commit, group.map(pathOf));
			const byAgents = committedByAgents(top, earlier, commit, committed.size > 0 ? ofAgents() : []);
			for (const track of group) {
				// A file that no commit has touched may be as HEAD has it because something was wiped out.
				const file = committed.get(pathOf(track));
				if (!file) continue;
				const steps = committedSteps(track, file, load);
				const unseenThrough = byAgents.get(pathOf(track)) ?? 0;
				for (const step of steps) if (step.id > unseenThrough) keepWhole(found, step);
				const mayBePartial = steps.length === 0 && unseenThrough === 0;
				const part = mayBePartial && file.bytes && committedHunks(files, track, file.bytes, load);
				if (part) keepPart(found, files, part);
			}
		}
	}
	return found;
}
