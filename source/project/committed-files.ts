/** What commits have done to some files. */
import {gitBlobs, gitLine, runGit} from './run-git.js';

export interface CommittedFile {
	mode: number;
	/** Undefined for one that they have deleted. */
	bytes: Buffer | undefined;
}

const CHANGE = /:\d+ (\d+) \w+ (\w+) \w+\0([^\0]*)\0/g;

function changesBetween(top: string, earlier: string | undefined, commit: string): string | undefined {
	const answer =
		earlier === undefined ? undefined : runGit(top, 'diff-tree', '-r', '-z', '--no-renames', earlier, commit, '--');
	return answer?.kind === 'answered' ? answer.text : undefined;
}

/** Those of `paths` that differ between two commits, as the later has them. Without an earlier one, all that it has. */
export function filesCommittedSince(
	top: string,
	earlier: string | undefined,
	commit: string,
	paths: readonly string[],
): Map<string, CommittedFile> {
	const emptyTree = () => gitLine(top, 'hash-object', '-t', 'tree', '--stdin');
	const listing = changesBetween(top, earlier, commit) ?? changesBetween(top, emptyTree(), commit) ?? '';
	const wanted = new Set(paths);
	const changes = Array.from(listing.matchAll(CHANGE), ([, mode = '', id = '', path = '']) => ({
		mode: Number.parseInt(mode, 8),
		id,
		path,
	})).filter(({path}) => wanted.has(path));
	const contents =
		changes.length > 0
			? gitBlobs(
					top,
					changes.map(({id}) => id),
				)
			: [];
	return new Map(
		changes.flatMap(({mode, path}, at) =>
			contents[at] || mode === 0 ? [[path, {mode, bytes: contents[at]}]] : [],
		),
	);
}
