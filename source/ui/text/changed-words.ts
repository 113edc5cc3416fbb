/** Finds, in a hunk's lines, which added line rewrites which removed one, and in which words they differ. */
import {diffWordsWithSpace} from 'diff';
import {commonEnds} from '../../system/common-ends.js';
import type {Color, Line, Span, Tint} from './line.js';

const LONGEST_LINE = 2000;
const LONGEST_COMPARED_LINE = 400;
const PAIRING_REACH = 6;

export const SIGN_COLORS: Record<string, Color> = {'+': 'green', '-': 'red'};

const SIGN_TINTS: Record<string, [line: Tint, word: Tint]> = {
	'+': ['added', 'added-word'],
	'-': ['removed', 'removed-word'],
};

/** One row of a changed line, on its background. */
export function tinted(row: Line, sign: string): Line {
	const [tint] = SIGN_TINTS[sign] ?? [];
	return tint ? [...row.map(span => ({...span, tint: span.tint ?? tint})), {text: '', tint}] : row;
}

export const shortened = (text: string): string =>
	text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;

/** The lines without their signs. A carriage return is worth showing only where line endings differ. */
export function shownTexts(lines: readonly string[]): string[] {
	// A backslash begins the note that the line before has no ending.
	const hasNoEnding = (at: number) => lines[at]?.[0] === '\\' || lines[at + 1]?.[0] === '\\';
	const isAllCrlf = lines.every((line, at) => line.endsWith('\r') || hasNoEnding(at));
	return lines.map(line => shortened((isAllCrlf ? line.replace(/\r$/, '') : line).slice(1)));
}

/** The line's text, with the words that its counterpart lacks picked out. */
export function changedWords(sign: string, text: string, counterpart: string | undefined): Span[] {
	const whole = [{text, color: SIGN_COLORS[sign]}];
	if (counterpart === undefined || Math.max(text.length, counterpart.length) > LONGEST_COMPARED_LINE) return whole;
	const isRemoved = sign === '-';
	const before = isRemoved ? text : counterpart;
	const after = isRemoved ? counterpart : text;
	const parts = diffWordsWithSpace(before, after, {maxEditLength: 60}) ?? [];
	const shared = parts.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.trim().length), 0);
	const isMostlyDifferent = shared * 3 < Math.min(before.trim().length, after.trim().length);
	if (isMostlyDifferent || parts.length === 0) return whole;
	return parts
		.filter(part => (isRemoved ? !part.added : !part.removed))
		.map(({value: text, added, removed}) => {
			return {text, color: SIGN_COLORS[sign], tint: added || removed ? SIGN_TINTS[sign]?.[1] : undefined};
		});
}

/** How many characters two lines share at their two ends, indentation aside. */
function likeness(first: string, second: string): number {
	const {head, tail} = commonEnds(first.slice(1).trim(), second.slice(1).trim());
	return head + tail;
}

/** Pairs each removed line, in order, with the most alike of the next few added ones in its block. */
export function counterparts(lines: readonly string[]): Map<number, number> {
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
