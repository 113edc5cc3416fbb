/** Decides whether a session's first `cwd` makes it one of this project's. */
import {readFileSync, realpathSync} from 'node:fs';
import {dirname, join, relative, resolve, sep} from 'node:path';
import {formerRootsOf} from '../../base/project-record.js';
import {entriesOf, statOf} from '../files/folders.js';

const isWithin = (path: string, folder: string): boolean =>
	path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

function realPath(path: string): string {
	try {
		return path.startsWith(sep) ? realpathSync.native(path) : path;
	} catch {
		// The folder of an old session may be long gone.
		return path;
	}
}

/** The project's folder in each linked worktree of its repository. A linked worktree itself has none. */
function worktreesOf(root: string): string[] {
	let top = root;
	while (!statOf(join(top, '.git')) && top !== dirname(top)) top = dirname(top);
	const records = join(top, '.git', 'worktrees');
	return entriesOf(records).flatMap(({name}) => {
		try {
			const link = resolve(records, name, readFileSync(join(records, name, 'gitdir'), 'utf8').trim());
			return [join(dirname(link), relative(top, root))];
		} catch {
			// Git is adding or pruning this one.
			return [];
		}
	});
}

const WORKTREES_KEPT_MS = 100;

export function projectMembership(root: string): (cwd: string) => boolean {
	const known = new Map<string, boolean>();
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
		const holds = (path: string) => folders.some(folder => isWithin(path, folder));
		return holds(cwd) || holds(realPath(cwd));
	}
	return cwd => {
		const isMember = known.get(cwd) ?? decide(cwd);
		known.set(cwd, isMember);
		return isMember;
	};
}
