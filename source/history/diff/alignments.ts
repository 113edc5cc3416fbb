/** Where lines repeat, one change can be read in several ways. This gives the two readings that lie furthest apart. */
import {type LineChange, type Lines, patienceChanges, shifted} from '../../system/line-changes.js';
import {depthOf, isBlank} from './outline.js';

/** How unlikely it is that a block of text begins at this line. */
function costOfCut(lines: Lines, at: number): number {
	const line = lines[at];
	if (line === undefined) return 0;
	if (isBlank(line)) return 2 * depthOf(lines[at + 1] ?? '');
	return 2 * depthOf(line) + Number(at > 0 && !isBlank(lines[at - 1] ?? ''));
}

/** A block that is only added or only removed can slide along lines that equal its own, as far as its neighbours. */
function slide(changes: LineChange[], before: Lines, after: Lines, towards: 'top' | 'bottom'): LineChange[] {
	const placed: LineChange[] = [];
	for (const [index, change] of changes.entries()) {
		const {oldStart, oldEnd, newStart, newEnd} = change;
		if (oldStart < oldEnd && newStart < newEnd) {
			placed.push(change);
			continue;
		}
		const [lines, start, end] = oldStart < oldEnd ? [before, oldStart, oldEnd] : [after, newStart, newEnd];
		const roomAbove = oldStart - (placed.at(-1)?.oldEnd ?? -1) - 1;
		const roomBelow = (changes[index + 1]?.oldStart ?? before.length + 1) - oldEnd - 1;
		let up = 0;
		let down = 0;
		while (up < roomAbove && lines[start - up - 1] === lines[end - up - 1]) up++;
		while (down < roomBelow && lines[start + down] === lines[end + down]) down++;
		let best = {by: 0, cost: Number.POSITIVE_INFINITY};
		for (let by = -up; by <= down; by++) {
			const cost = costOfCut(lines, start + by) + costOfCut(lines, end + by);
			if (cost < best.cost || (cost === best.cost && towards === 'bottom')) best = {by, cost};
		}
		placed.push(shifted(change, best.by));
	}
	return placed;
}

function fromTheEnd(before: Lines, after: Lines): LineChange[] {
	return patienceChanges(before.toReversed(), after.toReversed())
		.map(({oldStart, oldEnd, newStart, newEnd}) => ({
			oldStart: before.length - oldEnd,
			oldEnd: before.length - oldStart,
			newStart: after.length - newEnd,
			newEnd: after.length - newStart,
		}))
		.reverse();
}

export const alignments = (before: Lines, after: Lines): [LineChange[], LineChange[]] => [
	slide(patienceChanges(before, after), before, after, 'bottom'),
	slide(fromTheEnd(before, after), before, after, 'top'),
];
