/** Finds the edited files that are still work in progress, so that what nothing has checked stays unchecked across a restart. */
import {join, relative} from 'node:path';
import {Checkouts} from '../../project/checkouts.js';
import {indexEntries, stagedSince} from '../../project/git-index.js';
import {versionsIn} from '../../project/held-versions.js';
import {groupBy} from '../../system/collections.js';
import {statOf} from '../../system/stats.js';
import {Disk} from '../disk.js';
import {isSameText} from '../lost-work/work-lines.js';
import type {Store} from '../store/store.js';

/** A larger file is judged by the index alone. */
const LARGEST_COMPARED = 1_000_000;

/** git's own shortcut. It also holds for a file that git stores through a filter, which must not be run. */
function changedSinceCommit(top: string, paths: readonly string[]): string[] {
	const entries = indexEntries(top, paths);
	if (!entries) return [...paths];
	const staged = new Set(stagedSince(top, 'HEAD').map(({path}) => path));
	function isAsIndexed(path: string): boolean {
		const entry = entries?.get(path);
		const stats = statOf(join(top, path));
		if (!stats?.isFile()) return !entry;
		return entry?.size === stats.size && entry.ctimeMs === stats.ctimeMs;
	}
	return paths.filter(path => staged.has(path) || !isAsIndexed(path));
}

function differingFromHead(top: string, paths: readonly string[], disk: Disk): string[] {
	const inProject = (path: string) => relative(disk.root, join(top, path));
	const inGit = paths.map(path => relative(top, join(disk.root, path)));
	const changed = changedSinceCommit(top, inGit);
	const isSmall = (path: string) => (statOf(join(top, path))?.size ?? Infinity) <= LARGEST_COMPARED;
	const committed = versionsIn(top, ['HEAD'], changed.filter(isSmall));
	function differs(path: string): boolean {
		const [inHead] = committed.get(path) ?? [];
		const bytes = inHead && disk.read(inProject(path)).bytes;
		return !bytes || !isSameText(bytes, inHead);
	}
	return changed.filter(differs).map(inProject);
}

/** Those that HEAD does not have as they are. Where an agent has committed, or there is no repository, a review decides. */
export function unfinishedFiles(store: Store, root: string, isIgnored: (path: string) => boolean): string[] {
	const checkouts = new Checkouts(root);
	const disk = new Disk(root, LARGEST_COMPARED);
	const edited = store.log.editedPaths().filter(path => !isIgnored(path));
	const byRepository = groupBy(edited, path => checkouts.topOf(path));
	const uncommitted = [...byRepository].flatMap(([top, own]) => (top ? differingFromHead(top, own, disk) : []));

	const committedThrough = store.turns.commits().at(-1)?.editId ?? 0;
	const reviewedThrough = byRepository.has(undefined) ? store.log.lastId : committedThrough;
	const leftIds = store.reviewed.editsLeft(false).filter(id => id <= reviewedThrough);
	const unreviewed = store.log.pathsEditedBy(leftIds).filter(path => !isIgnored(path));
	return [...new Set([...uncommitted, ...unreviewed])];
}
