/** Where a project's history and socket are, and which project a folder belongs to. The hook loads this, so it stays light. */

import {existsSync} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {namesIn} from '../system/folder-names.js';
import {fingerprint, stateDir} from '../system/places.js';
import {isLinkedWorktree} from './repository.js';

/** The folder of one project's history. `root` is a real path. */
export function storeDir(root: string): string {
	const label = basename(root).replace(/[^\w.-]/g, '_');
	return join(stateDir(), 'projects', `${label.slice(0, 40)}-${fingerprint(root)}`);
}

/** In a history's folder. */
export const RESULTS_FILE = 'results.json';

export const resultsPath = (root: string): string => join(storeDir(root), RESULTS_FILE);

export const socketsDir = (): string => join(stateDir(), 'sockets');

export const socketPath = (root: string): string => join(socketsDir(), `${fingerprint(root)}.sock`);

export const isAnyInstanceRunning = (): boolean => existsSync(socketsDir()) && namesIn(socketsDir()).length > 0;

/** A first instance has a socket before it has a history. */
export const isKnownProject = (root: string): boolean => existsSync(storeDir(root)) || existsSync(socketPath(root));

/** The nearest folder at or above `start` that is known. A folder that holds `.git` ends the search. */
export function findKnownProject(start: string, isKnown: (root: string) => boolean): string | undefined {
	for (let folder = start; ; folder = dirname(folder)) {
		if (isKnown(folder)) return folder;
		if (existsSync(join(folder, '.git')) || folder === dirname(folder)) return undefined;
	}
}

/** The projects that cover a folder, nearest first. They reach into submodules and clones, but not into a linked worktree. */
export function projectsCovering(start: string, placeOf: (root: string) => string = storeDir): string[] {
	const found: string[] = [];
	for (let folder = start; ; folder = dirname(folder)) {
		if (existsSync(placeOf(folder))) found.push(folder);
		if (isLinkedWorktree(folder) || folder === dirname(folder)) return found;
	}
}
