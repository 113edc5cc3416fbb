/** Marks what the person has reviewed. Invariant: only what they were shown is marked. */

import type {Part} from '../../model/review.js';
import {groupBy} from '../../system/collections.js';
import type {Load} from '../diff/file-diff.js';
import {addKept, type KeptLines} from '../store/reviewed.js';
import {type Comparison, compare, eventsOf, type TracedHunk} from './comparison.js';
import type {LineEvent} from './line-history.js';
import type {SelectedFiles} from './selected-files.js';
import type {Change} from './tracks.js';

/** Without `hunks`, it is the whole file. */
export interface ChosenPart {
	comparison: Comparison;
	hunks?: TracedHunk[];
}

/** Finds the parts again in the files as they are now. Gives the path of one that is no longer there as it was. */
export function findParts(
	files: SelectedFiles,
	parts: readonly Part[],
	load: Load,
): ChosenPart[] | {stale: string} {
	const chosen: ChosenPart[] = [];
	for (const [path, own] of groupBy(parts, part => part.path)) {
		const track = files.tracks.get(path);
		const comparison = track && compare(files, track, load);
		if (!comparison) return {stale: path};
		const keys = new Set(own.map(part => part.key));
		const hunks = comparison.hunks.filter(hunk => keys.has(hunk.key));
		const isWhole = keys.has(comparison.key);
		if (hunks.length + Number(isWhole) < keys.size) return {stale: path};
		chosen.push({comparison, hunks: isWhole ? undefined : hunks});
	}
	return chosen;
}

/** An edit that is wholly kept need never be traced again. */
export function keepWhole(kept: KeptLines, {id, half}: Change): void {
	if (id > 0) addKept(kept, id, half ? [half] : 'all');
}

export const eventsOfPart = ({comparison, hunks}: ChosenPart): LineEvent[] =>
	hunks ? hunks.flatMap(hunk => eventsOf(comparison, hunk)) : eventsOf(comparison);

export function keepPart(kept: KeptLines, {isSelected}: SelectedFiles, part: ChosenPart): void {
	const {comparison} = part;
	const events = eventsOfPart(part);
	for (const {step, place} of events) if (step.id > 0) addKept(kept, step.id, [place]);
	const isMarked = new Set(events);
	const open = eventsOf(comparison).filter(event => !isMarked.has(event) && !comparison.isKept(event));
	const unfinished = new Set(open.map(event => event.step));
	for (const step of comparison.track) if (isSelected(step) && !unfinished.has(step)) keepWhole(kept, step);
}
