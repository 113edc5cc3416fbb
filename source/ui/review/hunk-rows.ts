/** The rows of one hunk, before they are drawn: with more context, without changes of white space, or paired up. */

import type {ReviewFile, ReviewHunk} from '../../model/review.js';
import {lineChanges} from '../../system/line-changes.js';
import {shortened} from '../text/changed-words.js';
import {withoutReturn} from '../text/code-colors.js';
import {type DiffLine, linkCounterparts, numberedLines} from '../text/numbered-lines.js';

/** One line, or side by side what is on the left and on the right. */
export type DiffRow = [DiffLine] | [DiffLine | undefined, DiffLine | undefined];

export interface DiffLook {
	/** Lines of context beyond the usual three. */
	moreContext: number;
	ignoresSpace: boolean;
	isSideBySide: boolean;
}

/** Replaces each run of changed lines by what `rework` makes of its removed and its added ones. */
function mapChanges<Row>(
	lines: readonly DiffLine[],
	same: (line: DiffLine) => Row,
	rework: (removed: DiffLine[], added: DiffLine[]) => Row[],
): Row[] {
	const parts: Row[][] = [];
	let removed: DiffLine[] = [];
	let added: DiffLine[] = [];
	for (const line of lines) {
		if (line.sign === ' ') {
			parts.push(removed.length + added.length > 0 ? rework(removed, added) : [], [same(line)]);
			removed = [];
			added = [];
		} else if (line.sign === '+' || added.length > 0) added.push(line);
		else removed.push(line);
	}
	return [...parts, rework(removed, added)].flat();
}

function withoutSpaceChanges(removedLines: DiffLine[], addedLines: DiffLine[]): DiffLine[] {
	const removed = removedLines.filter(({sign}) => sign === '-');
	const added = addedLines.filter(({sign}) => sign === '+');
	// A line that has been cut short may differ in what is not shown.
	const squeezed = ({text, sign}: DiffLine) => (text.endsWith('…') ? sign : '') + text.replace(/\s+/g, '');
	const parts: DiffLine[][] = [];
	let newAt = 0;
	const end = {oldStart: removed.length, oldEnd: removed.length, newStart: added.length, newEnd: added.length};
	const changes = lineChanges(removed.map(squeezed), added.map(squeezed));
	for (const {oldStart, oldEnd, newStart, newEnd} of [...changes, end]) {
		const same = added.slice(newAt, newStart).map((line, at, all): DiffLine => {
			return {
				...line,
				sign: ' ',
				text: withoutReturn(line.text),
				oldNumber: removed[oldStart - all.length + at]?.oldNumber ?? 0,
			};
		});
		parts.push(same, removed.slice(oldStart, oldEnd), added.slice(newStart, newEnd));
		newAt = newEnd;
	}
	return parts.flat();
}

/** Up to `amount` more lines on each side, but none that a neighbour shows. */
function withMoreContext(
	lines: DiffLine[],
	{hunks, newLines}: ReviewFile,
	index: number,
	amount: number,
): DiffLine[] {
	const hunk = hunks[index] as ReviewHunk;
	const previous = hunks[index - 1];
	const next = hunks[index + 1];
	const endOf = (each: ReviewHunk) => each.newStart + each.newLines;
	const context = (from: number, to: number, shift: number): DiffLine[] =>
		newLines.slice(from - 1, Math.max(from, to) - 1).map((text, at) => {
			return {sign: ' ', text: shortened(withoutReturn(text)), oldNumber: from + at + shift, newNumber: from + at};
		});
	const halfway = (upper: ReviewHunk, lower: ReviewHunk) => Math.ceil((endOf(upper) + lower.newStart) / 2);
	const start = Math.max(hunk.newStart - amount, previous ? halfway(previous, hunk) : 1);
	const end = Math.min(endOf(hunk) + amount, next ? halfway(hunk, next) : newLines.length + 1);
	const shiftAfter = hunk.oldStart + hunk.oldLines - endOf(hunk);
	return [
		...context(start, hunk.newStart, hunk.oldStart - hunk.newStart),
		...lines,
		...context(endOf(hunk), end, shiftAfter),
	];
}

/** A rewritten line stands beside its counterpart, and the others fill the rows between. */
function sideBySide(removed: DiffLine[], added: DiffLine[]): DiffRow[] {
	const rows: DiffRow[] = [];
	let left = 0;
	let right = 0;
	while (left < removed.length || right < added.length) {
		const old = removed[left];
		const fresh = added[right];
		// A line with a counterpart waits until the other side has got past its lines that have none.
		const leftWaits = old?.counterpart && fresh && !fresh.counterpart;
		const rightWaits = fresh?.counterpart && old && !old.counterpart;
		rows.push([leftWaits ? undefined : old, rightWaits ? undefined : fresh]);
		if (!leftWaits) left++;
		if (!rightWaits) right++;
	}
	return rows;
}

/** Empty if all its changes are of white space that is ignored. */
export function hunkRows(file: ReviewFile, index: number, look: DiffLook): DiffRow[] {
	const own = numberedLines(file.hunks[index] as ReviewHunk);
	const changed = look.ignoresSpace ? mapChanges(own, line => line, withoutSpaceChanges) : own;
	if (changed.every(({sign}) => sign === ' ')) return [];
	linkCounterparts(changed);
	const lines = withMoreContext(changed, file, index, look.moreContext);
	const hasTwoSides = file.change !== 'create' && file.change !== 'delete';
	if (!look.isSideBySide || !hasTwoSides) return lines.map(line => [line]);
	return mapChanges<DiffRow>(lines, line => [line, line], sideBySide);
}
