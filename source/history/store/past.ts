/** Reads what files held at an earlier moment. Nothing is written. */

import type {Version} from '../../model/diffs.js';
import {versionOf} from '../diff/file-diff.js';
import {ABSENT, type State, transitionsOf, UNKNOWN} from '../state.js';
import type {Store} from './store.js';

/** What each file that has changed since held right after this edit. `UNKNOWN` where that is no longer kept. */
export function changedSince({log, spans}: Store, editId: number): Map<string, State> {
	const earliest = new Map<string, {before: State; at: number}>();
	function note(path: string, before: State, at: number): void {
		if (at < (earliest.get(path)?.at ?? Number.POSITIVE_INFINITY)) earliest.set(path, {before, at});
	}
	for (const entry of log.eachAfter(editId))
		for (const {path, before} of transitionsOf(entry)) note(path, before, entry.id);
	for (const {path, before, firstId} of spans.after(editId))
		note(path, firstId > editId ? before : UNKNOWN, firstId);
	const states = new Map(Array.from(earliest, ([path, {before}]) => [path, before]));
	for (const path of log.gapsAfter(editId)) states.set(path, UNKNOWN);
	return states;
}

/** What one file held right after this edit. */
export const stateAt = (store: Store, path: string, editId: number): State =>
	changedSince(store, editId).get(path) ?? store.files.get(path)?.state ?? ABSENT;

/** Every tracked file that was there right after this edit. */
export function treeAt(store: Store, editId: number): Map<string, State> {
	const present = store.files.all().map(([path, state]): [string, State] => [path, state]);
	const states = new Map([...present, ...changedSince(store, editId)]);
	return new Map([...states].filter(([, state]) => state !== ABSENT));
}

/** The last moment before the project's folder began to be removed, which a running watcher records as deletions. */
export function beforeRemoval(store: Store): number {
	const {sql, log} = store;
	const noted = store.fact('removed-after');
	if (noted !== undefined) return Number(noted);
	// The watcher did not see the folder go. Deletions at the end are its removal only if they took most of it.
	const lastOther = sql.value<number>("SELECT max(id) FROM edits WHERE kind != 'delete'") ?? 0;
	const filesLeft = sql.value<number>('SELECT count(*) FROM files') ?? 0;
	return log.lastId - lastOther > filesLeft ? lastOther : log.lastId;
}

/** The files whose bytes are no longer those from right after this edit. */
export const differingSince = (store: Store, editId: number): string[] =>
	[...changedSince(store, editId)]
		.filter(([path, state]) => state !== (store.files.get(path)?.state ?? ABSENT))
		.map(([path]) => path);

export function versionsOf({log, blobs}: Store, editId: number): {before: Version; after: Version} | undefined {
	const entry = log.get(editId);
	return entry && {before: versionOf(entry.before, blobs.load), after: versionOf(entry.after, blobs.load)};
}
