/** A hunk's lines with their numbers on both sides, and with the lines that they rewrite. */
import type {DiffHunk} from '../../model/diffs.js';
import {counterparts, shownTexts} from './changed-words.js';

export interface DiffLine {
	/** A backslash for the note that a file's last line has no end. */
	sign: string;
	text: string;
	/** Among the hunk's own lines. Left out for further context. */
	index?: number;
	oldNumber: number;
	newNumber: number;
	/** The line that this one rewrites, or is rewritten as. */
	counterpart?: DiffLine;
}

export function numberedLines({lines, oldStart, newStart}: DiffHunk): DiffLine[] {
	let oldNumber = oldStart;
	let newNumber = newStart;
	return shownTexts(lines).map((text, at) => {
		const sign = lines[at]?.[0] ?? ' ';
		const line = {sign, text, index: at, oldNumber, newNumber};
		if (sign === ' ' || sign === '-') oldNumber++;
		if (sign === ' ' || sign === '+') newNumber++;
		return line;
	});
}

export function linkCounterparts(lines: readonly DiffLine[]): void {
	for (const [at, other] of counterparts(lines.map(({sign, text}) => sign + text)))
		(lines[at] as DiffLine).counterpart = lines[other];
}
