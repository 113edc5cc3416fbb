/** Finds git repositories from what is on disk. The hook loads this, so it runs no program. */
import {existsSync, readFileSync} from 'node:fs';
import {homedir} from 'node:os';
import {dirname, join, resolve} from 'node:path';
import {unlessSystemError} from '../system/errors.js';
import {isWithin} from '../system/paths.js';
import {realPath} from '../system/real-path.js';

/** The nearest folder at or above this one that holds a `.git`. */
export function repositoryTop(folder: string): string | undefined {
	if (existsSync(join(folder, '.git'))) return folder;
	return folder === dirname(folder) ? undefined : repositoryTop(dirname(folder));
}

/** The text of one of git's small files. They come and go as git works, so one that is not there is no failure. */
export const readGitFile = (path: string): string | undefined =>
	unlessSystemError(() => readFileSync(path, 'utf8').trim());

/** Where a working tree's HEAD and index are. In a submodule or a linked worktree, `.git` is a file that says so. */
export function gitFolderOf(top: string): string {
	const named = /^gitdir: (.+)/.exec(readGitFile(join(top, '.git')) ?? '')?.[1];
	return resolve(top, named ?? '.git');
}

export function isLinkedWorktree(top: string): boolean {
	// Git is about to write this file, and may make it either kind.
	if (readGitFile(join(top, '.git')) === '') return true;
	const folder = gitFolderOf(top);
	if (existsSync(join(folder, 'commondir'))) return true;
	// Its repository has moved, or has pruned it.
	return /\/worktrees\/[^/]+$/.test(folder) && !existsSync(join(folder, 'objects'));
}

/** Like `repositoryTop`, but a repository of dotfiles does not make the home folder a project. */
export function projectRepositoryTop(folder: string): string | undefined {
	const top = repositoryTop(folder);
	return top === undefined || isWithin(top, realPath(homedir())) ? undefined : top;
}
