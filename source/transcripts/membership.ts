/** Decides whether a session's first working folder makes it one of this project's. */

import {isAbsolute} from 'node:path';
import {formerRootsOf} from '../project/project-record.js';
import {isLinkedWorktree, repositoryTop} from '../project/repository.js';
import {sameFolderInEachTree} from '../project/worktrees.js';
import {memoized} from '../system/collections.js';
import {isWithin} from '../system/paths.js';
import {realPath} from '../system/real-path.js';
import {statOf} from '../system/stats.js';

/** Whose sessions are wanted. A main tree's always include those of its linked worktrees. */
export type Reach = 'project' | 'repository';

function worktreesOf(root: string, reach: Reach): string[] {
	const top = repositoryTop(root);
	const isLinked = top !== undefined && isLinkedWorktree(top);
	return isLinked && reach === 'project' ? [] : sameFolderInEachTree(root);
}

const WORKTREES_KEPT_MS = 100;

export function projectMembership(root: string, reach: Reach): (cwd: string) => boolean {
	let folders: string[] = [];
	let readAt = Number.NEGATIVE_INFINITY;
	// Another project may have taken the old place, and then the sessions there may be its own.
	const formerRoots = formerRootsOf(root).filter(former => !statOf(former));
	function decide(cwd: string): boolean {
		// A new cwd may be a worktree that was added a moment ago.
		if (performance.now() - readAt > WORKTREES_KEPT_MS) {
			folders = [root, realPath(root), ...worktreesOf(root, reach), ...formerRoots];
			readAt = performance.now();
		}
		const holds = (path: string) => folders.some(folder => isWithin(folder, path));
		if (holds(cwd)) return true;
		const exists = isAbsolute(cwd) && statOf(cwd) !== undefined;
		return exists && holds(realPath(cwd));
	}
	return memoized(decide);
}
