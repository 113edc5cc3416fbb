/** What git says of the project: the working tree that it is part of, and the files that it ignores. */
import {homedir} from 'node:os';
import {dirname, join, relative} from 'node:path';
import {readGitignore} from '../history/watch/git-facts.js';
import {Patterns} from '../history/watch/patterns.js';
import {repositoryTop} from '../project/repository.js';
import {gitIgnored, gitLine} from '../project/run-git.js';
import {groupBy, memoized} from '../system/collections.js';
import {foldersAbove, isWithin, nameOf} from '../system/paths.js';
import {realPath} from '../system/real-path.js';

/** The top of the project's repository. One that holds the home folder or ignores the project is not its own. */
export function workingTreeOf(root: string): string {
	const top = repositoryTop(root) ?? root;
	if (top === root || isWithin(top, realPath(homedir()))) return root;
	return gitIgnored(top, [relative(top, root)])?.length ? root : top;
}

/** For where there is no git to ask. */
function ignoredByPatterns(root: string, paths: readonly string[]): string[] {
	const patternsIn = memoized((folder: string) =>
		Patterns.inFolder(folder, readGitignore(join(root, folder, '.gitignore')) ?? ''),
	);
	const answersFor = (path: string) => [...foldersAbove(path), ''].map(folder => patternsIn(folder).match(path));
	return paths.filter(path => answersFor(path).find(answer => answer !== undefined));
}

/** Those of the project's files that git ignores, and any `.env*` that it does not track. They need not be there. */
export function ignoredAmong(root: string, tree: string, paths: readonly string[]): Set<string> {
	// Git refuses the whole question if one path is behind a link.
	const topOf = memoized((folder: string) => (realPath(folder) === folder ? repositoryTop(folder) : undefined));
	const ignored: string[][] = [];
	for (const [top, group] of groupBy(paths, path => topOf(dirname(join(root, path))))) {
		const settings = group.filter(path => nameOf(path).startsWith('.env'));
		if (top === undefined || !isWithin(tree, top)) {
			ignored.push(ignoredByPatterns(root, group), settings);
			continue;
		}
		const inRepository = (path: string) => relative(top, join(root, path));
		const listed = gitIgnored(top, group.map(inRepository))?.map(path => relative(root, join(top, path)));
		const isTracked = (path: string) => !!gitLine(top, 'ls-files', '--', `:(literal)${inRepository(path)}`);
		ignored.push(
			listed ?? ignoredByPatterns(root, group),
			settings.filter(path => !isTracked(path)),
		);
	}
	return new Set(ignored.flat());
}
