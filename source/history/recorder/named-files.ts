/**
 * The ignored files that are tracked all the same, because an agent's call has named and changed them. The watcher does
 * not look into most ignored folders, so these are looked at one by one.
 */

import {dirname, join} from 'node:path';
import {ignoreSystemError, unlessSystemError} from '../../system/errors.js';
import type {Reading} from '../disk.js';
import {type Disk, lstatIfThere} from '../disk.js';
import type {Store} from '../store/store.js';
import type {FileStatus} from '../watch/scanner.js';
import type {Stamp} from '../watch/stamp.js';
import {matches, stampOf} from '../watch/stamp.js';
import type {SavedScope} from './saved-scope.js';

/** The ones named longest ago leave tracking first. */
const MOST_NAMED = 1000;

export class NamedFiles {
	/** With the stamp at the last look. */
	readonly #stamps = new Map<string, Stamp | undefined>();

	constructor(
		private readonly store: Store,
		private readonly scope: () => SavedScope,
	) {}

	/** Stores what the file held before the call. Gives the files that have left tracking for it. */
	add(path: string, {state, bytes}: Reading): string[] {
		const {files, blobs, departures} = this.store;
		const {named} = this.scope();
		const leaving = [...named].slice(0, Math.max(0, named.size + 1 - MOST_NAMED));
		this.store.transaction(() => {
			if (bytes) blobs.put(state, bytes);
			files.set(path, {state, stamp: ''});
			departures.noteReturn(path, state);
			files.setNamed(path, true);
			for (const each of leaving) files.setNamed(each, false);
		});
		named.add(path);
		for (const each of leaving) named.delete(each);
		return leaving;
	}

	/** Those that may differ from the last look. */
	changed(disk: Disk): string[] {
		return [...this.scope().named].filter(path => {
			const known = this.#stamps.get(path);
			const stats = unlessSystemError(() => lstatIfThere(join(disk.root, path)));
			const isSame = known && stats ? !known.racy && matches(known, stats) : !known && !stats;
			return !isSame || !this.#stamps.has(path);
		});
	}

	/** Undefined for a file that is not one of them. */
	status(path: string, disk: Disk): FileStatus | undefined {
		if (!this.scope().isNamed(path)) return undefined;
		const now = Date.now();
		try {
			const stats = disk.isRealFolder(dirname(path)) ? disk.statsAt(path) : undefined;
			const stamp = stats?.isFile() || stats?.isSymbolicLink() ? stampOf(stats, now) : undefined;
			this.#stamps.set(path, stamp);
			return stamp ? {kind: 'tracked', stamp} : {kind: 'gone'};
		} catch (error) {
			return ignoreSystemError(error) ?? {kind: 'unknown'};
		}
	}
}
