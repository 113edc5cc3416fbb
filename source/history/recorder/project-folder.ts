/** Notices that the project's own folder has been removed, or that another has taken its place. */

import type {Stats} from 'node:fs';
import {closeSync, constants, fstatSync, openSync} from 'node:fs';
import {statOf} from '../../system/stats.js';
import type {LogEntry} from '../store/log.js';

/** The deletions of one removal follow each other more closely than this. */
const LONGEST_PAUSE_MS = 2000;

export class ProjectFolder {
	/** The last edit before the deletions that may be the start of a removal. */
	intactThrough = 0;
	/** Held open, so that no other folder can get its inode. */
	readonly #descriptor: number;
	readonly #stats: Stats;
	#lastDeletionAt = 0;

	constructor(private readonly root: string) {
		this.#descriptor = openSync(root, constants.O_RDONLY | constants.O_DIRECTORY);
		this.#stats = fstatSync(this.#descriptor);
	}

	get state(): 'intact' | 'gone' | 'replaced' {
		const now = statOf(this.root);
		if (!now) return 'gone';
		return now.ino === this.#stats.ino && now.dev === this.#stats.dev ? 'intact' : 'replaced';
	}

	/** Before a batch is recorded. */
	beginBatch(lastId: number): void {
		if (Date.now() - this.#lastDeletionAt > LONGEST_PAUSE_MS) this.intactThrough = lastId;
	}

	/** What an agent's call has deleted by its end is no part of a removal that follows. */
	callEnded(): void {
		if (this.state === 'intact') this.#lastDeletionAt = 0;
	}

	endBatch(entries: readonly LogEntry[]): void {
		if (entries.some(({kind}) => kind !== 'delete')) this.#lastDeletionAt = 0;
		else if (entries.length > 0) this.#lastDeletionAt = Date.now();
	}

	close(): void {
		closeSync(this.#descriptor);
	}
}
