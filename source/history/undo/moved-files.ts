/**
 * The two ends of a move that a selection does not show as one: it has only the creation, or they are too little alike.
 * Invariant: to take back the creation is to move the file back, never to leave it at neither place.
 */

import {groupBy} from '../../system/collections.js';
import {countLines} from '../../system/line-changes.js';
import {nameOf} from '../../system/paths.js';
import type {Load} from '../diff/file-diff.js';
import {textLines} from '../diff/file-diff.js';
import type {Comparison} from '../review/comparison.js';
import {compare} from '../review/comparison.js';
import type {SelectedFiles} from '../review/selected-files.js';
import type {Change} from '../review/tracks.js';
import {lastStep} from '../review/tracks.js';
import type {State} from '../state.js';
import {ABSENT, hashOf, sizeOf} from '../state.js';
import type {LogEntry} from '../store/log.js';
import type {Draft, Drafted} from './draft.js';
import {revertChange} from './revert.js';

/** The share of their lines that two files have in common if one was made from the other, as for git. */
const LEAST_SHARED = 0.5;
/** A deletion is dated by when it was noticed. */
const SAME_MOMENT_MS = 5000;
/** Bounds the work for one undo. Past it, only equal names and equal contents pair. */
const MOST_COMPARED = 2000;

/** A file that came or went, with what it held and the edits that did it. */
interface End {
	path: string;
	state: State;
	edits: readonly Pick<Change, 'id' | 'changedAt'>[];
}

function isAlike(load: Load, deleted: State, created: State): boolean {
	const oldLines = textLines(deleted, load);
	const newLines = textLines(created, load);
	if (!oldLines?.length || !newLines?.length) return false;
	const shared = oldLines.length - countLines(oldLines, newLines).removed;
	return shared >= LEAST_SHARED * Math.max(oldLines.length, newLines.length);
}

/** For each created file, the deleted one that it was made from, if any. A name alone says so only at the same moment. */
function pairEnds<Created extends End, Deleted extends End>(
	created: readonly Created[],
	deleted: readonly Deleted[],
	load: Load,
): [Created, Deleted][] {
	const unpaired = new Set(deleted);
	const byEdit = new Map(deleted.flatMap(end => end.edits.map(({id}) => [id, end] as const)));
	const byContent = groupBy(deleted, ({state}) => hashOf(state));
	const byName = groupBy(deleted, ({path}) => nameOf(path));
	const mayCompare = created.length * deleted.length <= MOST_COMPARED;
	const pairs: [Created, Deleted][] = [];
	for (const end of created) {
		const madeAt = end.edits[0]?.changedAt ?? 0;
		const isThen = ({edits}: End) => Math.abs((edits.at(-1)?.changedAt ?? 0) - madeAt) <= SAME_MOMENT_MS;
		const obvious = [
			...end.edits.map(({id}) => byEdit.get(id)),
			...((sizeOf(end.state) > 0 && byContent.get(hashOf(end.state))) || []),
			...(byName.get(nameOf(end.path))?.filter(isThen) ?? []),
		].find(other => other && unpaired.has(other));
		const origin =
			obvious ?? (mayCompare ? [...unpaired].find(({state}) => isAlike(load, state, end.state)) : undefined);
		if (origin && unpaired.delete(origin)) pairs.push([end, origin]);
	}
	return pairs;
}

/** For a review: the deleted files that these created ones were made from. */
export function originsOfParts(files: SelectedFiles, created: readonly Comparison[], load: Load): Comparison[] {
	if (created.length === 0) return [];
	const endOf = (comparison: Comparison, state: State) => {
		return {comparison, state, path: comparison.step.path, edits: comparison.track.filter(files.isSelected)};
	};
	const gone = [...files.tracks.values()].filter(track => lastStep(track).after === ABSENT);
	const deleted = gone
		.map(track => compare(files, track, load))
		.filter(each => each?.step.after === ABSENT) as Comparison[];
	const loadEither: Load = state =>
		[...created, ...deleted].find(({step}) => step.before === state || step.after === state)?.load(state);
	const pairs = pairEnds(
		created.map(each => endOf(each, each.step.after)),
		deleted.map(each => endOf(each, each.step.before)),
		loadEither,
	);
	return pairs.map(([, {comparison}]) => comparison);
}

/** For any undo: brings back the files that were deleted in one burst with those that it removes, and made into them. */
export function moveBack(draft: Draft, {marks, pathById, shownIds = []}: Drafted): void {
	const {log} = draft.context.store;
	function isRemoved(entry: LogEntry): boolean {
		const path = pathById.get(entry.id) ?? entry.path;
		return draft.get(path) === ABSENT && draft.destinationOf(path) === path;
	}
	const creations = log.withIds(marks.undone).filter(entry => entry.kind === 'create' && isRemoved(entry));
	const settled = new Set([...shownIds, ...marks.undone]);
	const isStanding = ({id, kind, undone, path}: LogEntry) =>
		kind === 'delete' && !undone && !settled.has(id) && draft.get(path) === ABSENT;
	for (const [burst, created] of groupBy(creations, entry => entry.burst)) {
		const deleted = log.inBurst(burst).filter(isStanding);
		const endOf = (entry: LogEntry, state: State) => ({entry, state, path: entry.path, edits: [entry]});
		const pairs = pairEnds(
			created.map(each => endOf(each, each.after)),
			deleted.map(each => endOf(each, each.before)),
			draft.load,
		);
		for (const [{path}, {entry: deletion}] of pairs) {
			revertChange(draft, deletion.path, deletion);
			draft.noteMove(path, deletion.path);
			marks.undone.push(deletion.id);
			pathById.set(deletion.id, deletion.path);
		}
	}
}
