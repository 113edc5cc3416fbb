/** Which branch each of a project's repositories is on. It reads git's files, since this is asked for every edit. */
import {existsSync} from 'node:fs';
import {dirname, join, resolve} from 'node:path';
import type {Checkout} from '../model/edits.js';
import {memoized} from '../system/collections.js';
import {statOf} from '../system/stats.js';
import {gitFolderOf, readGitFile, repositoryTop} from './repository.js';
import {gitLine} from './run-git.js';

const BRANCH = /^(?:ref: )?refs\/heads\/(.+)/;
const COMMIT = /^[0-9a-f]{40,64}$/;
/** By the file that git keeps while each is under way. */
const UNFINISHED = {
	'rebase-merge': 'rebase',
	'rebase-apply': 'rebase',
	MERGE_HEAD: 'merge',
	CHERRY_PICK_HEAD: 'cherry-pick',
	REVERT_HEAD: 'revert',
};

export const isSameBranch = (a: Checkout, b: Checkout): boolean =>
	a.branch === b.branch && (a.branch !== null || a.commit === b.commit);

export const checkoutLabel = ({branch, commit}: Checkout): string =>
	branch ?? `a detached HEAD at ${commit?.slice(0, 7)}`;

const modifiedAt = (path: string): number | undefined => statOf(path)?.mtimeMs;

/** Git's answers for refs that are packed or in a reftable, by repository. */
const answers = new Map<string, {changeKey: string; checkout: Checkout}>();

function askGit(top: string, files: string[], branch: string | undefined): Checkout {
	const changeKey = [branch, ...files.map(modifiedAt)].join();
	const known = answers.get(top);
	if (known?.changeKey === changeKey) return known.checkout;
	const checkout = {
		branch: branch ?? gitLine(top, 'symbolic-ref', '--short', '--quiet', 'HEAD') ?? null,
		commit: gitLine(top, 'rev-parse', '--verify', '--quiet', 'HEAD') ?? null,
	};
	answers.set(top, {changeKey, checkout});
	return checkout;
}

function readCheckout(top: string): Checkout | undefined {
	const folder = gitFolderOf(top);
	const read = (name: string) => readGitFile(join(folder, name));
	const head = read('HEAD') ?? '';
	if (COMMIT.test(head)) {
		// A rebase detaches HEAD, but the work still belongs to the branch.
		const rebased = read('rebase-merge/head-name') ?? read('rebase-apply/head-name') ?? '';
		return {branch: BRANCH.exec(rebased)?.[1] ?? null, commit: head};
	}
	const branch = BRANCH.exec(head)?.[1];
	if (branch === undefined) return undefined;
	const common = resolve(folder, read('commondir') ?? '');
	const reftables = [folder, common].map(each => join(each, 'reftable/tables.list'));
	if (branch === '.invalid') return askGit(top, reftables, undefined);
	const commit = readGitFile(join(common, 'refs/heads', branch)) ?? '';
	return COMMIT.test(commit) ? {branch, commit} : askGit(top, [join(common, 'packed-refs')], branch);
}

/** One view of the repositories. Like `Disk` it remembers what it has read, so it is for one job. */
export class Checkouts {
	/** By the repository's top. */
	readonly at = memoized(readCheckout);
	readonly #topAbove = memoized((folder: string) => repositoryTop(join(this.root, folder)));

	constructor(readonly root: string) {}

	/** The absolute top of the repository that holds a file. */
	topOf(path: string): string | undefined {
		return this.#topAbove(dirname(path));
	}

	of(path: string): Checkout | undefined {
		const top = this.topOf(path);
		return top === undefined ? undefined : this.at(top);
	}
}

/** Such as "merge", if git has stopped in the middle of one. */
export const unfinishedIn = (top: string): string | undefined =>
	Object.entries(UNFINISHED).find(([name]) => existsSync(join(gitFolderOf(top), name)))?.[1];

export const headLogOf = (top: string): string => join(gitFolderOf(top), 'logs/HEAD');

/** When HEAD last came to stand for another commit, by a commit, a reset or a pull as well as a switch. */
export const headLoggedAt = (top: string): number | undefined => modifiedAt(headLogOf(top));

export const headMovedAt = (top: string): number | undefined => modifiedAt(join(gitFolderOf(top), 'HEAD'));
