import {diffArrays} from 'diff';
import {commonEnds} from '../../system/common-ends.js';

type Regions = {before: number[]; after: number[]};

// Past this many differing lines, a rewritten stretch counts as one region.
const MOST_DIFFERING_LINES = 600;

/**
 * Numbers the lines of two versions so that corresponding places share a number: an unchanged line has one of its own,
 * and each changed stretch has one for both its sides. Indentation does not count as a change.
 */
export function regionsOf(before: readonly string[], after: readonly string[]): Regions {
	const [old, current] = [before.map(line => line.trim()), after.map(line => line.trim())];
	const {head, tail} = commonEnds(old, current);

	const [oldMiddle, newMiddle] = [old.slice(head, old.length - tail), current.slice(head, current.length - tail)];
	const middle = diffArrays(oldMiddle, newMiddle, {maxEditLength: MOST_DIFFERING_LINES}) ?? [
		{count: oldMiddle.length, removed: true, added: false},
		{count: newMiddle.length, removed: false, added: true},
	];
	const unchanged = (count: number) => ({count, added: false, removed: false});

	const regions: Regions = {before: [], after: []};
	let region = 0;
	for (const {count, added, removed} of [unchanged(head), ...middle, unchanged(tail)]) {
		for (let line = 0; line < count; line++) {
			// Unchanged lines take the odd numbers, which leaves an even one for each gap between them.
			const number = added || removed ? region : region + 1;
			if (!added) regions.before.push(number);
			if (!removed) regions.after.push(number);
			if (number > region) region += 2;
		}
	}
	return regions;
}
