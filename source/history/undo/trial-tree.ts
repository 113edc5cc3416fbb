/** Works out what files held at a moment, or would have without some edits. Nothing is written. */

import type {Trial, TrialTree} from '../../model/bisect.js';
import {ABSENT, isUnstored, type State, UNKNOWN} from '../state.js';
import {isNamedLikeData} from '../store/busy-files.js';
import {changedSince} from '../store/past.js';
import type {Store} from '../store/store.js';
import {Draft, type UndoContext} from './draft.js';
import {revert} from './revert.js';

const isOverLimit = (state: State): boolean => state !== UNKNOWN && isUnstored(state);

/** The files that have changed since an edit. `unversioned` are too large to be stored, or change all the time. */
export function filesChangedSince(store: Store, editId: number): {paths: string[]; unversioned: string[]} {
	const large = store.log
		.briefsFrom(editId + 1)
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
export function trialTree(context: UndoContext, paths: readonly string[], {editId, without}: Trial): TrialTree {
	const {store} = context;
	const draft = new Draft(context);
	const earlier = changedSince(store, editId);
	for (const path of paths) draft.set(path, earlier.get(path) ?? store.files.get(path)?.state ?? ABSENT);
	const wanted = new Set(paths);
	revert(
		draft,
		store.log.withIds(without).filter(({path}) => wanted.has(path)),
	);
	const lost = paths.filter(path => draft.unrestorable.has(path) || !draft.canRestore(draft.get(path)));
	if (lost.length > 0) return {kind: 'lost', paths: lost};
	if (draft.conflicts.size > 0) return {kind: 'conflict', paths: [...draft.conflicts.keys()]};
	const merged = Array.from(draft.extraBytes, ([state, bytes]) => [state, bytes.toString('base64')]);
	return {kind: 'tree', states: paths.map(path => draft.get(path)), merged: Object.fromEntries(merged)};
}
