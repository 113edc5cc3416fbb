/**
 * Erases history.
 * Invariant: afterwards the contents are in no page of the database, free or used, and not in its write-ahead log.
 */
import {readdirSync, rmSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {codeOf} from '../../system/errors.js';
import {UNKNOWN} from '../state.js';
import {clean, dropEdits, dropSpans} from './dropping.js';
import type {Store} from './store.js';
import {DAMAGED_PREFIX} from './store-folder.js';

const BELOW = "(path > ?1 || '/' AND path < ?1 || '0')";
const AT_OR_BELOW = `(path = ?1 OR ${BELOW})`;

/** A file's edits, with those from before it got its name. A folder stands for all the files below it. */
function editsOf({sql, log}: Store, path: string): number[] {
	const below = sql.column<string>(`SELECT DISTINCT path FROM edits WHERE ${BELOW}`, path);
	const ids = new Set<number>();
	const waiting = [path, ...below].map(name => ({name, upTo: Number.POSITIVE_INFINITY}));
	for (let next = waiting.pop(); next; next = waiting.pop()) {
		for (const {id, fromPath} of log.touching(next.name)) {
			if (id > next.upTo || ids.has(id)) continue;
			ids.add(id);
			if (fromPath !== undefined) waiting.push({name: fromPath, upTo: id});
		}
	}
	return [...ids];
}

function forgetFile(store: Store, path: string, keepPresent: boolean): number[] {
	const {sql, log} = store;
	const ids = editsOf(store, path);
	const renames = log.withIds(ids).flatMap(({id, fromPath}) => (fromPath ? [{name: fromPath, upTo: id}] : []));
	for (const {name, upTo} of [{name: path, upTo: Number.MAX_SAFE_INTEGER}, ...renames]) {
		dropSpans(store, `${AT_OR_BELOW} AND last_id <= ?2`, name, upTo);
		sql.run(`UPDATE departures SET state = ?3 WHERE ${AT_OR_BELOW} AND after_id < ?2`, name, upTo, UNKNOWN);
	}
	dropEdits(store, ids);
	for (const table of ['busy_files', 'problems']) sql.run(`DELETE FROM ${table} WHERE ${AT_OR_BELOW}`, path);
	// The output of a test run may quote any file.
	sql.exec(`UPDATE facts SET value = (SELECT json_group_array(json_set(run.value, '$.output', '')) FROM json_each(facts.value) run)
		WHERE key = 'note:test-runs'`);
	if (!keepPresent) sql.run(`UPDATE files SET state = ?2, stamp = '' WHERE ${AT_OR_BELOW}`, path, UNKNOWN);
	return ids;
}

function forgetAll(store: Store, keepPresent: boolean): number[] {
	const ids = store.sql.column<number>('SELECT id FROM edits');
	store.log.remove(ids);
	for (const table of ['gaps', 'spans', 'departures', 'busy_files', 'problems', 'named_moments'])
		store.sql.exec(`DELETE FROM ${table}`);
	store.sql.exec("DELETE FROM facts WHERE key != 'scope'");
	store.setFact('floor', String(store.log.lastId));
	if (!keepPresent)
		store.sql.exec("DELETE FROM files; DELETE FROM standing_folders; DELETE FROM facts WHERE key = 'scope'");
	return ids;
}

/** `keepPresent` keeps what files hold now, which a running watcher needs to undo their next edit. Gives the ids. */
export function forget(store: Store, path: string | undefined, keepPresent: boolean): number[] {
	const ids = store.transaction(() => {
		const forgotten = path === undefined ? forgetAll(store, keepPresent) : forgetFile(store, path, keepPresent);
		clean(store);
		return forgotten;
	});
	store.checkpoint();
	// Deleted rows are overwritten with zeros, but a page that was once split may still hold an old copy of one.
	try {
		store.sql.exec('VACUUM');
	} catch (error) {
		// Rebuilding needs room for a second copy, and `forget` is also how one frees a full disk.
		if (codeOf(error) !== 'SQLITE_FULL') throw error;
	}
	store.checkpoint();
	if (path === undefined) {
		const folder = dirname(store.path);
		for (const name of readdirSync(folder)) if (name.startsWith(DAMAGED_PREFIX)) rmSync(join(folder, name));
	}
	return ids;
}
