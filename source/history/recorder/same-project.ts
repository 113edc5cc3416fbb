/** Tells a project that was cloned or restored again at its old path from another one that has moved in. */
import {join} from 'node:path';
import type {Checkout} from '../../model/edits.js';
import {isSameFolder} from '../../project/project-record.js';
import {repositoryTop} from '../../project/repository.js';
import {hasAnyCommit} from '../../project/run-git.js';
import {unlessSystemError} from '../../system/errors.js';
import {namesIn} from '../../system/folder-names.js';
import {lstatIfThere} from '../disk.js';
import {beforeRemoval, treeAt} from '../store/past.js';
import type {Store} from '../store/store.js';

const COMMITS_TRIED = 200;
const FILES_TRIED = 200;

/** The latest first. */
export function knownCommits(store: Store): string[] {
	const checkouts: [top: string, checkout: Checkout][] = JSON.parse(store.fact('checkouts') ?? '[]');
	const latest = checkouts.map(([, {commit}]) => commit).filter(commit => commit !== null);
	return [...latest, ...store.log.knownCommits(COMMITS_TRIED)];
}

function hasMostFiles(root: string, paths: readonly string[]): boolean {
	const tried = paths.filter((_, at) => at % Math.ceil(paths.length / FILES_TRIED) === 0);
	const found = tried.filter(path => unlessSystemError(() => lstatIfThere(join(root, path))));
	return tried.length === 0 || found.length > tried.length / 2;
}

function hasMostlyNewNames(root: string, paths: readonly string[]): boolean {
	const known = new Set(paths.map(path => path.split('/')[0]));
	const names = namesIn(root).filter(name => !name.startsWith('.') && name !== 'node_modules');
	return names.filter(name => !known.has(name)).length > names.length / 2;
}

/** By the commits that the history knows or, without a repository, by its files. `storeFolder` holds the store. */
export function isAnotherProject(store: Store, storeFolder: string, root: string): boolean {
	const isSame = isSameFolder(storeFolder, root);
	if (isSame) return false;
	const commits = knownCommits(store);
	const hasCommit = commits.length > 0 && repositoryTop(root) ? hasAnyCommit(root, commits) : undefined;
	if (hasCommit) return false;
	const paths = [...treeAt(store, beforeRemoval(store)).keys()];
	if (isSame === false) return hasCommit === false || !hasMostFiles(root, paths);
	// It may be the same folder with most of its files deleted, which is when its history is needed most.
	return !hasMostFiles(root, paths) && hasMostlyNewNames(root, paths);
}
