/** Finds where the code of one text is in a later one, word by word, through edits, moves and reformatting. */

import {countBefore} from '../../../system/collections.js';
import {type LineChange, lineChanges} from '../../../system/line-changes.js';
import type {LinedText, TextSpan} from '../../../system/lined-text.js';

export interface TextToken extends TextSpan {
	text: string;
}

/** A stretch of the earlier text, and where it starts in the later one. */
interface Kept extends TextSpan {
	to: number;
}

/** Fewer tokens in a row are alike by chance. */
const SHORTEST_MOVE = 4;

export const isWordToken = ({text}: TextToken): boolean => /^[\p{L}\p{N}_$]/u.test(text);

export function textTokensIn({text}: LinedText, {start, end}: TextSpan): TextToken[] {
	return Array.from(text.slice(start, end).matchAll(/[\p{L}\p{N}_$]+|\S/gu), ({0: token, index}) => ({
		// Formatters change quotes.
		text: token === '"' ? "'" : token,
		start: start + index,
		end: start + index + token.length,
	}));
}

/** Indentation is no change. */
export const changedLinesOf = (before: LinedText, after: LinedText): LineChange[] =>
	lineChanges(
		before.lines.map(line => line.trim()),
		after.lines.map(line => line.trim()),
	);

function* stretchesBetween(changes: readonly LineChange[], oldLength: number) {
	let oldStart = 0;
	let newStart = 0;
	for (const change of changes) {
		yield {oldStart, newStart, length: change.oldStart - oldStart};
		oldStart = change.oldEnd;
		newStart = change.newEnd;
	}
	yield {oldStart, newStart, length: oldLength - oldStart};
}

export class Alignment {
	readonly before: LinedText;
	readonly after: LinedText;
	readonly #kept: Kept[] = [];
	readonly #inserted: TextToken[];

	constructor(before: LinedText, after: LinedText, changes = changedLinesOf(before, after)) {
		this.before = before;
		this.after = after;
		for (const {oldStart, newStart, length} of stretchesBetween(changes, before.lines.length))
			for (let line = 0; line < length; line++) this.#keepLine(oldStart + line, newStart + line);
		const left = changes.map(({oldStart, oldEnd, newStart, newEnd}) =>
			this.#keepTokens(
				textTokensIn(before, before.spanOf(oldStart, oldEnd - 1)),
				textTokensIn(after, after.spanOf(newStart, newEnd - 1)),
				1,
			),
		);
		const removed = left.flatMap(each => each.removed);
		const inserted = left.flatMap(each => each.inserted);
		this.#inserted = this.#keepTokens(removed, inserted, SHORTEST_MOVE).inserted;
		this.#kept.sort((a, b) => a.start - b.start);
	}

	#keepLine(oldLine: number, newLine: number): void {
		const {before, after} = this;
		const start = before.startOf(oldLine) + before.indentOf(oldLine);
		const end = start + (before.lines[oldLine] ?? '').trim().length;
		if (end > start) this.#kept.push({start, end, to: after.startOf(newLine) + after.indentOf(newLine)});
	}

	/** Gives the tokens that are left over. */
	#keepTokens(old: TextToken[], now: TextToken[], shortest: number): {removed: TextToken[]; inserted: TextToken[]} {
		if (old.length === 0 || now.length === 0) return {removed: old, inserted: now};
		const changes = lineChanges(
			old.map(({text}) => text),
			now.map(({text}) => text),
		);
		const paired = new Set<TextToken>();
		for (const {oldStart, newStart, length} of stretchesBetween(changes, old.length)) {
			for (let at = 0; length >= shortest && at < length; at++) {
				const [from, to] = [old[oldStart + at], now[newStart + at]] as [TextToken, TextToken];
				this.#kept.push({start: from.start, end: from.end, to: to.start});
				paired.add(from).add(to);
			}
		}
		return {removed: old.filter(token => !paired.has(token)), inserted: now.filter(token => !paired.has(token))};
	}

	/** Where the first character that is left of a span of the earlier text now is. */
	firstKept({start, end}: TextSpan): number | undefined {
		const kept = this.#kept[countBefore(this.#kept, each => each.end > start)];
		return kept && kept.start < end ? kept.to + Math.max(0, start - kept.start) : undefined;
	}

	/** The offset just after the last character that is left of it. */
	lastKept({start, end}: TextSpan): number | undefined {
		const kept = this.#kept[countBefore(this.#kept, each => each.start >= end) - 1];
		return kept && kept.end > start ? kept.to + Math.min(end, kept.end) - kept.start : undefined;
	}

	/** The new tokens in a span of the later text. */
	insertedIn({start, end}: TextSpan): TextToken[] {
		const first = countBefore(this.#inserted, token => token.end > start);
		return this.#inserted.slice(
			first,
			countBefore(this.#inserted, token => token.start >= end),
		);
	}
}
