/** Which branch each of a project's repositories is on. This is asked for every edit, so plain refs are read from their files. */
import {existsSync} from 'node:fs';
import {dirname, join} from 'node:path';
import type {Checkout} from '../model/edits.js';
import {memoized} from '../system/collections.js';
import {changeKeyOf, statOf} from '../system/stats.js';
import {gitFolderOf, readGitFile, repositoryTop} from './repository.js';
import {gitLine, gitReflog} from './run-git.js';
import {commonFolderOf} from './worktrees.js';

const BRANCH = /^(?:ref: )?refs\/heads\/(.+)/;
const COMMIT = /^[0-9a-f]{40,64}$/;
/** What git keeps while each is under way. These are files or folders in every format. */
const UNFINISHED_FILES = {'rebase-merge': 'rebase', 'rebase-apply': 'rebase', MERGE_HEAD: 'merge'};
/** These are refs, which a reftable holds in itself. */
const UNFINISHED_REFS = {CHERRY_PICK_HEAD: 'cherry-pick', REVERT_HEAD: 'revert'};
/** A lock that is older was left by a git that was killed. */
const LONGEST_LOCK_MS = 30_000;
/** A rebase writes to its folder at each step. After this long without, it has stopped, or runs a command. */
const LONGEST_STEP_MS = 1000;

export const isSameBranch = (a: Checkout, b: Checkout): boolean =>
	a.branch === b.branch && (a.branch !== null || a.commit === b.commit);

const modifiedAt = (path: string): number | undefined => statOf(path)?.mtimeMs;

/** Git's answers for refs that are packed or in a reftable, by repository. */
const answers = new Map<string, {changeKey: string; checkout: Checkout}>();

function askGit(top: string, files: string[], branch: string | undefined): Checkout {
	const changeKey = [branch, ...files.map(file => changeKeyOf(statOf(file)))].join();
	const known = answers.get(top);
	if (known?.changeKey === changeKey) return known.checkout;
	const checkout = {
		branch: branch ?? gitLine(top, 'symbolic-ref', '--short', '--quiet', 'HEAD') ?? null,
		commit: gitLine(top, 'rev-parse', '--verify', '--quiet', 'HEAD') ?? null,
	};
	answers.set(top, {changeKey, checkout});
	return checkout;
}

/** Each changes with any ref. Neither exists unless the repository keeps its refs in a reftable. */
const reftablesOf = (top: string): string[] =>
	[gitFolderOf(top), commonFolderOf(top)].map(folder => join(folder, 'reftable/tables.list'));

function readCheckout(top: string): Checkout | undefined {
	const folder = gitFolderOf(top);
	const read = (name: string) => readGitFile(join(folder, name));
	const head = read('HEAD') ?? '';
	// A rebase detaches HEAD, but the work still belongs to the branch.
	const rebased = () =>
		BRANCH.exec(read('rebase-merge/head-name') ?? read('rebase-apply/head-name') ?? '')?.[1] ?? null;
	if (COMMIT.test(head)) {
		const branch = rebased();
		const hasRebaseJustEnded = branch === null && read('HEAD') !== head;
		return hasRebaseJustEnded ? readCheckout(top) : {branch, commit: head};
	}
	const branch = BRANCH.exec(head)?.[1];
	if (branch === undefined) return undefined;
	if (branch === '.invalid') {
		const checkout = askGit(top, reftablesOf(top), undefined);
		return {...checkout, branch: checkout.branch ?? rebased()};
	}
	const common = commonFolderOf(top);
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

/** "merge" or "rebase", if git has stopped in the middle of one. It runs no program. */
const integrationIn = (top: string): string | undefined =>
	Object.entries(UNFINISHED_FILES).find(([name]) => existsSync(join(gitFolderOf(top), name)))?.[1];

/** The same, or "cherry-pick" or "revert". */
export const unfinishedIn = (top: string): string | undefined =>
	integrationIn(top) ??
	Object.entries(UNFINISHED_REFS).find(
		([name]) => gitLine(top, 'rev-parse', '--symbolic-full-name', '--verify', '--quiet', name) === name,
	)?.[1];

export const isIndexLocked = (top: string): boolean =>
	(statOf(join(gitFolderOf(top), 'index.lock'))?.ctimeMs ?? 0) > Date.now() - LONGEST_LOCK_MS;

export function isRebaseRunning(top: string): boolean {
	const folder = gitFolderOf(top);
	const steppedAt = modifiedAt(join(folder, 'rebase-merge')) ?? modifiedAt(join(folder, 'rebase-apply'));
	if (steppedAt === undefined) return false;
	return Math.abs(Date.now() - steppedAt) < LONGEST_STEP_MS || isIndexLocked(top);
}

const usesReftable = (top: string): boolean => existsSync(join(commonFolderOf(top), 'reftable'));

/** Differs whenever git's log of HEAD does. */
export const headLogKeyOf = (top: string): string =>
	[join(gitFolderOf(top), 'logs/HEAD'), ...reftablesOf(top)].map(file => changeKeyOf(statOf(file))).join();

/** A reftable's own time is that of its last change to any ref, and git logs a move of HEAD only to the second. */
function lastMoveInReftable(top: string): number | undefined {
	const entry = gitReflog(top, 'HEAD', 1, '%gd');
	const seconds = /\{(\d+)\}/.exec(entry ?? '')?.[1];
	const changedAt = Math.max(...reftablesOf(top).map(file => modifiedAt(file) ?? 0));
	return seconds === undefined ? undefined : Math.min(changedAt, Number(seconds) * 1000 + 999);
}

/** When HEAD last came to stand for another commit, by a commit, a reset or a pull as well as a switch. */
export const headLoggedAt = (top: string): number | undefined =>
	usesReftable(top) ? lastMoveInReftable(top) : modifiedAt(join(gitFolderOf(top), 'logs/HEAD'));

export const headMovedAt = (top: string): number | undefined =>
	usesReftable(top) ? lastMoveInReftable(top) : modifiedAt(join(gitFolderOf(top), 'HEAD'));
