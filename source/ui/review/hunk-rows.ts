/** The rows of one hunk, before they are drawn: with more context, without changes of white space, or paired up. */

import type {ReviewFile, ReviewHunk} from '../../model/review.js';
import {lineChanges} from '../../system/line-changes.js';
import {shortened} from '../text/changed-words.js';
import {withoutReturn} from '../text/code-colors.js';
import {type DiffLine, linkCounterparts, numberedLines} from '../text/numbered-lines.js';

/** One line, or side by side what is on the left and on the right. */
export type DiffRow = [DiffLine] | [DiffLine | undefined, DiffLine | undefined];

/** Replaces each run of changed lines by what `rework` makes of its removed and its added ones. */
function mapChanges<Row>(
	lines: readonly DiffLine[],
	same: (line: DiffLine) => Row,
	rework: (removed: DiffLine[], added: DiffLine[]) => Row[],
): Row[] {
	const parts: Row[][] = [];
	let [removed, added]: [DiffLine[], DiffLine[]] = [[], []];
	for (const line of lines) {
		if (line.sign === ' ') {
			parts.push(removed.length + added.length > 0 ? rework(removed, added) : [], [same(line)]);
			[removed, added] = [[], []];
		} else (line.sign === '+' || added.length > 0 ? added : removed).push(line);
	}
	return [...parts, rework(removed, added)].flat();
}

function withoutSpaceChanges(removedLines: DiffLine[], addedLines: DiffLine[]): DiffLine[] {
	const [removed, added] = [
		removedLines.filter(({sign}) => sign === '-'),
		addedLines.filter(({sign}) => sign === '+'),
	];
	// A line that has been cut short may differ in what is not shown.
	const squeezed = ({text, sign}: DiffLine) => (text.endsWith('…') ? sign : '') + text.replace(/\s+/g, '');
	const parts: DiffLine[][] = [];
	let newAt = 0;
	const end = {oldStart: removed.length, oldEnd: removed.length, newStart: added.length, newEnd: added.length};
	for (const {oldStart, oldEnd, newStart, newEnd} of [
		...lineChanges(removed.map(squeezed), added.map(squeezed)),
		end,
	]) {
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
	const [previous, hunk, next] = [hunks[index - 1], hunks[index] as ReviewHunk, hunks[index + 1]];
	const endOf = (each: ReviewHunk) => each.newStart + each.newLines;
	const context = (from: number, to: number, shift: number): DiffLine[] =>
		newLines.slice(from - 1, Math.max(from, to) - 1).map((text, at) => {
			return {sign: ' ', text: shortened(withoutReturn(text)), oldNumber: from + at + shift, newNumber: from + at};
		});
	const start = Math.max(hunk.newStart - amount, previous ? Math.ceil((endOf(previous) + hunk.newStart) / 2) : 1);
	const end = Math.min(
		endOf(hunk) + amount,
		next ? Math.ceil((endOf(hunk) + next.newStart) / 2) : newLines.length + 1,
	);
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
	let [left, right] = [0, 0];
	while (left < removed.length || right < added.length) {
		const [old, next] = [removed[left], added[right]];
		const isPair = !old || !next || old.counterpart === next || (!!old.counterpart && !!next.counterpart);
		rows.push([
			old && (isPair || !old.counterpart) ? removed[left++] : undefined,
			next && (isPair || !next.counterpart) ? added[right++] : undefined,
		]);
	}
	return rows;
}

/** Empty if all its changes are of white space that is ignored. */
export function hunkRows(
	file: ReviewFile,
	index: number,
	look: {moreContext: number; ignoresSpace: boolean; isSideBySide: boolean},
): DiffRow[] {
	const own = numberedLines(file.hunks[index] as ReviewHunk);
	const changed = look.ignoresSpace ? mapChanges(own, line => line, withoutSpaceChanges) : own;
	if (changed.every(({sign}) => sign === ' ')) return [];
	linkCounterparts(changed);
	const lines = withMoreContext(changed, file, index, look.moreContext);
	if (!look.isSideBySide) return lines.map(line => [line]);
	return mapChanges<DiffRow>(lines, line => [line, line], sideBySide);
}
