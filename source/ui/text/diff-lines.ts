/** Draws diff hunks, with the changed words of each rewritten line picked out. */
import {diffWordsWithSpace} from 'diff';
import {commonEnds} from '../../base/common-ends.js';
import type {DiffHunk, FileDiff} from '../../history/types.js';
import {type Color, dim, type Line, plain, type Span} from './line.js';
import {wrap, wrapText} from './wrap.js';

const MOST_LINES = 2000;
const LONGEST_LINE = 2000;
const LONGEST_COMPARED_LINE = 400;
const PAIRING_REACH = 6;
const COLORS: Record<string, Color> = {'+': 'green', '-': 'red'};

/** The line's text, with the words that its counterpart lacks in inverse. */
function changedWords(sign: string, text: string, counterpart: string | undefined): Span[] {
	const whole = [{text, color: COLORS[sign]}];
	if (counterpart === undefined || Math.max(text.length, counterpart.length) > LONGEST_COMPARED_LINE) return whole;
	const [before, after] = sign === '-' ? [text, counterpart] : [counterpart, text];
	const parts = diffWordsWithSpace(before, after, {maxEditLength: 60}) ?? [];
	const shared = parts.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.trim().length), 0);
	if (shared * 3 < Math.min(before.trim().length, after.trim().length) || parts.length === 0) return whole;
	return parts
		.filter(part => !(sign === '-' ? part.added : part.removed))
		.map(part => ({text: part.value, color: COLORS[sign], inverse: part.added || part.removed}));
}

/** How many characters two lines share at their two ends, indentation aside. */
function likeness(first: string, second: string): number {
	const {head, tail} = commonEnds(first.slice(1).trim(), second.slice(1).trim());
	return head + tail;
}

/** Pairs each removed line, in order, with the most alike of the next few added ones in its block. */
function counterparts(lines: readonly string[]): Map<number, number> {
	const pairs = new Map<number, number>();
	let next = 0;
	for (const [index, line] of lines.entries()) {
		if (line[0] !== '-') continue;
		next = Math.max(next, index);
		while (lines[next]?.[0] === '-' || lines[next]?.[0] === '\\') next++;
		let best = {partner: -1, score: 0};
		for (let partner = next; partner < next + PAIRING_REACH && lines[partner]?.[0] === '+'; partner++) {
			const score = likeness(line, lines[partner] ?? '');
			if (score > best.score) best = {partner, score};
		}
		if (best.partner < 0 || pairs.has(best.partner)) continue;
		pairs.set(index, best.partner).set(best.partner, index);
		// The last added line of a block stays put, so that the search never runs into the next block.
		if (lines[best.partner + 1]?.[0] === '+') next = best.partner + 1;
	}
	return pairs;
}

function hunkLines(hunk: DiffHunk, most: number, width: number, numberWidth: number): Line[] {
	const all = hunk.lines.slice(0, most);
	// A carriage return is worth showing only where line endings differ.
	const isAllCrlf = all.every((line, at) => line.endsWith('\r') || line[0] === '\\' || all[at + 1]?.[0] === '\\');
	const texts = all.map(line => (isAllCrlf ? line.replace(/\r$/, '') : line).slice(1));
	const pairs = counterparts(all);
	const margin = [plain(' '.repeat(numberWidth + 1))];
	let [oldNumber, newNumber] = [hunk.oldStart, hunk.newStart];
	return texts.flatMap((whole, index) => {
		const sign = all[index]?.[0] ?? ' ';
		const text = whole.length > LONGEST_LINE ? `${whole.slice(0, LONGEST_LINE)}…` : whole;
		if (sign === '\\') return wrap([dim(text.trim())], width, {first: margin});
		const number = sign === '-' ? oldNumber : newNumber;
		if (sign !== '+') oldNumber++;
		if (sign !== '-') newNumber++;
		const gutter = numberWidth === 0 ? '' : `${number} `.padStart(numberWidth);
		const first = [dim(gutter), {text: sign, color: COLORS[sign]}];
		return wrap(changedWords(sign, text, texts[pairs.get(index) ?? -1]), width, {first, rest: margin});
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
