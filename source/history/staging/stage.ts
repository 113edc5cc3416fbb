/**
 * Puts what has been kept in git's index. It runs in the person's own process, since git's filters are programs.
 * Invariant: no working file is read or written, and a repository's index changes in one step or not at all.
 */
import {join, relative} from 'node:path';
import type {HistoryActions} from '../../model/actions.js';
import type {DecidedFile, KeptVersion, StageOutcome} from '../../model/staging.js';
import {Checkouts} from '../../project/checkouts.js';
import {type IndexEntry, indexEntries, indexKeyOf, stagedSince} from '../../project/git-index.js';
import {type IndexUpdate, IndexWriter} from '../../project/index-writer.js';
import {gitBlobs, gitIgnored} from '../../project/run-git.js';
import {groupBy} from '../../system/collections.js';
import {UserError} from '../../system/errors.js';

type History = Pick<HistoryActions, 'decidedFiles' | 'keptVersion' | 'stagedByAgents'>;

const inBase64 = (contents: readonly Buffer[]): string[] => contents.map(bytes => bytes.toString('base64'));

/** Asks with git's own bytes first. Only if those explain nothing are its filters run. */
async function versionFor(
	file: DecidedFile,
	indexed: {names: string[]; path: string; entry: IndexEntry; bytes: Buffer} | undefined,
	history: History,
	writer: IndexWriter,
): Promise<KeptVersion> {
	if (!indexed) return history.keptVersion(file.path, null);
	const {names, path, entry, bytes} = indexed;
	const ask = (contents: Buffer[]) =>
		history.keptVersion(file.path, {names, mode: entry.mode, contents: inBase64(contents)});
	const version = await ask([bytes]);
	return version.isExact ? version : ask(await writer.workingForms(path, entry.id, bytes));
}

async function stageIn(top: string, root: string, all: DecidedFile[], history: History, isDryRun: boolean) {
	const inRepository = (path: string) => relative(top, join(root, path));
	const writer = new IndexWriter(top);
	const indexKey = indexKeyOf(top);
	const outcome: Omit<StageOutcome, 'unreviewed'> = {staged: [], leftOut: []};
	const entries = indexEntries(
		top,
		all.flatMap(({names}) => names.map(inRepository)),
	);
	if (!entries)
		throw new UserError({cause: `git cannot read the index of ${top}.`, nextStep: 'Run "git status" there.'}, 1);
	const entryOf = (name: string) => entries.get(inRepository(name));
	const unstaged = await writer.unstagedPaths();
	const ignored = new Set(
		gitIgnored(
			top,
			all.map(({path}) => inRepository(path)),
		),
	);
	const head = new Checkouts(root).at(top)?.commit ?? null;
	// As by `git rm --cached`.
	const untracking = new Set(stagedSince(top, 'HEAD').flatMap(({mode, path}) => (mode === 0 ? path : [])));

	const files: DecidedFile[] = [];
	for (const file of all.filter(({path}) => !untracking.has(inRepository(path)))) {
		const {path, names} = file;
		if (ignored.has(inRepository(path))) {
			if (file.head === head) outcome.leftOut.push({path, reason: 'git ignores it'});
		} else if (names.some(name => entryOf(name)?.isUnmerged)) {
			outcome.leftOut.push({path, reason: 'it has a conflict, which only "git add" marks as resolved'});
		} else if (names.some(name => unstaged.has(inRepository(name)))) files.push(file);
	}

	const held = files.map(({names}) => names.filter(name => entryOf(name) && !entryOf(name)?.isIntent));
	const blobs = gitBlobs(
		top,
		held.map(([name]) => (name === undefined ? '' : (entryOf(name)?.id ?? ''))),
	);
	const updates: IndexUpdate[] = [];
	for (const [at, file] of files.entries()) {
		const names = held[at] ?? [];
		const [name = ''] = names;
		const entry = names.length > 0 ? entryOf(name) : undefined;
		const bytes = blobs[at];
		if (entry && !bytes) {
			outcome.leftOut.push({path: file.path, reason: 'git cannot give its staged version'});
			continue;
		}
		const indexed = entry && bytes && {names, path: inRepository(name), entry, bytes};
		const {write, remove, leftOut} = await versionFor(file, indexed, history, writer);
		if (leftOut) outcome.leftOut.push({path: file.path, reason: leftOut});
		if (write || remove.length > 0) outcome.staged.push(write?.path ?? file.path);
		for (const gone of remove) updates.push({path: inRepository(gone), id: entryOf(gone)?.id ?? ''});
		if (write) {
			const content = {mode: write.mode, bytes: Buffer.from(write.base64, 'base64'), isNew: !entry};
			updates.push({path: inRepository(write.path), content});
		}
	}
	if (!isDryRun && updates.length > 0) await writer.update(updates, indexKey);
	return outcome;
}

export async function stageKept(root: string, history: History, isDryRun = false): Promise<StageOutcome> {
	const checkouts = new Checkouts(root);
	const byRepository = groupBy(await history.decidedFiles(), ({path}) => checkouts.topOf(path));
	if (!checkouts.topOf('file') && [...byRepository.keys()].every(top => top === undefined))
		throw new UserError({cause: `${root} is in no git repository.`, nextStep: 'Make one with "git init".'}, 1);
	const outcome: StageOutcome = {staged: [], leftOut: [], unreviewed: await history.stagedByAgents()};
	for (const [top, files] of byRepository) {
		const {staged, leftOut} = top
			? await stageIn(top, root, files, history, isDryRun)
			: {staged: [], leftOut: files.map(({path}) => ({path, reason: 'it is in no repository'}))};
		outcome.staged = outcome.staged.concat(staged);
		outcome.leftOut = outcome.leftOut.concat(leftOut);
	}
	return outcome;
}
