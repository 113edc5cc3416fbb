/** Tells a project that was cloned or restored again at its old path from another one that has moved in. */
import {join} from 'node:path';
import type {Checkout} from '../../model/edits.js';
import {repositoryTop} from '../../project/repository.js';
import {hasAnyCommit} from '../../project/run-git.js';
import {unlessSystemError} from '../../system/errors.js';
import {lstatIfThere} from '../disk.js';
import {beforeRemoval, treeAt} from '../store/past.js';
import type {Store} from '../store/store.js';

const COMMITS_TRIED = 200;
const FILES_TRIED = 200;

function knownCommits(store: Store): string[] {
	const checkouts: [top: string, checkout: Checkout][] = JSON.parse(store.fact('checkouts') ?? '[]');
	const latest = checkouts.map(([, {commit}]) => commit).filter(commit => commit !== null);
	return [...latest, ...store.log.knownCommits(COMMITS_TRIED)];
}

/** By the commits that the history knows or, without a repository, by whether most of its files are there. */
export function isSameProject(store: Store, root: string): boolean {
	const commits = knownCommits(store);
	const hasCommit = commits.length > 0 && repositoryTop(root) ? hasAnyCommit(root, commits) : undefined;
	if (hasCommit !== undefined) return hasCommit;
	const paths = [...treeAt(store, beforeRemoval(store)).keys()];
	const tried = paths.filter((_, at) => at % Math.ceil(paths.length / FILES_TRIED) === 0);
	const found = tried.filter(path => unlessSystemError(() => lstatIfThere(join(root, path))));
	return tried.length === 0 || found.length > tried.length / 2;
}
