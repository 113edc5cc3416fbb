/** The versions of files that git could give back. */
import {gitBlobs, gitReflog, gitWithInput} from './run-git.js';

/** An earlier commit counts if HEAD has stood at it lately, as after a reset or a switch. */
const RECENT_HEADS = 10;
const RECENT_STASHES = 10;

/** By path: its contents in each of these commits that has it. The empty name stands for the index. */
export function versionsIn(
	top: string,
	commits: readonly string[],
	paths: readonly string[],
): Map<string, Buffer[]> {
	// git takes one name a line.
	const named = paths.filter(path => !path.includes('\n'));
	const names = named.flatMap(path => commits.map(commit => `${commit}:./${path}`));
	const blobs = gitBlobs(top, names);
	const versionsOf = (at: number) =>
		blobs.slice(at * commits.length, (at + 1) * commits.length).filter(each => !!each);
	return new Map(named.map((path, at) => [path, versionsOf(at)]));
}

const commitsIn = (log = ''): string[] => [...new Set(log.match(/\w+/g))];

export const recentCommits = (top: string): string[] => commitsIn(gitReflog(top, 'HEAD', RECENT_HEADS, '%H'));

/** A stash keeps the index and untracked files in commits of their own, which are its parents. */
export const stashCommits = (top: string): string[] =>
	commitsIn(gitReflog(top, 'refs/stash', RECENT_STASHES, '%H %P'));

/** Those of the paths that git stores in another form than they have on disk, as it does for LFS. */
export function filteredPaths(top: string, paths: readonly string[]): Set<string> {
	const words = ['check-attr', '-z', '--stdin', 'filter', 'ident', 'working-tree-encoding'];
	const answer = gitWithInput(top, paths.map(path => `${path}\0`).join(''), words) ?? '';
	const attributes = [...answer.matchAll(/([^\0]*)\0[^\0]*\0([^\0]*)\0/g)];
	const set = attributes.filter(([, , value]) => value !== 'unspecified' && value !== 'unset');
	return new Set(set.map(([, path = '']) => path));
}
