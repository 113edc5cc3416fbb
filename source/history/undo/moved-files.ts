/**
 * A file that is moved and changed at once is logged as a deletion and a creation.
 * Invariant: to take back the creation is to move the file back, never to leave it at neither place.
 */

import {groupBy} from '../../system/collections.js';
import {countLines} from '../../system/line-changes.js';
import {nameOf} from '../../system/paths.js';
import {textLines} from '../diff/file-diff.js';
import type {State} from '../state.js';
import {ABSENT, hashOf, sizeOf} from '../state.js';
import type {LogEntry} from '../store/log.js';
import type {Draft, Drafted} from './draft.js';
import {revertChange} from './revert.js';

/** The share of their lines that two files have in common if one was made from the other, as for git. */
const LEAST_SHARED = 0.5;
/** Bounds the work for one undo. Past it, only equal names and equal contents pair. */
const MOST_COMPARED = 2000;

function isAlike(draft: Draft, deleted: State, created: State): boolean {
	const oldLines = textLines(deleted, draft.load);
	const newLines = textLines(created, draft.load);
	if (!oldLines?.length || !newLines?.length) return false;
	const shared = oldLines.length - countLines(oldLines, newLines).removed;
	return shared >= LEAST_SHARED * Math.max(oldLines.length, newLines.length);
}

/** The deletions that stand, among those made together with these creations or shown beside them. */
function standingDeletions(draft: Draft, creations: readonly LogEntry[], shown: readonly number[]): LogEntry[] {
	const {log} = draft.context.store;
	const inBursts = [...new Set(creations.map(({burst}) => burst))].flatMap(burst => log.inBurst(burst));
	const entries = new Map([...inBursts, ...log.withIds(shown)].map(entry => [entry.id, entry]));
	return [...entries.values()].filter(
		({kind, undone, path}) => kind === 'delete' && !undone && draft.get(path) === ABSENT,
	);
}

/** Adds to the draft the other half of each move of which it deletes the new file. */
export function moveBack(draft: Draft, {marks, pathById, shownIds = []}: Drafted): void {
	const undone = draft.context.store.log.withIds(marks.undone);
	const creations = undone.filter(
		({kind, id, path}) => kind === 'create' && draft.get(pathById.get(id) ?? path) === ABSENT,
	);
	if (creations.length === 0) return;
	const deletions = new Set(standingDeletions(draft, creations, shownIds));
	const byName = groupBy(deletions, ({path}) => nameOf(path));
	const byContent = groupBy(deletions, ({before}) => hashOf(before));
	const mayCompare = creations.length * deletions.size <= MOST_COMPARED;
	for (const {path, after, burst} of creations) {
		const sameContent = sizeOf(after) > 0 ? byContent.get(hashOf(after)) : undefined;
		const sameName = byName.get(nameOf(path))?.filter(each => each.burst === burst);
		const obvious = [...(sameContent ?? []), ...(sameName ?? [])].find(each => deletions.has(each));
		const deletion =
			obvious ?? (mayCompare ? [...deletions].find(({before}) => isAlike(draft, before, after)) : undefined);
		if (!deletion) continue;
		deletions.delete(deletion);
		revertChange(draft, deletion.path, deletion);
		draft.noteMove(path, deletion.path);
		marks.undone.push(deletion.id);
		pathById.set(deletion.id, deletion.path);
	}
}
