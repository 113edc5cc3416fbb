/**
 * Among lines that repeat, a change belongs with the nearby lines that do not: a function's name, a heading, a key.
 * Invariant: if the other side has changed those, and too few others are left to go by, the place is in doubt.
 */
import type {Lines} from '../../system/line-changes.js';
import {before, type MergeRow, nearestChange, rowsOf, type Side} from './rows.js';

/** The rows that a change replaces, and those on each side of it, nearest first. */
interface Surroundings {
	replaced: readonly MergeRow[];
	above: readonly MergeRow[];
	below: readonly MergeRow[];
}

/** A line or two may be unique by chance. This many unchanged ones identify a place. */
const ENOUGH_UNIQUE = 3;
/** Bounds the work for each change. */
const FARTHEST_ROW = 500;

const identifying = (rows: readonly MergeRow[]): number =>
	rows.filter(row => row.isUnique && row.fate === 'kept').length;
const repeats = (row: MergeRow): boolean => !row.isUnique && !row.isBlank;
const isChanged = (row: MergeRow | undefined): boolean => row !== undefined && row.fate !== 'kept';
const isReplacement = (rows: readonly MergeRow[]): boolean =>
	new Set(rows.filter(row => row.isUnique).map(row => row.fate)).size > 1;

/** For indented text: whether the line that opens some block round the change is another one now. */
function hasNewParent(surroundings: Surroundings, depth: number): boolean {
	const {replaced, above, below} = surroundings;
	const isOutside = (row: MergeRow) => !row.isBlank && row.depth < depth;
	const parent = above.find(isOutside);
	if (!parent) return false;
	const block = [...before(above, isOutside), ...replaced, ...before(below, isOutside)];
	if (identifying(block) >= ENOUGH_UNIQUE) return false;
	if (isChanged(parent)) return true;
	// A block that opens with a plain bracket is known by a line inside it, which may come after the change.
	const hasNewInside = isChanged(below.find(isOutside)) || block.some(row => row.isUnique && isChanged(row));
	return (!parent.isUnique && hasNewInside) || hasNewParent(surroundings, parent.depth);
}

/**
 * For flat text: whether the unique lines next to the change are other ones now.
 * `isRenaming`: the change only turns unique lines into other unique lines.
 */
function hasNewNeighbour(
	level: Surroundings,
	isRenaming: boolean,
	opensBlock: (row?: MergeRow) => boolean,
): boolean {
	const {replaced, above, below} = level;
	const up = nearestChange(above);
	const down = nearestChange(before(below, row => row.isBlank));
	const touching = [...above.slice(0, 1), ...replaced, ...below.slice(0, 1)];
	const followsName = above.length === 0 || identifying(above.slice(0, 1)) > 0;
	function matters({between, changed}: typeof up): boolean {
		// Two names that stand well apart can change each on its own.
		const isOtherName = isReplacement(changed) && !changed.some(repeats) && between.filter(repeats).length >= 2;
		if (isOtherName && (isRenaming || followsName)) return false;
		return changed.length > 0 && [...touching, ...between, ...changed].some(repeats);
	}

	// A block that has come or gone whole, name first, says nothing against the name of the next.
	const isWholeBlock = !isReplacement(up.changed) && up.changed.at(-1)?.isUnique;
	if (matters(up) && identifying(up.between) < (isWholeBlock ? 1 : ENOUGH_UNIQUE)) return true;
	if (!matters(down)) return false;
	if (isReplacement(down.changed)) return identifying(down.between) < ENOUGH_UNIQUE;
	return identifying(down.between) === 0 && (down.between.length === 0 || !opensBlock(down.changed[0]));
}

/** Gives a test for a line that begins like the one which opens the file's first block of repeated lines. */
function blockOpeners(rows: readonly MergeRow[]): (row?: MergeRow) => boolean {
	const first = before(rows, repeats).findLast(row => row.isUnique);
	return row => !!row?.isUnique && row.text[0] === first?.text[0];
}

/** Whether any of one side's changes cannot be placed for certain among the other side's. */
export function hasDoubtfulPlace(base: Lines, own: Side, other: Side, rowOf: (line: string) => MergeRow): boolean {
	const {rows, places} = rowsOf(base, other, rowOf);
	const opensBlock = blockOpeners(rows);
	const ownHas = new Set(own.lines);
	const otherHas = new Set(other.lines);
	// What looks like the same removal on both sides may be a move on one.
	const hasMoved = (row: MergeRow) =>
		isChanged(row) && row.isUnique && otherHas.has(row.text) && !ownHas.has(row.text);

	return own.changes.some(({oldStart, oldEnd, newStart, newEnd}) => {
		const start = places[oldStart] ?? rows.length;
		const end = start + oldEnd - oldStart;
		const replaced = rows.slice(start, end);
		if (replaced.some(hasMoved)) return true;
		const added = own.lines.slice(newStart, newEnd).map(rowOf);
		const changed = [...replaced, ...added];
		const filled = changed.filter(row => !row.isBlank);
		const depth = filled.reduce((least, row) => Math.min(least, row.depth), filled[0]?.depth ?? 0);
		const above = rows.slice(Math.max(0, start - FARTHEST_ROW), start).reverse();
		const surroundings = {replaced, above, below: rows.slice(end, end + FARTHEST_ROW)};
		if (above.some(row => !row.isBlank && row.depth < depth)) return hasNewParent(surroundings, depth);

		// A whole block carries its own name, so its neighbours do not matter.
		const hasShape = changed.some(row => row.isBlank || row.depth > depth);
		const isLikeNeighbour = changed.at(-1)?.text === base[oldStart - 1] || changed[0]?.text === base[oldEnd];
		const comesOrGoes = replaced.length === 0 || added.length === 0;
		const isWholeBlock = changed.some(row => row.isUnique) && comesOrGoes && (hasShape || isLikeNeighbour);
		const isRenaming = !comesOrGoes && filled.every(row => row.isUnique);
		// What has changed inside a neighbour does not make it another one.
		const outline = (side: readonly MergeRow[]) => side.filter(row => row.depth <= depth || !isChanged(row));
		const level = {replaced, above: outline(above), below: outline(surroundings.below)};
		return !isWholeBlock && hasNewNeighbour(level, isRenaming, opensBlock);
	});
}
