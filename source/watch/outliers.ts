/** Single paths that are watched for the servers' sake although the tree does not go there. */
import {type Stats, statSync} from 'node:fs';
import {foldersAbove} from './paths.js';
import {isFolder, matches, type Stamp, stampOf} from './stamp.js';
import type {Difference} from './tree.js';

export class Outliers {
	readonly #stamps = new Map<string, Stamp | undefined>();
	readonly #groups = new Map<string, readonly string[]>();
	#folders: Set<string> | undefined;

	constructor(
		private readonly root: string,
		private readonly report: (path: string, difference: Difference) => void,
	) {}

	/** The folders whose events can tell of these paths. */
	get folders(): ReadonlySet<string> {
		this.#folders ??= new Set(
			[...this.#stamps].flatMap(([path, stamp]) => [
				...foldersAbove(path),
				...(stamp && isFolder(stamp) ? [path] : []),
			]),
		);
		return this.#folders;
	}

	/** Replaces one group of paths. A path that joins is reported at once if it has changed after `since`. */
	set(group: string, paths: readonly string[], since: number): void {
		const before = this.#groups.get(group) ?? [];
		if (before.length + paths.length === 0) return;
		const staying = new Set(paths);
		for (const path of before) {
			if (staying.has(path)) continue;
			this.look(path);
			this.#stamps.delete(path);
		}
		for (const path of paths) {
			if (this.#stamps.has(path)) continue;
			const now = Date.now();
			const stats = this.#stat(path);
			this.#stamps.set(path, stats && stampOf(stats, now));
			if (stats && stats.ctimeMs > since) this.report(path, 'appeared');
		}
		if (paths.length > 0) this.#groups.set(group, paths);
		else this.#groups.delete(group);
		this.#folders = undefined;
	}

	look(path: string): void {
		if (!this.#stamps.has(path)) return;
		const known = this.#stamps.get(path);
		const now = Date.now();
		const stats = this.#stat(path);
		const isSame = known && stats ? matches(known, stats) : !known && !stats;
		if (isSame && !known?.racy) return;
		this.#stamps.set(path, stats && stampOf(stats, now));
		if (!known) this.#folders = undefined;
		this.report(path, isSame ? 'suspect' : !stats ? 'gone' : known ? 'changed' : 'appeared');
	}

	sweep(): void {
		for (const path of this.#stamps.keys()) this.look(path);
	}

	/** Follows links, as the servers do. */
	#stat(path: string): Stats | undefined {
		try {
			return statSync(`${this.root}/${path}`, {throwIfNoEntry: false});
		} catch {
			// What we cannot reach, a server cannot read either.
			return undefined;
		}
	}
}
