/** Decides whether a session's first `cwd` makes it one of this project's. */

import {dirname, isAbsolute, join, relative, resolve} from 'node:path';
import {memoized} from '../../base/collections.js';
import {namesIn} from '../../base/folder-names.js';
import {isWithin} from '../../base/paths.js';
import {formerRootsOf} from '../../base/project-record.js';
import {realPath} from '../../base/real-path.js';
import {readGitFile, repositoryTop} from '../../base/repository.js';
import {statOf} from '../../base/stats.js';

/** The project's folder in each linked worktree of its repository. A linked worktree itself has none. */
function worktreesOf(root: string): string[] {
	const top = repositoryTop(root);
	if (top === undefined) return [];
	const records = join(top, '.git', 'worktrees');
	return namesIn(records).flatMap(name => {
		// Missing while git adds or prunes this one.
		const link = readGitFile(join(records, name, 'gitdir'));
		return link === undefined ? [] : [join(dirname(resolve(records, name, link)), relative(top, root))];
	});
}

const WORKTREES_KEPT_MS = 100;

export function projectMembership(root: string): (cwd: string) => boolean {
	let folders: string[] = [];
	let readAt = Number.NEGATIVE_INFINITY;
	// Another project may have taken the old place, and then the sessions there may be its own.
	const formerRoots = formerRootsOf(root).filter(former => !statOf(former));
	function decide(cwd: string): boolean {
		// A new cwd may be a worktree that was added a moment ago.
		if (performance.now() - readAt > WORKTREES_KEPT_MS) {
			folders = [root, realPath(root), ...worktreesOf(root), ...formerRoots];
			readAt = performance.now();
		}
		const holds = (path: string) => folders.some(folder => isWithin(folder, path));
		return holds(cwd) || (isAbsolute(cwd) && !!statOf(cwd) && holds(realPath(cwd)));
	}
	return memoized(decide);
}
