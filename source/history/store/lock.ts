/**
 * Lets one process at a time use a store.
 * Invariant: the lock is the system's own file lock, taken through SQLite, so it ends with its process.
 */

import {readFileSync, rmSync, statSync, truncateSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {codeOf, unlessSystemError} from '../../system/errors.js';
import type {StoreBusy} from '../types.js';
import {Sql} from './sql.js';

type LockOutcome = {kind: 'locked'; release(): void} | StoreBusy;

/** SQLite would make it readable by all. It gives its side files the mode of this one. */
export function createPrivately(path: string): void {
	try {
		writeFileSync(path, '', {flag: 'wx', mode: 0o600});
	} catch (error) {
		if (codeOf(error) !== 'EEXIST') throw error;
	}
}

/** Such files only add detail, so one that is missing or unreadable is no failure. */
export const readNumber = (path: string): number | undefined =>
	Number(unlessSystemError(() => readFileSync(path, 'utf8'))) || undefined;

/** A full disk must not keep anyone from reading the history. */
export const writeNumber = (path: string, value: number): void =>
	unlessSystemError(() => writeFileSync(path, `${value}\n`, {mode: 0o600}));

export function lockStore(folder: string): LockOutcome {
	const lockPath = join(folder, 'lock');
	const pidPath = join(folder, 'pid');
	createPrivately(lockPath);
	// It is never written to, so anything in it is damage, for which SQLite would refuse it.
	if (statSync(lockPath).size > 0) truncateSync(lockPath);
	const sql = new Sql(lockPath);
	try {
		sql.exec('PRAGMA busy_timeout = 100; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
	} catch (error) {
		sql.close();
		if (codeOf(error) === 'SQLITE_BUSY') return {kind: 'busy', pid: readNumber(pidPath)};
		throw error;
	}
	writeNumber(pidPath, process.pid);
	const release = () => {
		rmSync(pidPath, {force: true});
		sql.close();
	};
	return {kind: 'locked', release};
}
