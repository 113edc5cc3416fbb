/**
 * The folder that holds a store: takes its lock, opens the database, and sets a damaged one aside.
 * Invariant: a store of a newer format is not written to, and a damaged one is never deleted.
 */

import {chmodSync, existsSync, mkdirSync, renameSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {logBug} from '../../system/bug-log.js';
import {type ErrorMessage, messageOf} from '../../system/errors.js';
import {readBytes} from '../../system/open-file.js';
import type {StoreBusy} from '../types.js';
import {isDamage, isStoreError} from './errors.js';
import {lockStore} from './lock.js';
import {FORMAT_VERSION} from './schema.js';
import {NewerFormat, Store} from './store.js';

const DATABASE_NAME = 'history.db';
export const DAMAGED_PREFIX = 'damaged-';

type StoreOutcome = {kind: 'opened'; store: Store} | StoreBusy | {kind: 'unusable'; error: ErrorMessage};

/** From the file's header, since even a reading connection may write. */
function formatVersionAt(path: string): number {
	const header = Buffer.alloc(64);
	if (existsSync(path)) readBytes(path, 0, header.length, header);
	return header.toString('latin1', 0, 15) === 'SQLite format 3' ? header.readInt32BE(60) : 0;
}

/** Undefined unless the folder has one, of a format that this version knows. */
export function knownDatabaseIn(folder: string): string | undefined {
	const path = join(folder, DATABASE_NAME);
	return existsSync(path) && formatVersionAt(path) <= FORMAT_VERSION ? path : undefined;
}

export function cannotStore(folder: string, error: unknown): ErrorMessage {
	if (!isStoreError(error)) return logBug(error, 'using the history');
	if (error instanceof NewerFormat) {
		return {
			cause: `The history in ${folder} has format ${error.version}, and this sidelight knows formats up to ${FORMAT_VERSION}.`,
			nextStep: 'Upgrade sidelight, or move that folder away to start a new history.',
		};
	}
	return {
		cause: `History cannot be stored in ${folder}: ${messageOf(error)}.`,
		nextStep: 'Free some disk space and check that the folder is writable, or set SIDELIGHT_STATE_DIR to another.',
	};
}

export class StoreFolder {
	readonly databasePath: string;
	/** Says where a damaged store went. */
	damage: ErrorMessage | undefined;
	#release: (() => void) | undefined;
	#madeHere = false;

	constructor(readonly path: string) {
		this.databasePath = join(path, DATABASE_NAME);
	}

	open(): StoreOutcome {
		try {
			const version = formatVersionAt(this.databasePath);
			if (version > FORMAT_VERSION) throw new NewerFormat(version);
			if (!this.#release) {
				const made = mkdirSync(this.path, {recursive: true, mode: 0o700}) !== undefined;
				this.#madeHere ||= made;
				const lock = lockStore(this.path);
				if (lock.kind === 'busy') {
					this.#madeHere = false;
					return lock;
				}
				this.#release = lock.release;
				chmodSync(this.path, 0o700);
			}
			return {kind: 'opened', store: this.#openDatabase()};
		} catch (error) {
			return {kind: 'unusable', error: cannotStore(this.path, error)};
		}
	}

	/** The store must be closed. */
	setAside(reason: string): void {
		const kept = join(this.path, `${DAMAGED_PREFIX}${new Date().toISOString().replaceAll(':', '-')}.db`);
		for (const suffix of ['-wal', '-shm', '']) {
			if (existsSync(this.databasePath + suffix)) renameSync(this.databasePath + suffix, kept + suffix);
		}
		this.damage = {
			cause: `The history was damaged (${reason}), so a new one has been started.`,
			nextStep: `The old one is kept as ${kept}; "sqlite3 FILE .recover" may get parts of it back.`,
		};
	}

	/** The store must be closed. The next opening makes a new one. */
	moveTo(path: string): void {
		renameSync(this.path, path);
		this.release(false);
	}

	/** `isUnused`: no snapshot was begun. The folder marks a project, so then it goes if it was made for this run. */
	release(isUnused: boolean): void {
		if (isUnused && this.#madeHere) rmSync(this.path, {recursive: true, force: true});
		this.#release?.();
		this.#release = undefined;
		this.#madeHere = false;
	}

	#openDatabase(): Store {
		try {
			return new Store(this.databasePath);
		} catch (error) {
			if (!isDamage(error)) throw error;
			this.setAside(messageOf(error));
			return new Store(this.databasePath);
		}
	}
}
