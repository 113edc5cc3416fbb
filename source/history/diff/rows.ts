/** The base of a merge with one side's changes worked into it, line by line, as a diff would show them. */

import {addNew} from '../../system/collections.js';
import type {LineChange, Lines} from '../../system/line-changes.js';
import {depthOf, isBlank} from './outline.js';

export interface Side {
	lines: Lines;
	changes: readonly LineChange[];
}

export interface MergeRow {
	text: string;
	depth: number;
	isBlank: boolean;
	/** No version has it twice. */
	isUnique: boolean;
	fate: 'kept' | 'removed' | 'added';
}

export function rowMaker(
	versions: readonly Lines[],
	repeatedElsewhere: Iterable<string>,
): (text: string) => MergeRow {
	const repeated = new Set(repeatedElsewhere);
	for (const lines of versions) {
		const seen = new Set<string>();
		for (const line of lines) if (!addNew(seen, line)) repeated.add(line);
	}
	return text => {
		const isUnique = !repeated.has(text) && !isBlank(text);
		return {text, depth: depthOf(text), isBlank: isBlank(text), isUnique, fate: 'kept'};
	};
}

const MOST_COMPARED = 20;
const LONGEST_COMPARED = 500;

const wordsIn = ({text}: MergeRow): string[] => text.toLowerCase().match(/[\p{L}\d_]+/gu) ?? [];

/** A line that has only gained words, or only lost some, is still the same line: a function with one more parameter. */
function isAmended(old: MergeRow, next: MergeRow): boolean {
	const isComparable = (row: MergeRow) =>
		row.isUnique && row.depth === old.depth && row.text.length <= LONGEST_COMPARED;
	if (!isComparable(old) || !isComparable(next)) return false;
	const [fewer = [], more = []] = [wordsIn(old), wordsIn(next)].sort((a, b) => a.length - b.length);
	return fewer.length > 0 && fewer.every(word => more.includes(word));
}

/** `places` has the row of each line of the base. */
export function rowsOf(
	base: Lines,
	side: Side,
	rowOf: (text: string) => MergeRow,
): {rows: MergeRow[]; places: number[]} {
	const rows: MergeRow[] = [];
	const places: number[] = [];
	function addBaseUpTo(end: number, fate: MergeRow['fate']): void {
		for (const line of base.slice(places.length, end)) {
			places.push(rows.length);
			rows.push({...rowOf(line), fate});
		}
	}
	for (const {oldStart, oldEnd, newStart, newEnd} of side.changes) {
		addBaseUpTo(oldStart, 'kept');
		addBaseUpTo(oldEnd, 'removed');
		const added = new Set(side.lines.slice(newStart, newEnd).map(rowOf));
		const isSmall = Math.max(oldEnd - oldStart, added.size) <= MOST_COMPARED;
		for (const old of isSmall ? rows.slice(rows.length - (oldEnd - oldStart)) : []) {
			const amended = [...added].find(row => isAmended(old, row));
			if (!amended) continue;
			old.fate = 'kept';
			added.delete(amended);
		}
		for (const row of added) rows.push({...row, fate: 'added'});
	}
	addBaseUpTo(base.length, 'kept');
	return {rows, places};
}

export function before(rows: readonly MergeRow[], isEnd: (row: MergeRow) => boolean): readonly MergeRow[] {
	const end = rows.findIndex(isEnd);
	return end < 0 ? rows : rows.slice(0, end);
}

/** The first stretch of changed rows that has a unique line, and the rows that lead to it. */
export function nearestChange(rows: readonly MergeRow[]): {
	between: readonly MergeRow[];
	changed: readonly MergeRow[];
} {
	const isKept = (row: MergeRow) => row.fate === 'kept';
	const leading = before(rows, row => row.isUnique && !isKept(row));
	if (leading.length === rows.length) return {between: rows, changed: []};
	const start = leading.findLastIndex(isKept) + 1;
	return {between: rows.slice(0, start), changed: before(rows.slice(start), isKept)};
}
