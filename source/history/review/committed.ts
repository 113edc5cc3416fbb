/** Finds what the person has committed, which needs no more review. An agent's commit is no review. */
import {join, relative} from 'node:path';
import type {AgentCommit} from '../../model/turns.js';
import {filesByCommit} from '../../project/agent-commits.js';
import {type Checkouts, headLoggedAt} from '../../project/checkouts.js';
import {committedSince, filesAfter} from '../../project/committed-files.js';
import {wasLastReset} from '../../project/head-moves.js';
import {addNew, groupBy} from '../../system/collections.js';
import type {Load} from '../diff/file-diff.js';
import type {KeptLines, LostReview} from '../store/reviewed.js';
import type {SelectedFiles} from './selected-files.js';
import {indexLookup, keepTakenIn} from './taken-in.js';
import {type Change, lastStep, type Track} from './tracks.js';

type Head = {commit: string; movedAt: number};

const hasOtherCommit = ({checkout, fromCheckout}: Change, commit: string) =>
	(fromCheckout ?? checkout)?.commit !== commit;

/** A later edit is in no commit, even if it leaves the file as HEAD has it. */
const lastBeforeHead = (track: Track, {commit, movedAt}: Head): Change | undefined =>
	track.findLast(step => hasOtherCommit(step, commit) || (step.changedAt ?? 0) <= movedAt);

/**
 * The files with an edit that HEAD may have taken in, and that have yet to be held against it. An edit that is
 * committed at once is recorded with the new commit, and only its time tells. So is what `git reset --hard` wipes out,
 * which is as HEAD has it too, and must stay up for review.
 */
function olderThanHead(tracks: readonly Track[], top: string, head: Head, examined: Set<string>): Track[] {
	const {commit} = head;
	const unexamined = tracks.filter(track => {
		const older = lastBeforeHead(track, head);
		return older && addNew(examined, `${commit} ${track[0].id} ${older.id} ${older.path}`);
	});
	if (unexamined.length === 0 || !wasLastReset(top)) return unexamined;
	const cut = unexamined.map(track =>
		track.slice(0, track.findLastIndex(step => hasOtherCommit(step, commit)) + 1),
	);
	return cut.filter((track): track is Track => track.length > 0);
}

/** What HEAD was before an edit. Undefined if there was no commit yet. */
function commitBefore(step: Change | undefined, head: string): string | undefined {
	if (step?.fromCheckout || step?.checkout?.commit !== head)
		return (step?.fromCheckout ?? step?.checkout)?.commit ?? undefined;
	return 'HEAD@{1}';
}

export interface KnownCommits {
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
		if (!top || !commit) continue;
		const movedAt = headLoggedAt(top) ?? 0;
		if (isUndecided(movedAt)) continue;
		const candidates = olderThanHead(tracks, top, {commit, movedAt}, examined);
		const pathOf = (track: Track) => relative(top, join(checkouts.root, lastStep(track).path));
		const indexEntry = indexLookup(top, checkouts.root, candidates);
		for (const [earlier, group] of groupBy(candidates, track =>
			commitBefore(track.find(files.isSelected), commit),
		)) {
			const committed = filesAfter(top, committedSince(top, earlier, commit, group.map(pathOf)));
			const byAgents = committedByAgents(top, earlier, commit, committed.size > 0 ? ofAgents() : []);
			for (const track of group) {
				const path = pathOf(track);
				// A file that no commit has touched may be as HEAD has it because something was wiped out.
				const file = committed.get(path);
				if (!file) continue;
				const seenThrough = lastBeforeHead(track, {commit, movedAt})?.id ?? 0;
				const limits = {unseenThrough: byAgents.get(path) ?? 0, seenThrough};
				keepTakenIn(found, files, track, {...file, ...limits, indexEntry}, load);
			}
		}
	}
	return found;
}

/** Those of the files that the person has committed since their changes were made. */
export function lostButCommitted(
	lost: readonly LostReview[],
	checkouts: Checkouts,
	{examined, isUndecided, ofAgents}: KnownCommits,
): string[] {
	const found: string[] = [];
	for (const [top, own] of groupBy(lost, ({path}) => checkouts.topOf(path))) {
		const commit = top && checkouts.at(top)?.commit;
		if (!top || !commit || isUndecided(headLoggedAt(top) ?? 0)) continue;
		const unexamined = own.filter(({path, head}) => head !== commit && addNew(examined, `${commit} ${path}`));
		for (const [earlier, group] of groupBy(unexamined, ({head}) => head ?? undefined)) {
			const paths = group.map(({path}) => relative(top, join(checkouts.root, path)));
			const byAgents = committedByAgents(top, earlier, commit, ofAgents());
			for (const {path} of committedSince(top, earlier, commit, paths))
				if (!byAgents.has(path)) found.push(relative(checkouts.root, join(top, path)));
		}
	}
	return found;
}
