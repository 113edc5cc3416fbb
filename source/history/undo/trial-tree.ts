/** Works out what files held at a moment, or would have without some edits. Nothing is written. */

import type {Trial, TrialTree} from '../../model/bisect.js';
import {pathsOf} from '../../model/edits.js';
import {ABSENT, isUnstored, type State, UNKNOWN} from '../state.js';
import {isNamedLikeData} from '../store/busy-files.js';
import {changedSince} from '../store/past.js';
import type {Store} from '../store/store.js';
import {Draft, type UndoContext} from './draft.js';
import {revert, revertChange} from './revert.js';

const isOverLimit = (state: State): boolean => state !== UNKNOWN && isUnstored(state);

/** The files that have changed since an edit. `unversioned` are too large to be stored, or change all the time. */
export function filesChangedSince(store: Store, editId: number): {paths: string[]; unversioned: string[]} {
	const large = store.log.briefs
		.from(editId + 1)
		.filter(({before, after}) => isOverLimit(before) || isOverLimit(after));
	const busy = store.busy
		.all()
		.filter(path => isNamedLikeData(path) || (store.log.lastDropped(path) ?? 0) > editId);
	const unversioned = new Set([...busy, ...large.map(({path}) => path)]);
	const changed = [...changedSince(store, editId).keys()];
	return {
		paths: changed.filter(path => !unversioned.has(path)),
		unversioned: changed.filter(path => unversioned.has(path)),
	};
}

/** The earliest moment of which no file's version has been dropped. */
export function oldestWholeMoment({sql}: Store): number {
	const query = `SELECT max(id) FROM (SELECT last_id AS id FROM gaps WHERE path NOT IN busy_files
		UNION ALL SELECT CAST(value AS INTEGER) FROM facts WHERE key = 'floor')`;
	return sql.value<number>(query) ?? 0;
}

/** Gives the states in the order of `paths`. */
export function trialTree(
	context: UndoContext,
	paths: readonly string[],
	{editId, without, held}: Trial,
): TrialTree {
	const {store} = context;
	const draft = new Draft(context);
	function setToMoment(files: Iterable<string>, moment: number): void {
		const earlier = changedSince(store, moment);
		for (const path of files) draft.set(path, earlier.get(path) ?? store.files.get(path)?.state ?? ABSENT);
	}
	setToMoment(paths, editId);
	const wanted = new Set(paths);
	const takenBack = store.log.withIds(without).filter(entry => pathsOf(entry).some(path => wanted.has(path)));
	revert(draft, takenBack);
	if (held) setToMoment(held.paths, held.editId);

	const lost = paths.filter(path => draft.unrestorable.has(path) || !draft.canRestore(draft.get(path)));
	if (lost.length > 0) return {kind: 'lost', paths: lost};
	if (draft.conflicts.size > 0) return {kind: 'conflict', paths: [...draft.conflicts.keys()]};
	const merged = Array.from(draft.extraBytes, ([state, bytes]) => [state, bytes.toString('base64')]);
	return {kind: 'tree', states: paths.map(path => draft.get(path)), merged: Object.fromEntries(merged)};
}

/** The latest moment up to `through` at which an edit's change was gone, if a later edit has brought it back. */
export function lastMomentWithout(context: UndoContext, editId: number, through: number): number | null {
	const {log} = context.store;
	const edit = log.get(editId);
	if (!edit || edit.fromPath !== undefined) return null;
	const {path, before, after} = edit;

	/** Whether taking the edit back changes nothing, or finds other lines in the place of its own. */
	function isGoneFrom(state: State): boolean {
		const draft = new Draft(context);
		draft.set(path, state);
		revertChange(draft, path, {path, before, after});
		return draft.get(path) === state;
	}
	const later = log.touching(path).filter(({id}) => id > editId && id <= through);
	const bringing = later.findLast(entry => isGoneFrom(entry.before));
	return bringing ? bringing.id - 1 : null;
}
