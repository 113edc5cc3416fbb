/** Finds the edited files that are still work in progress, so that what nothing has checked stays unchecked across a restart. */
import {join, relative} from 'node:path';
import {pathsOf} from '../../model/edits.js';
import {Checkouts} from '../../project/checkouts.js';
import {versionsIn} from '../../project/held-versions.js';
import {groupBy} from '../../system/collections.js';
import {Disk} from '../disk.js';
import {isSameText} from '../lost-work/work-lines.js';
import {ABSENT} from '../state.js';
import type {Store} from '../store/store.js';

/** Of more, the latest are looked at. */
const MOST_FILES = 2000;
/** A larger file is not written by hand, and is left out. */
const LARGEST_BYTES = 1_000_000;

function differingFromHead(top: string, paths: readonly string[], disk: Disk): string[] {
	const inGit = (path: string) => relative(top, join(disk.root, path));
	const readings = paths.map(path => ({path, ...disk.read(path)}));
	const comparable = readings.filter(({state, bytes}) => bytes || state === ABSENT);
	const committed = versionsIn(
		top,
		['HEAD'],
		comparable.map(({path}) => inGit(path)),
	);
	function differs({path, bytes}: (typeof readings)[number]): boolean {
		const [inHead] = committed.get(inGit(path)) ?? [];
		return bytes && inHead ? !isSameText(bytes, inHead) : bytes !== inHead;
	}
	return comparable.filter(differs).map(({path}) => path);
}

/** Those that HEAD does not have as they are. Where an agent has committed, or there is no repository, a review decides. */
export function unfinishedFiles(store: Store, root: string, isIgnored: (path: string) => boolean): string[] {
	const checkouts = new Checkouts(root);
	const disk = new Disk(root, LARGEST_BYTES);
	const edited = store.log.latestEditedPaths(MOST_FILES).filter(path => !isIgnored(path));
	const byRepository = groupBy(edited, path => checkouts.topOf(path));
	const uncommitted = [...byRepository].flatMap(([top, own]) => (top ? differingFromHead(top, own, disk) : []));

	const committedThrough = store.turns.commits().at(-1)?.editId ?? 0;
	const reviewedThrough = byRepository.has(undefined) ? store.log.lastId : committedThrough;
	const leftIds = store.reviewed.editsLeft(false).filter(id => id <= reviewedThrough);
	const unreviewed = store.log.withIds(leftIds.sort((a, b) => a - b).slice(-MOST_FILES)).flatMap(pathsOf);
	return [...new Set([...uncommitted, ...unreviewed.filter(path => !isIgnored(path))])];
}
