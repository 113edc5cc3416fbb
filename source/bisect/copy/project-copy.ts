/**
 * The copy that a command runs in.
 * Invariant: after `renew`, it holds what it held when it was made, whatever a command has done to it.
 */
import {spawnSync} from 'node:child_process';
import {chmodSync, mkdirSync, rmSync} from 'node:fs';
import {dirname} from 'node:path';
import type {Redirect} from '../../project/redirect.js';
import {copyEntry, entryAt, type TreeEntry} from '../../project/tree-copy.js';
import {namesIn} from '../../system/folder-names.js';
import {inBatches} from '../../system/in-batches.js';
import {foldersAbove, parentOf} from '../../system/paths.js';
import {hasSameStats, type PathStats, unpackStats} from '../disk/packed-stats.js';
import type {Workspace} from '../workspace.js';

function remove(path: string): void {
	try {
		rmSync(path, {recursive: true, force: true});
	} catch {
		// A command may leave folders that are read-only.
		spawnSync('chmod', ['-R', 'u+rwx', path]);
		rmSync(path, {recursive: true, force: true});
	}
}

export class ProjectCopy {
	/** By live path: each entry of the copy as it was last made. */
	readonly #made = new Map<string, PathStats>();
	#isUsed = false;

	/** `sources` has, by live path, what each entry is made from. A folder comes before what it holds. */
	constructor(
		private readonly sources: Map<string, TreeEntry>,
		private readonly workspace: Workspace,
		private readonly redirect: Redirect,
		private readonly signal: AbortSignal,
	) {}

	/** Takes the copy as it stands for the one that each run is to have. `adapted` are no longer like the live ones. */
	async settle(adapted: readonly TreeEntry[]): Promise<void> {
		const {sources, workspace} = this;
		const paths: string[] = [];
		for (const entry of adapted) {
			const path = entry.path.slice(workspace.top.length);
			sources.set(path, {...entry, mtimeMs: (sources.get(path) ?? entry).mtimeMs});
			paths.push(path);
		}
		await this.keep(paths);
		await this.#stamp([...sources.keys()]);
	}

	/** For the next run. */
	async renew(): Promise<void> {
		await this.#restore();
		this.#isUsed = true;
	}

	/** Saves the copy's version of files whose live ones have changed, so that it can still be put back. */
	async keep(paths: readonly string[]): Promise<void> {
		const {sources, workspace} = this;
		await this.#restore();
		await inBatches(paths, path => {
			const source = sources.get(path);
			const kept = workspace.spare + path;
			if (source?.kind !== 'file' || source.path === kept) return undefined;
			mkdirSync(dirname(kept), {recursive: true});
			sources.set(path, {...source, path: kept});
			return copyEntry({...source, path: workspace.top + path}, kept);
		});
	}

	/** Takes out files that the caller writes for each run, and the folders below `root` that held nothing else. */
	async leaveOut(root: string, files: readonly string[]): Promise<void> {
		const {sources, workspace} = this;
		await this.#restore();
		function drop(path: string): void {
			sources.delete(path);
			remove(workspace.top + path);
		}
		for (const file of files) {
			const source = sources.get(`${root}/${file}`);
			if (!source || source.kind === 'folder') continue;
			drop(`${root}/${file}`);
			for (const folder of foldersAbove(file)) {
				if (namesIn(`${workspace.top}${root}/${folder}`).length > 0) break;
				drop(`${root}/${folder}`);
			}
		}
	}

	/** Builds go by the files' times, so those are the live ones. Being old, they also give away any write. */
	async #stamp(paths: readonly string[]): Promise<void> {
		const {sources, workspace} = this;
		const entries = await workspace.threads.share(
			paths,
			async (jobs, batch) => {
				const inCopy = batch.map(path => workspace.top + path);
				const seconds = batch.map(path => (sources.get(path)?.mtimeMs ?? 0) / 1000);
				return unpackStats(inCopy, await jobs.stamp(inCopy, seconds));
			},
			this.signal,
		);
		for (const [at, path] of paths.entries()) {
			const made = entries[at];
			if (made) this.#made.set(path, made);
			else sources.delete(path);
		}
	}

	/** A folder is put right before what it holds, so no link that a command has made is followed. */
	async #restore(): Promise<void> {
		if (!this.#isUsed) return;
		const {sources, workspace, redirect} = this;
		const changed = await workspace.threads.changedAmong([...this.#made.values()], this.signal);
		const changedPaths = new Set(changed.map(({path}) => path.slice(workspace.top.length)));
		const mended = new Set<string>();
		function* inDoubt(): Generator<[string, TreeEntry]> {
			// What a mended folder holds may have looked right only through a link, or by a name in another case.
			for (const [path, source] of sources)
				if (changedPaths.has(path) || mended.has(parentOf(path))) yield [path, source];
		}
		const restore = ([path, source]: [string, TreeEntry]) => {
			const to = workspace.top + path;
			const found = entryAt(to);
			const made = this.#made.get(path) as PathStats;
			if (hasSameStats(made, found)) return undefined;
			mended.add(path);
			if (source.kind !== 'folder' || found?.kind !== 'folder') {
				remove(to);
				const isLive = source.path === path;
				return copyEntry(source, to, isLive ? redirect.bytes : undefined);
			}
			chmodSync(to, made.mode);
			for (const name of namesIn(to)) if (!sources.has(`${path}/${name}`)) remove(`${to}/${name}`);
			return undefined;
		};
		await inBatches(inDoubt(), restore, this.signal);
		await this.#stamp([...new Set([...mended].flatMap(path => [path, parentOf(path)]))]);
		this.#isUsed = false;
	}
}
