/** Finds what the person has staged, which needs no more review. An agent's `git add` is no review. */
import {join, relative} from 'node:path';
import {type Checkouts, headLogKeyOf} from '../../project/checkouts.js';
import {filesAfter} from '../../project/committed-files.js';
import {indexChangedAt, indexKeyOf, stagedSince} from '../../project/git-index.js';
import {addNew, groupBy} from '../../system/collections.js';
import type {KeptLines} from '../store/reviewed.js';
import type {Store} from '../store/store.js';
import type {KnownCommits} from './committed.js';
import type {SelectedFiles} from './selected-files.js';
import {indexLookup, keepTakenIn} from './taken-in.js';
import {lastStep, type Track} from './tracks.js';

export function findStaged(
	files: SelectedFiles,
	checkouts: Checkouts,
	store: Store,
	{examined, isUndecided}: KnownCommits,
): KeptLines {
	const found: KeptLines = new Map();
	for (const [top, tracks] of groupBy(files.tracks.values(), track => checkouts.topOf(lastStep(track).path))) {
		if (!top) continue;
		const keyBefore = indexKeyOf(top);
		const stagedAt = indexChangedAt(top);
		if (isUndecided(stagedAt)) continue;
		const pathOf = (track: Track) => relative(top, join(checkouts.root, lastStep(track).path));
		const indexKey = `${keyBefore} ${headLogKeyOf(top)}`;
		// An edit that is staged at once may be recorded only after the index was first looked at.
		const isNews = (track: Track) =>
			addNew(examined, `${indexKey} ${track.findLast(({changedAt = 0}) => changedAt <= stagedAt)?.id}`);
		const candidates = new Map(tracks.filter(isNews).map(track => [pathOf(track), track]));
		if (candidates.size === 0) continue;
		const changes = stagedSince(top, 'HEAD').filter(({path}) => candidates.has(path));
		// A call that is running has staged something meanwhile.
		if (indexKeyOf(top) !== keyBefore) continue;
		const indexEntry = indexLookup(top, checkouts.root, [...candidates.values()]);
		for (const [path, file] of filesAfter(top, changes)) {
			const track = candidates.get(path) as Track;
			const sighting = store.staged.of(lastStep(track).path);
			const seenThrough = sighting?.blob === file.id ? sighting.editId : Number.POSITIVE_INFINITY;
			const limits = {seenThrough, unseenThrough: sighting?.agentEditId ?? 0};
			const version = {...file, ...limits, indexEntry};
			keepTakenIn(found, files, track, version, store.blobs.load);
		}
	}
	return found;
}
