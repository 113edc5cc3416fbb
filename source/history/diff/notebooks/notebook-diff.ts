/** Two versions of a notebook, compared cell by cell. Hunks hold source lines, and notes name all else that differs. */
import type {DiffHunk, FileDiff} from '../../../model/diffs.js';
import {addTo} from '../../../system/collections.js';
import {type Lines, totalsOf} from '../../../system/line-changes.js';
import {someOf} from '../../../system/words.js';
import {headingFinder} from '../headings.js';
import {asUtf8, hunksOf, linesWithout} from '../hunks.js';
import {
	type CellChange,
	cellNumberOf,
	cellRunsOf,
	changesByCell,
	linesOfCells,
	shownLine,
	textOfRun,
} from './cell-lines.js';
import {isSameJson, type JsonText} from './json-text.js';
import {cellNumbering} from './match-cells.js';
import {type Cell, type Notebook, withText, writeNotebook} from './notebook.js';

interface NumberedSide {
	notebook: Notebook | undefined;
	cells: Map<number, Cell>;
	lines: string[];
}

/** A side has no notebook if it has no file. */
export interface NotebookSides {
	old: NumberedSide;
	next: NumberedSide;
}

export function notebookSides(before: Notebook | undefined, after: Notebook | undefined): NotebookSides {
	const numbered = cellNumbering();
	function sideOf(notebook: Notebook | undefined): NumberedSide {
		const cells = numbered(notebook?.cells ?? []);
		return {notebook, cells, lines: linesOfCells(cells)};
	}
	return {old: sideOf(before), next: sideOf(after)};
}

/** Gives each cell's place in its notebook, from 1. */
const placesOf = ({cells}: NumberedSide) => new Map(Array.from(cells.keys(), (number, at) => [number, at + 1]));

function cellHunks({old, next}: NotebookSides, cellChanges: readonly CellChange[]): DiffHunk[] {
	const oldPlaces = placesOf(old);
	const newPlaces = placesOf(next);
	return cellChanges.flatMap(({oldStart, newStart, oldLines, newLines, changes}) => {
		const isThere = newLines.length > 0;
		const number = cellNumberOf((isThere ? next.lines[newStart] : old.lines[oldStart]) as string);
		const [oldPlace, newPlace] = [oldPlaces, newPlaces].map(places => places.get(number));
		let name = `cell ${newPlace}`;
		if (!isThere) name = newPlace ? `cell ${oldPlace}, moved to ${newPlace}` : `cell ${oldPlace}, deleted`;
		else if (oldLines.length === 0) name += oldPlace ? `, moved from ${oldPlace}` : ', added';
		// The line that opens a cell would pass for a heading of Markdown.
		const sourceOf = (lines: Lines) => lines.map((line, at) => (at === 0 ? '\n' : line));
		const fileName = next.cells.get(number)?.type === 'markdown' ? '.md' : '';
		const within = headingFinder(fileName, sourceOf(oldLines), sourceOf(newLines));
		const hunks = hunksOf(changes, oldLines, newLines, {
			decode: asUtf8,
			headingOf: change => [name, within(change)].filter(Boolean).join(': '),
		});
		return hunks.map(hunk => ({...hunk, oldStart: hunk.oldStart + oldStart, newStart: hunk.newStart + newStart}));
	});
}

/** A file that comes or goes has one hunk, which stands for it. */
function wholeHunks({old, next}: NotebookSides): DiffHunk[] {
	const all = {oldStart: 0, oldEnd: old.lines.length, newStart: 0, newEnd: next.lines.length};
	if (all.oldEnd + all.newEnd === 0) return [];
	return hunksOf([all], old.lines.map(shownLine), next.lines.map(shownLine), {decode: asUtf8});
}

const CELL_PARTS = new Map([
	['outputs', 'outputs'],
	['execution_count', 'execution count'],
	['attachments', 'attachments'],
]);
export const SHOWN_MEMBERS = ['cells', 'cell_type', 'source', 'id'];

const unlessEmpty = (json: JsonText | undefined) =>
	/^(null|\[\s*]|{\s*})$/.test(json?.text ?? '') ? undefined : json;

function changedMembers(old: Pick<Cell, 'members'> | undefined, next: Pick<Cell, 'members'>): string[] {
	const names = new Set([...(old?.members.keys() ?? []), ...next.members.keys()]);
	const differs = (name: string) =>
		!isSameJson(unlessEmpty(old?.members.get(name)), unlessEmpty(next.members.get(name)));
	return [...names].filter(name => !SHOWN_MEMBERS.includes(name) && differs(name));
}

function notesOn({old, next}: NotebookSides): string[] {
	const places = new Map<string, string[]>();
	for (const [at, [number, cell]] of [...next.cells].entries()) {
		const parts = changedMembers(old.cells.get(number), cell).map(name => CELL_PARTS.get(name) ?? 'metadata');
		for (const part of new Set(parts)) addTo(places, part, `${at + 1}`);
	}
	const notes = Array.from(places, ([part, cells]) => {
		return `${part} changed in ${cells.length === 1 ? 'cell' : 'cells'} ${someOf(cells, 10)}`;
	});
	const hasOwnChange = old.notebook && next.notebook && changedMembers(old.notebook, next.notebook).length > 0;
	return hasOwnChange ? [...notes, "the notebook's metadata changed"] : notes;
}

export function notebookDiff(sides: NotebookSides): Pick<FileDiff, 'hunks' | 'notes' | 'lines'> {
	const cellChanges = changesByCell(sides.old.lines, sides.next.lines);
	const hunks = sides.old.notebook && sides.next.notebook ? cellHunks(sides, cellChanges) : wholeHunks(sides);
	return {hunks, notes: notesOn(sides), lines: totalsOf(cellChanges.flatMap(({changes}) => changes))};
}

/** The chosen hunks, and the other half of each moved cell: without that, the cell would be there twice or not at all. */
export function withWholeMoves<Hunk extends DiffHunk>(
	{old, next}: NotebookSides,
	all: Hunk[],
	chosen: Hunk[],
): Hunk[] {
	const cellOf = ({oldStart, newStart, newLines}: Hunk) =>
		cellNumberOf((newLines > 0 ? next.lines[newStart - 1] : old.lines[oldStart - 1]) as string);
	const halves = new Set(chosen.filter(hunk => hunk.oldLines === 0 || hunk.newLines === 0).map(cellOf));
	return all.filter(hunk => chosen.includes(hunk) || halves.has(cellOf(hunk)));
}

/** The later side with these hunks as they are on the earlier one. Both sides exist. */
export function notebookWithout({old, next}: NotebookSides, hunks: readonly DiffHunk[]): Buffer {
	const lines = linesWithout(hunks, old.lines, next.lines);
	const cells = cellRunsOf(lines).map(run => {
		const earlier = old.cells.get(run.number);
		const text = textOfRun(lines, run);
		const cell = (next.cells.get(run.number) ?? earlier) as Cell;
		return withText(cell, text, earlier?.source === text.source ? earlier : cell);
	});
	return writeNotebook({...(next.notebook as Notebook), cells});
}
