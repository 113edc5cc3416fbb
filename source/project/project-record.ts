/** Which folder each history belongs to. It is a file beside the store, so that reading it needs no lock. */
import {existsSync, statSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {unlessSystemError} from '../system/errors.js';
import {namesIn} from '../system/folder-names.js';
import {readJsonFile, writeJsonFile} from '../system/json-file.js';
import {storeDir} from './places.js';
import {isLinkedWorktree, repositoryTop} from './repository.js';
import {commonFolderOf} from './worktrees.js';

const NAME = 'project.json';
type ProjectRecord = {
	root: string;
	/** What a move within one file system keeps. Missing where the system does not say when a folder was made. */
	identity?: string;
	formerRoots: string[];
	/** For a linked worktree: its repository's git folder, until the store has been slimmed. */
	repository?: string;
};

export interface RemovedTree {
	/** Holds its store. */
	folder: string;
	root: string;
	repository: string;
}

interface StoredHistory {
	folder: string;
	/** Missing for a history that has not been opened since format 1. */
	record: ProjectRecord | undefined;
}

/** Tells a folder from any that has had its path before. Undefined where the system does not say when it was made. */
export function folderIdentity(folder: string): string | undefined {
	const stats = unlessSystemError(() => statSync(folder, {bigint: true}));
	// An inode alone is soon used again.
	return stats && stats.birthtimeNs > 0 ? `${stats.ino}:${stats.birthtimeNs}` : undefined;
}

/** Without one that can be read, a history is listed as one whose folder is not known, until it is next opened. */
function readRecord(folder: string): ProjectRecord | undefined {
	const record = readJsonFile(join(folder, NAME));
	const isWhole = typeof record?.root === 'string' && Array.isArray(record.formerRoots);
	return isWhole ? (record as ProjectRecord) : undefined;
}

/** For the holder of the store's lock. `formerRoot` is for a history that had no record. */
export function writeRecord(folder: string, root: string, formerRoot?: string): void {
	const known = readRecord(folder);
	const roots = new Set([...(known?.formerRoots ?? []), known?.root ?? formerRoot ?? root]);
	roots.delete(root);
	const identity = folderIdentity(root);
	const top = repositoryTop(root);
	const repository = top !== undefined && isLinkedWorktree(top) && commonFolderOf(top);
	const record = {root, ...(identity && {identity}), formerRoots: [...roots], ...(repository && {repository})};
	// A full disk must not keep anyone from reading the history. The next opening tries again.
	if (!isDeepStrictEqual(known, record)) writeJsonFile(join(folder, NAME), record);
}

export function storedHistories(): StoredHistory[] {
	const parent = dirname(storeDir('/'));
	const folders = namesIn(parent).map(name => join(parent, name));
	return folders.filter(folder => namesIn(folder).length > 0).map(folder => ({folder, record: readRecord(folder)}));
}

export function goneHistories(): {folder: string; root: string}[] {
	const known = storedHistories().map(({folder, record}) => record && {folder, root: record.root});
	return known.filter(history => !!history).filter(({root}) => !existsSync(root));
}

/** The linked worktrees that are gone while their repositories are there, and whose stores are still whole. */
export function treesToSlim(): RemovedTree[] {
	const trees = storedHistories().map(({folder, record}) => {
		return typeof record?.repository === 'string' && {folder, root: record.root, repository: record.repository};
	});
	return trees.filter(tree => !!tree).filter(({root, repository}) => !existsSync(root) && existsSync(repository));
}

/** For the holder of the store's lock. */
export function markSlimmed(folder: string): void {
	writeJsonFile(join(folder, NAME), {...readRecord(folder), repository: undefined});
}

export const recordedIdentity = (folder: string): string | undefined => readRecord(folder)?.identity;

/** Whether `root` is the very folder whose history is kept in `folder`. Undefined where that cannot be told. */
export function isSameFolder(folder: string, root: string): boolean | undefined {
	const identity = folderIdentity(root);
	const recorded = recordedIdentity(folder);
	return identity === undefined || recorded === undefined ? undefined : identity === recorded;
}

/** Gives a history to a folder that is not there, so that it counts as gone. It stays known by what it was. */
export function disownHistory(folder: string, name: string): void {
	writeJsonFile(join(folder, NAME), {
		...readRecord(folder),
		root: name,
		formerRoots: readRecord(folder)?.formerRoots ?? [],
	});
}

/** The history that this very folder had under another name. */
export function movedHistoryOf(root: string, histories = storedHistories()): StoredHistory | undefined {
	const identity = folderIdentity(root);
	// A folder that is still at the other place too is mounted twice, and has not moved.
	return histories.find(
		({record}) => identity && record?.identity === identity && folderIdentity(record.root) !== identity,
	);
}

export function formerRootsOf(root: string): string[] {
	const record = readRecord(storeDir(root)) ?? movedHistoryOf(root)?.record;
	return record ? [record.root, ...record.formerRoots].filter(former => former !== root) : [];
}
