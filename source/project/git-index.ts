/** Reads git's index. No file of the working tree is looked at, so none of git's filters runs. */
import {join} from 'node:path';
import {changeKeyOf, statOf} from '../system/stats.js';
import {emptyTreeOf, type TreeChange, treeChangesIn} from './committed-files.js';
import {gitFolderOf} from './repository.js';
import {gitLine} from './run-git.js';

export interface IndexEntry {
	mode: number;
	id: string;
	isUnmerged: boolean;
	/** It is only announced, by `git add -N`. */
	isIntent: boolean;
	/** Of the working file that it was made from. Both are 0 if it was made from none, as by `git add -p`. */
	ctimeMs: number;
	size: number;
}

/** Beyond this many, listing all is quicker than naming each. */
const MOST_NAMED = 200;
const ENTRY = /(\d+) (\w+) (\d)\t([^\0]*)\0 {2}ctime: (\d+):(\d+)\n(?:.*\n){3} {2}size: (\d+)\tflags: (\w+)\n/g;
const INTENT_FLAG = 0x20000000;

const indexStats = (top: string) => statOf(join(gitFolderOf(top), 'index'));

/** Differs whenever the index does. */
export const indexKeyOf = (top: string): string => changeKeyOf(indexStats(top));

export const indexChangedAt = (top: string): number => indexStats(top)?.mtimeMs ?? 0;

/** How the index differs from a commit, or from nothing if there is no such commit. */
export function stagedSince(top: string, commit: string): TreeChange[] {
	const flags = ['--cached', '-z', '--no-renames', '--ita-invisible-in-index', '--diff-filter=u'];
	const against = (tree: string) => gitLine(top, 'diff-index', ...flags, tree, '--');
	return treeChangesIn(against(commit) ?? against(emptyTreeOf(top)) ?? '');
}

/** It may give other files too. Undefined if git fails. */
export function indexEntries(top: string, paths: readonly string[]): Map<string, IndexEntry> | undefined {
	const named = paths.length > MOST_NAMED ? [] : paths;
	const listing = gitLine(top, '--literal-pathspecs', 'ls-files', '--stage', '--debug', '-z', '--', ...named);
	if (listing === undefined) return undefined;
	const entries = new Map<string, IndexEntry>();
	for (const [
		,
		mode = '',
		id = '',
		stage,
		path = '',
		seconds,
		nanoseconds,
		size,
		flags = '',
	] of `${listing}\n`.matchAll(ENTRY)) {
		const ctimeMs = Number(seconds) * 1000 + Number(nanoseconds) / 1e6;
		entries.set(path, {
			mode: Number.parseInt(mode, 8),
			id,
			isUnmerged: stage !== '0',
			isIntent: (Number.parseInt(flags, 16) & INTENT_FLAG) !== 0,
			ctimeMs,
			size: Number(size),
		});
	}
	return entries;
}
