/**
 * Where checkers may run. They run a project's own code, so they need the person's word for it.
 * Invariant: a record holds only for the very folder that it was made for, not for another at its path.
 */
import {basename, dirname, join} from 'node:path';
import {readJsonFile, writeJsonFile} from '../system/json-file.js';
import {fingerprint, stateDir} from '../system/places.js';
import {statOf} from '../system/stats.js';
import {folderIdentity} from './project-record.js';
import {projectRepositoryTop, repositoryTop} from './repository.js';
import {gitLine} from './run-git.js';
import {commonFolderOf} from './worktrees.js';

/** Without `since`, it is a repository that turned up while an agent was at work. */
type TrustRecord = {identity?: string; since?: number};

const pathOf = (folder: string): string => join(stateDir(), 'trust', `${fingerprint(folder)}.json`);

/** The folder itself, and what all the trees of its repository share. A repository of dotfiles stands for nothing. */
function placesOf(root: string): string[] {
	const top = projectRepositoryTop(root);
	return top === undefined ? [root] : [root, commonFolderOf(top)];
}

function recordsOf(root: string): TrustRecord[] {
	const records = placesOf(root).map(folder => {
		const record: TrustRecord | undefined = readJsonFile(pathOf(folder));
		return record?.identity === folderIdentity(folder) ? record : undefined;
	});
	return records.filter(record => record !== undefined);
}

function write(root: string, since?: number): void {
	for (const folder of placesOf(root))
		writeJsonFile(pathOf(folder), {folder, identity: folderIdentity(folder), since});
}

/** When the person last ran `init`, opened sidelight or started an agent there. */
export function trustedSince(root: string): number | undefined {
	const times = recordsOf(root)
		.map(({since}) => since)
		.filter(since => since !== undefined);
	return times.length > 0 ? Math.max(...times) : undefined;
}

export function trust(root: string, since = Date.now()): void {
	if (since > (trustedSince(root) ?? 0)) write(root, since);
}

/** For a copy or a fresh clone that has taken the place of its project's folder. */
export function inheritTrust(root: string, formerIdentity: string): void {
	const record: TrustRecord | undefined = readJsonFile(pathOf(root));
	if (record?.identity === formerIdentity && record.since !== undefined) trust(root, record.since);
}

/** Where the system does not say when a folder was made, a file that git writes only then does. */
function madeAt(top: string): number {
	const stats = statOf(join(top, '.git')) ?? statOf(top);
	return stats?.birthtimeMs || ((statOf(join(top, '.git/description')) ?? stats)?.ctimeMs ?? 0);
}

/** Whether the repository round it had it as a submodule at that time. */
function wasSubmodule(top: string, time: number): boolean {
	const outer = dirname(top);
	const commit =
		repositoryTop(outer) &&
		gitLine(outer, 'rev-list', '--max-count=1', `--before=${Math.floor(time / 1000) - 1}`, 'HEAD');
	return !!commit && !!gitLine(outer, 'ls-tree', commit, '--', `./${basename(top)}`)?.startsWith('160000');
}

/**
 * Whether a repository was there when the person gave their word for the folder round it. One that came later is
 * remembered as such, so that their next word for that folder does not take it in.
 */
export function wasThereAt(top: string, time: number): boolean {
	if (recordsOf(top).length > 0) return trustedSince(top) !== undefined;
	const wasThere = madeAt(top) <= time || wasSubmodule(top, time);
	if (!wasThere) write(top);
	return wasThere;
}
