/**
 * Erases history.
 * Invariant: afterwards the contents are in no page of the database, free or used, and not in its write-ahead log.
 */
import {readdirSync, rmSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {pathsOf} from '../../model/edits.js';
import {RESULTS_FILE} from '../../project/places.js';
import {codeOf} from '../../system/errors.js';
import {isWithin} from '../../system/paths.js';
import type {State} from '../state.js';
import {UNKNOWN} from '../state.js';
import {sealStoredMessages} from './baselines.js';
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

/** A shorter word is too common to mean that a test command, or a person's own comment, quotes a file. */
const SHORTEST_QUOTE = {command: 6, comment: 16};

/** Erases what may quote the file: all commands, outputs, prompts, replies and names of failures, and the rest by what the file has held. */
function eraseQuotes(store: Store, path: string, ids: readonly number[]): void {
	const {sql, log, blobs, testRuns, comments} = store;
	const others = `SELECT state FROM files WHERE ${AT_OR_BELOW} UNION SELECT state FROM departures WHERE ${AT_OR_BELOW}
		UNION SELECT before FROM spans WHERE ${AT_OR_BELOW} UNION SELECT after FROM spans WHERE ${AT_OR_BELOW}`;
	const states = new Set([
		...log.withIds(ids).flatMap(({before, after}) => [before, after]),
		...sql.column<State>(others, path),
	]);
	const wordsIn = (text: string, shortest: number) =>
		text.split(/[\s'"`=,;]+/).filter(word => word.length >= shortest);
	let runs = testRuns.all();
	// One that has yet to follow a rename has the earlier name.
	const names = [path, ...log.withIds(ids).flatMap(pathsOf)];
	const all = comments.all();
	let harmless = all.filter(({anchor}) => !names.some(name => isWithin(name, anchor.path)));
	for (const state of states) {
		const bytes = blobs.load(state);
		const quotes = (text: string, shortest: number) => wordsIn(text, shortest).some(word => bytes?.includes(word));
		runs = runs.filter(({command}) => !quotes(command, SHORTEST_QUOTE.command));
		harmless = harmless.filter(({text}) => !quotes(text, SHORTEST_QUOTE.comment));
	}
	sql.exec('UPDATE edits SET command = NULL WHERE command NOT NULL');
	testRuns.keepWithoutTexts(runs);
	comments.remove(all.filter(comment => !harmless.includes(comment)).map(({id}) => id));
	sql.exec('UPDATE turns SET prompt = NULL, reply = NULL');
	store.setFact('culprit', undefined);
	sealStoredMessages(store);
}

function forgetFile(store: Store, path: string, keepPresent: boolean): number[] {
	const {sql, log} = store;
	const ids = editsOf(store, path);
	eraseQuotes(store, path, ids);
	const names = [{name: path, upTo: Number.MAX_SAFE_INTEGER}];
	for (const {id, fromPath} of log.withIds(ids)) if (fromPath) names.push({name: fromPath, upTo: id});
	for (const {name, upTo} of names) {
		dropSpans(store, `${AT_OR_BELOW} AND last_id <= ?2`, name, upTo);
		sql.run(`UPDATE departures SET state = ?3 WHERE ${AT_OR_BELOW} AND after_id < ?2`, name, upTo, UNKNOWN);
	}
	dropEdits(store, ids);
	for (const table of ['busy_files', 'problems', 'outside_writes', 'concerns', 'shown_hunks', 'lost_reviews'])
		sql.run(`DELETE FROM ${table} WHERE ${AT_OR_BELOW}`, path);
	if (keepPresent) return ids;
	sql.run(`UPDATE files SET state = ?2, stamp = '' WHERE ${AT_OR_BELOW}`, path, UNKNOWN);
	sql.run(`DELETE FROM files WHERE ${AT_OR_BELOW} AND path IN named_files`, path);
	sql.run(`DELETE FROM named_files WHERE ${AT_OR_BELOW}`, path);
	return ids;
}

const OF_THE_PAST = [
	...['gaps', 'spans', 'departures', 'busy_files', 'problems', 'named_moments', 'broken_moments', 'shown_hunks'],
	...['lost_reviews', 'staged'],
	...['test_runs', 'comments', 'agents', 'outside_writes', 'turns', 'agent_commits', 'concerns'],
];
const OF_THE_PRESENT = ['files', 'named_files', 'folders', 'standing_folders'];

function forgetAll(store: Store, keepPresent: boolean): number[] {
	const ids = store.sql.column<number>('SELECT id FROM edits');
	store.log.remove(ids);
	for (const table of keepPresent ? OF_THE_PAST : [...OF_THE_PAST, ...OF_THE_PRESENT])
		store.sql.exec(`DELETE FROM ${table}`);
	store.sql.exec("DELETE FROM facts WHERE key != 'scope'");
	store.setFact('floor', String(store.log.lastId));
	if (!keepPresent) store.setFact('scope', undefined);
	return ids;
}

/** `keepPresent` keeps what files hold now, which a running watcher needs to undo their next edit. Gives the ids. */
export function forget(store: Store, path: string | undefined, keepPresent: boolean): number[] {
	const ids = store.transaction(() => {
		const forgotten = path === undefined ? forgetAll(store, keepPresent) : forgetFile(store, path, keepPresent);
		store.setFact('forgotten-at', String(Date.now()));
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
	const folder = dirname(store.path);
	rmSync(join(folder, RESULTS_FILE), {force: true});
	if (path === undefined) {
		for (const name of readdirSync(folder)) if (name.startsWith(DAMAGED_PREFIX)) rmSync(join(folder, name));
	}
	return ids;
}
