/** Where sidelight keeps things, and which project a folder belongs to. The hook loads this, so it stays light. */
import {existsSync} from 'node:fs';
import {homedir} from 'node:os';
import {basename, dirname, join, resolve} from 'node:path';
import envPaths from 'env-paths';
import {isLinkedWorktree} from '../project/repository.js';

const userFolders = () => envPaths('sidelight', {suffix: ''});

export const stateDir = (): string => resolve(process.env.SIDELIGHT_STATE_DIR || userFolders().data);
export const configPath = (): string => join(userFolders().config, 'config.json');
export const claudeDir = (): string => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));

/** FNV-1a, 64 bits: loading node:crypto would slow the hook down. Stored histories are found by this value. */
export function fingerprint(text: string): string {
	let hash = 0xcbf29ce484222325n;
	for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
	return hash.toString(16).padStart(16, '0');
}

/** The folder of one project's history. `root` is a real path. */
export function storeDir(root: string): string {
	const label = basename(root).replace(/[^\w.-]/g, '_');
	return join(stateDir(), 'projects', `${label.slice(0, 40)}-${fingerprint(root)}`);
}

export const socketsDir = (): string => join(stateDir(), 'sockets');
export const socketPath = (root: string): string => join(socketsDir(), `${fingerprint(root)}.sock`);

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
