/** Which names in a folder are followed: for history, for the servers alone, or not at all. */
import {existsSync} from 'node:fs';
import {extname} from 'node:path';
import {childOf} from '../../system/paths.js';
import type {Folder} from './folder.js';
import {swapOwners} from './temporary-names.js';
import type {TreeOptions} from './types.js';

/** Names that change how the folder that holds them is treated. */
export const MARKER_NAMES = new Set(['.git', 'pyvenv.cfg', 'conda-meta', 'CACHEDIR.TAG']);

export class NameFilter {
	readonly #interesting: Set<string>;

	/** `leftOut` are sidelight's own folders, which may lie in the project. */
	constructor(
		private readonly options: TreeOptions,
		private readonly leftOut: ReadonlySet<string>,
	) {
		// A .gitignore may ignore itself, and still counts.
		this.#interesting = new Set([...options.interest.extensions, ...options.interest.names, '.gitignore']);
	}

	enters(parent: Folder, name: string): boolean {
		const path = childOf(parent.path, name);
		return parent.rules.looksInto(path) && !this.leftOut.has(path);
	}

	tracks(folder: Folder, name: string): boolean {
		if (!folder.rules.tracks(childOf(folder.path, name))) return false;
		return !swapOwners(name).some(owner => existsSync(`${this.options.root}/${childOf(folder.path, owner)}`));
	}

	interests(folder: Folder, name: string): boolean {
		if (folder.rules.isInPackages) return false;
		if (folder.isInCacheOrEnvironment) return name === '.gitignore';
		return (this.#interesting.has(name) || this.#interesting.has(extname(name))) && swapOwners(name).length === 0;
	}
}
