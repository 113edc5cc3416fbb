/** A repository's working trees, from what is on disk. The hook loads this, so it runs no program. */
import {basename, dirname, join, relative, resolve} from 'node:path';
import {namesIn} from '../system/folder-names.js';
import {isWithin} from '../system/paths.js';
import {realPath} from '../system/real-path.js';
import {gitFolderOf, isLinkedWorktree, readGitFile, repositoryTop} from './repository.js';

/** The git folder that all working trees of a repository share. */
export function commonFolderOf(top: string): string {
	const folder = gitFolderOf(top);
	return realPath(resolve(folder, readGitFile(join(folder, 'commondir')) ?? ''));
}

/** The tree that a linked one was made from. A bare repository has none. */
export function mainTreeOf(top: string): string | undefined {
	if (!isLinkedWorktree(top))
		return /^\s*bare\s*=\s*true/m.test(readGitFile(join(gitFolderOf(top), 'config')) ?? '') ? undefined : top;
	const common = commonFolderOf(top);
	return basename(common) === '.git' ? mainTreeOf(dirname(common)) : undefined;
}

/** The tops of a repository's linked worktrees, also of those whose folders have been deleted behind git's back. */
export function linkedTreesOf(top: string): string[] {
	const records = join(commonFolderOf(top), 'worktrees');
	return namesIn(records).flatMap(name => {
		// Missing while git adds or prunes this one.
		const link = readGitFile(join(records, name, 'gitdir'));
		return link ? dirname(resolve(records, name, link)) : [];
	});
}

/** The project's folder in every working tree of its repository: the main one first, and its own among them. */
export function sameFolderInEachTree(root: string): string[] {
	const top = repositoryTop(root);
	if (top === undefined) return [root];
	const tops = new Set([mainTreeOf(top) ?? [], linkedTreesOf(top).map(realPath), top].flat());
	return Array.from(tops, each => join(each, relative(top, root)));
}

/** Whether a real path belongs to a working tree other than the project's. A submodule or clone is part of the tree round it. */
export function isInOtherTree(root: string, path: string): boolean {
	const [outer, inner] = isWithin(root, path) ? [root, path] : [repositoryTop(path), root];
	if (outer === undefined) return false;
	if (!isWithin(outer, inner)) return true;
	for (let folder = inner; folder !== outer; folder = dirname(folder)) if (isLinkedWorktree(folder)) return true;
	return false;
}
