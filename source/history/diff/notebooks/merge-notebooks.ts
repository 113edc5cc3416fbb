/**
 * Takes one change out of a notebook that has changed again since, cell by cell.
 * Invariant: a later change stays or is a conflict, and the result is a notebook in the present one's layout.
 */
import {addTo} from '../../../system/collections.js';
import {type Conflict, type Merge, merge} from '../merge.js';
import {matchCells} from './match-cells.js';
import {differBeyondRuns, mergeMembers} from './merge-members.js';
import {type Cell, hasSameText, isSavedAsLines, type Notebook, withText, writeNotebook} from './notebook.js';

/** A version's cells in their order, each by its cell in the base, or by itself if the base lacks it. */
type ByOrigin = Map<Cell, Cell>;

function byOrigin(base: Notebook, {cells}: Notebook): ByOrigin {
	const origins = matchCells(base.cells, cells);
	return new Map(cells.map(cell => [origins.get(cell) ?? cell, cell]));
}

function mergeSource(base: string, present: string, target: string, name: string): string | Conflict {
	if (base === present || present === target) return target;
	if (base === target) return present;
	// A source has no last newline, so a line after its last would count as a change to that one.
	const asFile = (source: string) => Buffer.from(`${source}\n`);
	const merged = merge(asFile(base), asFile(present), asFile(target));
	if (merged.kind === 'merged') return merged.bytes.toString().slice(0, -1);
	return {why: `${name} has changed there since`, text: merged.text};
}

function mergeCell(base: Cell, present: Cell, target: Cell, name: string): Cell | Conflict {
	const source = mergeSource(base.source, present.source, target.source, name);
	if (typeof source !== 'string') return source;
	if (new Set([base.type, present.type, target.type]).size === 3)
		return {why: `the type of ${name} has changed again since`};
	const type = base.type === target.type ? present.type : target.type;
	// What the other type held has no place in a cell whose type has changed since.
	const isRetyped = present.type !== base.type && type !== target.type;
	const members = isRetyped ? present.members : mergeMembers(base.members, present.members, target.members);
	if (!members) return {why: `the metadata of ${name} has changed again since`};
	const cell = members === present.members ? present : {...present, members, written: undefined};
	return withText(cell, {type, source}, isSavedAsLines(base) === isSavedAsLines(present) ? target : present);
}

/** The cells of both. One that only the second order has follows the cell that it follows there. */
function interleaved(first: ByOrigin, second: ByOrigin): Cell[] {
	const followers = new Map<Cell | undefined, Cell[]>();
	let last: Cell | undefined;
	for (const origin of second.keys()) {
		if (first.has(origin)) last = origin;
		else addTo(followers, last, origin);
	}
	const after = (origin?: Cell) => followers.get(origin) ?? [];
	return [...after(), ...[...first.keys()].flatMap(origin => [origin, ...after(origin)])];
}

function mergeOrder(base: Notebook, present: ByOrigin, target: ByOrigin): Cell[] | undefined {
	const inAll = (cells: Iterable<Cell>) => [...cells].filter(cell => present.has(cell) && target.has(cell));
	const isSameOrder = (a: Iterable<Cell>, b: Iterable<Cell>) => {
		const others = inAll(b);
		return inAll(a).every((cell, at) => cell === others[at]);
	};
	if (isSameOrder(base.cells, target.keys()) || isSameOrder(present.keys(), target.keys()))
		return interleaved(present, target);
	return isSameOrder(base.cells, present.keys()) ? interleaved(target, present) : undefined;
}

export function mergeNotebooks(base: Notebook, present: Notebook, target: Notebook): Merge {
	const inPresent = byOrigin(base, present);
	const inTarget = byOrigin(base, target);
	const inBase = new Set(base.cells);
	const added = present.cells.filter(cell => inPresent.has(cell));
	const places = new Map(present.cells.map((cell, at) => [cell, at + 1]));
	const isLikeBase =
		base.cells.length === present.cells.length &&
		base.cells.every((cell, at) => inPresent.get(cell) === present.cells[at]);

	/** Cells with one text and no id are told apart by their places alone. */
	function isInDoubt(origin: Cell, now: Cell): boolean {
		const hasTwin = (cells: readonly Cell[], own: Cell) =>
			cells.some(cell => cell !== own && hasSameText(cell, origin));
		const hasId = origin.id !== undefined && origin.id === now.id;
		return !hasId && !isLikeBase && (hasTwin(base.cells, origin) || hasTwin(present.cells, now));
	}

	function broughtBack(wanted: Cell): Cell | Conflict | undefined {
		const again = added.find(cell => (wanted.id === undefined ? hasSameText(cell, wanted) : cell.id === wanted.id));
		if (!again) return wanted;
		return hasSameText(again, wanted) ? undefined : {why: `cell ${places.get(again)} has been made in its place`};
	}

	function outcomeOf(origin: Cell): Cell | Conflict | undefined {
		const now = inPresent.get(origin);
		const wanted = inTarget.get(origin);
		if (!inBase.has(origin)) return wanted ? broughtBack(wanted) : now;
		const isUntouched = !!wanted && hasSameText(origin, wanted);
		if (!now) return !wanted || isUntouched ? undefined : {why: 'a cell that it changed has been deleted since'};
		const name = `cell ${places.get(now)}`;
		if (!isUntouched && isInDoubt(origin, now)) return {why: `${name} cannot be told from one like it`};
		if (wanted) return mergeCell(origin, now, wanted, name);
		const hasChanged = !hasSameText(origin, now) || differBeyondRuns(origin.members, now.members);
		return hasChanged ? {why: `that would delete ${name}, which has changed since`} : undefined;
	}

	const order = mergeOrder(base, inPresent, inTarget);
	if (!order) return {kind: 'conflict', why: 'its cells have been moved again since'};
	const members = mergeMembers(base.members, present.members, target.members);
	if (!members) return {kind: 'conflict', why: 'its metadata has changed again since'};
	const cells: Cell[] = [];
	for (const outcome of order.map(outcomeOf)) {
		if (outcome && 'why' in outcome) return {kind: 'conflict', ...outcome};
		if (outcome) cells.push(outcome);
	}
	return {kind: 'merged', bytes: writeNotebook({...present, members, cells})};
}
