/** Makes the repositories in a copy its own. Invariant: no path in them leads to a real repository or working tree. */
import {appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync} from 'node:fs';
import {dirname, join, resolve} from 'node:path';
import {gitFolderOf, readGitFile} from '../../project/repository.js';
import {gitLine, runGit} from '../../project/run-git.js';
import {copyEntry, walkTree} from '../../project/tree-copy.js';
import {commonFolderOf} from '../../project/worktrees.js';
import {inBatches} from '../../system/in-batches.js';
import {realPath} from '../../system/real-path.js';
import type {Workspace} from '../workspace.js';

const MOST_COPIED_BYTES = 2 ** 30;
/** The copied files keep their sizes and times, so the index stays valid. Nothing may go on in the background. */
const SETTINGS = `
[core]
	checkStat = minimal
	trustctime = false
	fsmonitor = false
[gc]
	auto = 0
[maintenance]
	auto = false
`;
const NO_REMOTE = '/dev/null/no-push-from-a-bisect';

/** Where git keeps the data of the working tree at `tree`: what all worktrees share, then its own. */
export const gitFoldersOf = (tree: string): string[] => [commonFolderOf(tree), realPath(gitFolderOf(tree))];

/** It may be a link, which is not to be written through. */
function replaceFile(path: string, text: string): void {
	rmSync(path, {force: true});
	writeFileSync(path, `${text}\n`);
}

/** For a linked worktree or a submodule, whose `.git` is a file. */
export function redirectGitFile(tree: string, top: string): void {
	const folder = realPath(gitFolderOf(tree));
	replaceFile(`${top}${tree}/.git`, `gitdir: ${top}${folder}`);
	if (!existsSync(`${top}${folder}/commondir`)) return;
	replaceFile(`${top}${folder}/commondir`, top + commonFolderOf(tree));
	replaceFile(`${top}${folder}/gitdir`, `${top}${tree}/.git`);
}

function redirectSettings(folder: string, name: string, top: string): void {
	if (!existsSync(join(top, folder, name))) return;
	const config = (file: string, ...words: string[]) => gitLine('/', 'config', '--file', file, ...words);
	const listed = config(join(folder, name), '-z', '--get-regexp', String.raw`^(core\.worktree|remote\..*\.url)$`);
	for (const setting of listed?.split('\0').filter(Boolean) ?? []) {
		const [key = '', value = ''] = setting.split('\n');
		const copied = join(top, folder, name);
		if (key === 'core.worktree') config(copied, '--replace-all', key, top + realPath(resolve(folder, value)));
		else config(copied, '--replace-all', key.replace(/url$/, 'pushurl'), NO_REMOTE);
	}
}

/**
 * The objects stay beside the copy, so that no run can change them and none has to put them back. Only too many of
 * them are borrowed from the real repository, where git sets the time of each that it would have written.
 */
async function lendObjects(folder: string, workspace: Workspace, signal: AbortSignal): Promise<void> {
	const real = realPath(join(folder, 'objects'));
	const entries = [...walkTree(real, entry => entry)];
	const bytes = entries.reduce((sum, {size}) => sum + size, 0);
	const fits = bytes <= Math.min(MOST_COPIED_BYTES, workspace.freeBytes() / 2);
	const lent = fits ? workspace.spare + real : real;
	if (fits && !existsSync(lent)) {
		await inBatches(entries, entry => copyEntry(entry, workspace.spare + entry.path), signal);
	}
	const alternates = join(workspace.top, folder, 'objects/info/alternates');
	mkdirSync(dirname(alternates), {recursive: true});
	// What the real repository borrows may be named relative to its own objects.
	const borrowed = readGitFile(join(real, 'info/alternates'))?.split('\n').filter(Boolean) ?? [];
	if (fits) rmSync(join(lent, 'info/alternates'), {force: true});
	writeFileSync(alternates, [lent, ...borrowed.map(path => resolve(real, path)), ''].join('\n'));
}

/** Completes a git folder that has been copied without its objects. */
export async function detachGitFolder(folder: string, workspace: Workspace, signal: AbortSignal): Promise<void> {
	const {top} = workspace;
	for (const name of ['config', 'config.worktree']) redirectSettings(folder, name, top);
	if (!existsSync(join(folder, 'objects'))) return;
	appendFileSync(join(top, folder, 'config'), SETTINGS);
	mkdirSync(join(top, folder, 'hooks'), {recursive: true});
	await lendObjects(folder, workspace, signal);
}

/** Moves the copy's branch and index to a commit. The folder is named, so that git never looks further up. */
export function resetCopyTo(copiedTree: string, commit: string): void {
	runGit(copiedTree, '--git-dir=.git', '-c', 'core.hooksPath=/dev/null', 'reset', '--quiet', commit, '--');
}
