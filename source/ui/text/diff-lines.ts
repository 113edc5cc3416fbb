/** Draws diff hunks, with the changed words of each rewritten line picked out. */
import type {DiffHunk, FileDiff} from '../../model/diffs.js';
import {changedWords, SIGN_COLORS, tinted} from './changed-words.js';
import {dim, type Line, plain} from './line.js';
import {linkCounterparts, numberedLines} from './numbered-lines.js';
import {wrap, wrapText} from './wrap.js';

const MOST_LINES = 2000;

function hunkLines(hunk: DiffHunk, most: number, width: number, numberWidth: number): Line[] {
	const lines = numberedLines({...hunk, lines: hunk.lines.slice(0, most)});
	linkCounterparts(lines);
	const margin = [plain(' '.repeat(numberWidth + 1))];
	return lines.flatMap(({sign, text, oldNumber, newNumber, counterpart}) => {
		if (sign === '\\') return wrap([dim(text.trim())], width, {first: margin});
		const gutter = numberWidth === 0 ? '' : `${sign === '-' ? oldNumber : newNumber} `.padStart(numberWidth);
		const first = [dim(gutter), {text: sign, color: SIGN_COLORS[sign]}];
		return wrap(changedWords(sign, text, counterpart?.text), width, {first, rest: margin}).map(row =>
			tinted(row, sign),
		);
	});
}

export function diffLines(hunks: readonly DiffHunk[], width: number, {numbered = true} = {}): Line[] {
	const last = hunks.at(-1);
	const highest = last ? Math.max(last.oldStart + last.oldLines, last.newStart + last.newLines) : 0;
	const numberWidth = numbered ? String(highest).length + 1 : 0;
	const rows: Line[][] = [];
	let room = MOST_LINES;
	for (const hunk of hunks) {
		if (room > 0 && hunk !== hunks[0]) rows.push([[dim('…'.padStart(numberWidth - 1))]]);
		if (room > 0) rows.push(hunkLines(hunk, room, width, numberWidth));
		room -= hunk.lines.length;
	}
	if (room < 0) rows.push([[dim(`… and ${-room} more lines`)]]);
	return rows.flat();
}

export const fileDiffLines = ({notes, hunks}: FileDiff, width: number): Line[] => [
	...notes.flatMap(note => wrapText(note, width, {color: 'yellow'})),
	...diffLines(hunks, width),
];

/** Where an editor should open, in the new text. */
export function firstChangedLine({newStart, lines}: DiffHunk): number {
	const context = lines.findIndex(line => !line.startsWith(' '));
	return Math.max(1, newStart + Math.max(0, context));
}
