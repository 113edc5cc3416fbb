/** The folders in which version control systems keep their own data. An undo there would damage a repository. */
import {dirname} from 'node:path';
import {isLinkedWorktree} from '../../project/repository.js';
import {gitLine} from '../../project/run-git.js';
import {nameOf} from '../../system/paths.js';

/** Git, Mercurial, Subversion, Jujutsu, Sapling, Bazaar, Darcs, Pijul, Fossil, Monotone, repo, Plastic, TFVC, BitKeeper. */
const OWN_NAMES = new Set([
	...['.git', '.hg', '.svn', '.jj', '.sl', '.bzr', '_darcs', '.pijul'],
	...['.fslckout', '_FOSSIL_', '_MTN', '.repo', '.plastic', '$tf', '.bk'],
]);

export const isInVersionControlFolder = (path: string): boolean =>
	path.split('/').some(name => OWN_NAMES.has(name));

/** For the folders that are known by what they hold: CVS's own, a bare git repository, and a linked worktree. */
export function isKeptApart(absolute: string, names: ReadonlySet<string>): boolean {
	const holds = (...wanted: string[]) => wanted.every(name => names.has(name));
	if (holds('.git')) return isLinkedWorktree(absolute);
	if (nameOf(absolute) === 'CVS') return holds('Entries', 'Root');
	// Projects commit bare repositories as fixtures for their tests.
	return (
		holds('HEAD', 'objects', 'refs') &&
		!gitLine(dirname(absolute), 'ls-files', '--', `:(literal)${nameOf(absolute)}/HEAD`)
	);
}
