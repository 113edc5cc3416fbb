/** Tells which cells of two versions are the same cell: by id, or where there is none by text and by place. */
import {groupBy} from '../../../system/collections.js';
import {patienceChanges} from '../../../system/line-changes.js';
import {contentPrintOf, similarityOf} from '../similarity.js';
import type {Cell} from './notebook.js';

const LEAST_SIMILARITY = 0.5;
const MOST_COMPARED = 2500;

const textOf = ({type, source}: Cell): string => `${type}\n${source}`;

/** By the cell of `after`. Cells with two different ids are the same only if their text is, as after a re-save. */
export function matchCells(before: readonly Cell[], after: readonly Cell[]): Map<Cell, Cell> {
	const origins = new Map<Cell, Cell>();
	const labels = new Map<Cell, string>();
	const unpaired = (cells: readonly Cell[]) => cells.filter(cell => !labels.has(cell));
	function pair(old: Cell | undefined, next: Cell | undefined): void {
		if (!old || !next || labels.has(old) || labels.has(next)) return;
		origins.set(next, old);
		labels.set(old, `#${origins.size}`).set(next, `#${origins.size}`);
	}
	function pairUnique(keyOf: (cell: Cell) => string | undefined): void {
		const olds = groupBy(unpaired(before), keyOf);
		for (const [key, cells] of groupBy(unpaired(after), keyOf))
			if (key !== undefined && cells.length === 1 && olds.get(key)?.length === 1)
				pair(olds.get(key)?.[0], cells[0]);
	}
	const labelOf = (cell: Cell) => labels.get(cell) ?? textOf(cell);
	const changes = () => patienceChanges(before.map(labelOf), after.map(labelOf));
	const gaps = () =>
		changes().map(({oldStart, oldEnd, newStart, newEnd}) => ({
			olds: unpaired(before.slice(oldStart, oldEnd)),
			nexts: unpaired(after.slice(newStart, newEnd)),
		}));
	const mayPair = (old: Cell, next: Cell) => old.id === undefined || next.id === undefined;

	pairUnique(cell => cell.id);
	pairUnique(textOf);
	let oldAt = 0;
	let newAt = 0;
	for (const {oldStart, oldEnd, newEnd} of [...changes(), {oldStart: before.length, oldEnd: 0, newEnd: 0}]) {
		while (oldAt < oldStart) pair(before[oldAt++], after[newAt++]);
		oldAt = oldEnd;
		newAt = newEnd;
	}
	// A cell that has both moved and changed is in no one gap.
	for (const {olds, nexts} of [...gaps(), {olds: unpaired(before), nexts: unpaired(after)}]) {
		if (olds.length * nexts.length > MOST_COMPARED) continue;
		const withPrint = (cell: Cell) => ({cell, print: contentPrintOf(Buffer.from(`${cell.source}\n`))});
		const candidates = nexts.map(withPrint);
		const scored = olds.map(withPrint).flatMap(({cell: old, print}) => {
			return candidates.map(each => ({old, next: each.cell, score: similarityOf(print, each.print)}));
		});
		for (const {old, next, score} of scored.sort((a, b) => b.score - a.score))
			if (score >= LEAST_SIMILARITY && mayPair(old, next)) pair(old, next);
	}
	for (const {olds, nexts} of gaps().filter(gap => gap.olds.length === gap.nexts.length)) {
		for (const [at, old] of olds.entries())
			if (old.type === nexts[at]?.type && mayPair(old, nexts[at])) pair(old, nexts[at]);
	}
	return origins;
}

/**
 * Gives a way to number the cells of one version after another, so that a cell keeps its number, also if it comes back.
 * `known` are the numbers of a version that has been there before.
 */
export function cellNumbering(): (cells: readonly Cell[], known?: readonly number[]) => Map<number, Cell> {
	let previous = new Map<Cell, number>();
	const everSeen = new Map<string, number>();
	const nameOf = (cell: Cell) => cell.id ?? textOf(cell);
	let count = 0;
	function previousNumbers(cells: readonly Cell[]): (number | undefined)[] {
		const origins = matchCells([...previous.keys()], cells);
		return cells.map(cell => previous.get(origins.get(cell) ?? cell));
	}
	return (cells, known) => {
		const inherited = known ?? previousNumbers(cells);
		const taken = new Set<number | undefined>(inherited);
		const numbered = new Map<number, Cell>();
		for (const [at, cell] of cells.entries()) {
			const earlier = everSeen.get(nameOf(cell));
			const number = inherited[at] ?? (earlier === undefined || taken.has(earlier) ? count++ : earlier);
			taken.add(number);
			everSeen.set(nameOf(cell), number);
			numbered.set(number, cell);
		}
		previous = new Map(Array.from(numbered, ([number, cell]) => [cell, number]));
		return numbered;
	};
}
