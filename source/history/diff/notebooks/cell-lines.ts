/**
 * A notebook as lines: for each cell one that opens it, and then those of its source, as bytes in Latin-1.
 * Invariant: each line starts with its cell's number, so that it never pairs with a line of another cell.
 */
import {type LineChange, type Lines, lineChanges, patienceChanges, shifted} from '../../../system/line-changes.js';
import type {Cell} from './notebook.js';

/** The lines of one cell. */
export interface CellRun {
	number: number;
	start: number;
	end: number;
}

export const cellNumberOf = (line: string): number => Number.parseInt(line, 10);
export const opensCell = (line: string): boolean => /^\d+:/.test(line);
const withoutNumber = (line: string): string => line.slice(line.search(/\D/) + 1);

/** A cell opens as it does in a script that is run by cells. */
export const shownLine = (line: string): string =>
	opensCell(line) ? `# %% [${withoutNumber(line).trim()}]\n` : withoutNumber(line);

const sourceLinesOf = ({source}: Cell): string[] =>
	source === '' ? [] : Buffer.from(source).toString('latin1').split('\n');

export const linesOfCells = (cells: ReadonlyMap<number, Cell>): string[] =>
	[...cells].flatMap(([number, cell]) => [
		`${number}:${cell.type}\n`,
		...sourceLinesOf(cell).map(line => `${number} ${line}\n`),
	]);

/** For each of those lines, its number in the file. A source that is one string has all its lines on one. */
export function numbersInFile(cells: readonly Cell[], bytes: Buffer): number[] {
	const text = new TextDecoder().decode(bytes);
	let number = 1;
	let lineEnd = text.indexOf('\n');
	function numberAt(offset: number): number {
		for (; lineEnd >= 0 && lineEnd < offset; number++) lineEnd = text.indexOf('\n', lineEnd + 1);
		return number;
	}
	return cells.flatMap(cell =>
		Array.from({length: sourceLinesOf(cell).length + 1}, (_, at) => numberAt(cell.offsets?.[at] ?? 0)),
	);
}

export function cellRunsOf(lines: Lines): CellRun[] {
	const runs: CellRun[] = [];
	for (const [at, line] of lines.entries()) {
		const last = runs.at(-1);
		if (last?.number === cellNumberOf(line) && !opensCell(line)) last.end++;
		else runs.push({number: cellNumberOf(line), start: at, end: at + 1});
	}
	return runs;
}

export function textOfRun(lines: Lines, {start, end}: CellRun): Pick<Cell, 'type' | 'source'> {
	const [type = '', ...source] = lines.slice(start, end).map(withoutNumber);
	return {type: type.trim(), source: Buffer.from(source.join('').slice(0, -1), 'latin1').toString()};
}

/** One cell on both sides, or on one alone. Its changes count from where it starts. */
export interface CellChange {
	oldStart: number;
	newStart: number;
	/** As they are shown. Empty on the side that lacks the cell. */
	oldLines: Lines;
	newLines: Lines;
	changes: LineChange[];
}

/** A cell that has moved is removed in one place and added in another. */
export function changesByCell(before: Lines, after: Lines): CellChange[] {
	const oldRuns = cellRunsOf(before);
	const newRuns = cellRunsOf(after);
	const found: CellChange[] = [];
	let oldStart = 0;
	let newStart = 0;
	function add(old: CellRun | undefined, next: CellRun | undefined): void {
		const oldLines = before.slice(oldStart, old?.end ?? oldStart).map(shownLine);
		const newLines = after.slice(newStart, next?.end ?? newStart).map(shownLine);
		const changes = lineChanges(oldLines, newLines);
		if (changes.length > 0) found.push({oldStart, newStart, oldLines, newLines, changes});
		oldStart += oldLines.length;
		newStart += newLines.length;
	}
	const numbers = (runs: CellRun[]) => runs.map(({number}) => `${number}`);
	const end = {oldStart: oldRuns.length, oldEnd: oldRuns.length, newEnd: newRuns.length};
	let oldAt = 0;
	let newAt = 0;
	for (const change of [...patienceChanges(numbers(oldRuns), numbers(newRuns)), end]) {
		while (oldAt < change.oldStart) add(oldRuns[oldAt++], newRuns[newAt++]);
		while (oldAt < change.oldEnd) add(oldRuns[oldAt++], undefined);
		while (newAt < change.newEnd) add(undefined, newRuns[newAt++]);
	}
	return found;
}

/** What `lineChanges` is for text. */
export const cellLineChanges = (before: Lines, after: Lines): LineChange[] =>
	changesByCell(before, after).flatMap(({oldStart, newStart, changes}) =>
		changes.map(change => shifted(change, oldStart, newStart)),
	);
