/** What commits have done to some files. */
import {gitBlobs, gitLine, runGit} from './run-git.js';

export interface CommittedFile {
	mode: number;
	id: string;
	/** Undefined for one that they have deleted. */
	bytes: Buffer | undefined;
}

/** A file that differs between two commits. The ids are of its contents, and all zeros where it is not there. */
export interface TreeChange {
	path: string;
	mode: number;
	oldId: string;
	newId: string;
}

const CHANGE = /:\d+ (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g;

/** Reads git's raw format, with `-z`. */
export const treeChangesIn = (text: string): TreeChange[] =>
	Array.from(text.matchAll(CHANGE), ([, mode = '', oldId = '', newId = '', path = '']) => {
		return {path, mode: Number.parseInt(mode, 8), oldId, newId};
	});

export const emptyTreeOf = (top: string): string => gitLine(top, 'hash-object', '-t', 'tree', '--stdin') ?? '';

/** Undefined if git lacks one of the two. */
export function changesBetween(top: string, earlier: string | undefined, commit: string): TreeChange[] | undefined {
	if (earlier === undefined) return undefined;
	const answer = runGit(top, 'diff-tree', '-r', '-z', '--no-renames', earlier, commit, '--');
	return answer.kind === 'failed' ? undefined : treeChangesIn(answer.text);
}

/** The later sides, by path. */
export function filesAfter(top: string, changes: readonly TreeChange[]): Map<string, CommittedFile> {
	const contents = gitBlobs(
		top,
		changes.map(({newId}) => newId),
	);
	const files = new Map<string, CommittedFile>();
	for (const [at, {mode, path, newId}] of changes.entries())
		if (contents[at] || mode === 0) files.set(path, {mode, id: newId, bytes: contents[at]});
	return files;
}

/** Those of `paths` that differ between two commits. Without an earlier one, all that the later has. */
export function committedSince(
	top: string,
	earlier: string | undefined,
	commit: string,
	paths: readonly string[],
): TreeChange[] {
	const all = changesBetween(top, earlier, commit) ?? changesBetween(top, emptyTreeOf(top), commit) ?? [];
	const wanted = new Set(paths);
	return all.filter(({path}) => wanted.has(path));
}
