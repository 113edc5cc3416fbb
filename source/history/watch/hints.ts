/**
 * Turns the system's file events into paths worth a look.
 * Invariant: only folders hold watches, and nothing depends on an event arriving.
 */
import {join, relative} from 'node:path';
import {codeOf} from '../../system/errors.js';
import {parentOf} from '../../system/paths.js';
import {FolderWatcher} from './folder-watcher.js';

export interface HintListener {
	wants(folder: string): boolean;
	onHint(path: string): void;
	/** Something may have happened in this folder or below it, unheard. */
	onDoubt(folder: string): void;
	onFailure(error: NodeJS.ErrnoException): void;
}

export interface Hints {
	/** Whether the folders that were there at the start are all watched. */
	readonly ready: boolean;
	/** Takes up folders that came to be wanted with no event, such as one that is no longer ignored. */
	include(folders: Iterable<string>): void;
	close(): Promise<void>;
}

/** The tree reports these itself, and they do not mean that watching as a whole has failed. */
const PASSING_ERRORS = new Set(['EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG']);

/** One watch for each folder, through chokidar. */
export class FolderHints implements Hints {
	ready = false;
	readonly #watcher: FolderWatcher;
	readonly #watched = new Set<string>(['']);
	readonly #asked = new Set<string>();

	constructor(
		private readonly root: string,
		listener: HintListener,
	) {
		const inProject = (path: string) =>
			path.startsWith(`${root}/`) ? path.slice(root.length + 1) : relative(root, path);
		this.#watcher = new FolderWatcher({
			atomic: false,
			followSymlinks: false,
			ignored: (absolute, stats) => {
				const path = inProject(absolute);
				// chokidar lets go of a removed folder only if it is not ignored.
				if (this.#watched.has(path)) return false;
				if (path.startsWith('../') || (stats && !stats.isDirectory())) return true;
				if (stats && !listener.wants(path)) listener.onHint(path);
				return !listener.wants(path);
			},
		});
		// Raw events come for the files in a watched folder too, and before chokidar asks whether to ignore a name.
		this.#watcher.on('raw', (_, name, details) => {
			const {watchedPath} = details as {watchedPath: string};
			const path = inProject(join(watchedPath, name ?? ''));
			if (!name || path === '') listener.onDoubt(path);
			else if (!path.startsWith('../')) listener.onHint(path);
		});
		this.#watcher.on('addDir', absolute => {
			const folder = inProject(absolute);
			this.#watched.add(folder);
			if (this.ready) listener.onDoubt(folder);
		});
		this.#watcher.on('unlinkDir', absolute => this.#watched.delete(inProject(absolute)));
		this.#watcher.on('error', error => {
			if (!PASSING_ERRORS.has(codeOf(error) ?? '')) listener.onFailure(error as NodeJS.ErrnoException);
		});
		this.#watcher.on('ready', () => {
			this.ready = true;
			listener.onDoubt('');
		});
		this.#watcher.add(root);
	}

	include(folders: Iterable<string>): void {
		if (!this.ready) return;
		for (const folder of folders) {
			if (this.#watched.has(folder) || this.#asked.has(folder) || !this.#watched.has(parentOf(folder))) continue;
			this.#asked.add(folder);
			this.#watcher.add(join(this.root, folder));
		}
	}

	close(): Promise<void> {
		return this.#watcher.close();
	}
}
