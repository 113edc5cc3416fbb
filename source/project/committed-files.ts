/** What commits have done to some files. */
import {gitBlobs, gitLine, runGit} from './run-git.js';

export interface CommittedFile {
	mode: number;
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

/** Undefined if git lacks one of the two. */
export function changesBetween(top: string, earlier: string | undefined, commit: string): TreeChange[] | undefined {
	if (earlier === undefined) return undefined;
	const answer = runGit(top, 'diff-tree', '-r', '-z', '--no-renames', earlier, commit, '--');
	if (answer.kind === 'failed') return undefined;
	return Array.from(answer.text.matchAll(CHANGE), ([, mode = '', oldId = '', newId = '', path = '']) => {
		return {path, mode: Number.parseInt(mode, 8), oldId, newId};
	});
}

/** Those of `paths` that differ between two commits, as the later has them. Without an earlier one, all that it has. */
export function filesCommittedSince(
	top: string,
	earlier: string | undefined,
	commit: string,
	paths: readonly string[],
): Map<string, CommittedFile> {
	const emptyTree = () => gitLine(top, 'hash-object', '-t', 'tree', '--stdin');
	const all = changesBetween(top, earlier, commit) ?? changesBetween(top, emptyTree(), commit) ?? [];
	const wanted = new Set(paths);
	const changes = all.filter(({path}) => wanted.has(path));
	const contents = gitBlobs(
		top,
		changes.map(({newId}) => newId),
	);
	const files = new Map<string, CommittedFile>();
	for (const [at, {mode, path}] of changes.entries())
		if (contents[at] || mode === 0) files.set(path, {mode, bytes: contents[at]});
	return files;
}
