/**
 * Follows the source lines of a notebook's cells through its versions, and makes a notebook of each side.
 * Invariant: a side that holds just what a stored version does is that version, to the byte.
 */
import {addTo, groupBy, memoized} from '../../system/collections.js';
import type {Load} from '../diff/file-diff.js';
import {
	type CellRun,
	cellLineChanges,
	cellNumberOf,
	cellRunsOf,
	linesOfCells,
	numbersInFile,
	opensCell,
	textOfRun,
} from '../diff/notebooks/cell-lines.js';
import {cellNumbering} from '../diff/notebooks/match-cells.js';
import {
	type Cell,
	hasSameText,
	type Notebook,
	readNotebook,
	withText,
	writeNotebook,
} from '../diff/notebooks/notebook.js';
import {ABSENT, isPlainFile, type State} from '../state.js';
import {CellDetails, hasSameDetails} from './cell-details.js';
import {isNew, isOld, type LineHistory, type Role, type TracedLine, traceTrack} from './line-history.js';
import {assignRoles, type RoleRules} from './roles.js';
import {type Change, isRestoring, lastStep} from './tracks.js';

export interface CellHistory extends LineHistory {
	/** One for each selected edit that has changed what the lines do not show. */
	unshown: TracedLine[];
	old: Buffer;
	next: Buffer;
	/** For each line of the later side, the line of the present file that holds it, or 0. */
	numbersNow: number[];
}

interface Version {
	lines: string[];
	numbers: number[];
}

function detailsRole(step: Change, {selection, track, isSelected, isCreated}: RoleRules): Role {
	const isRange = selection.kind === 'range';
	const own = isRange && step.id === 0 ? (track[track.indexOf(step) + 1] as Change) : step;
	const takesBackSelected = !isRange && track.some(each => step.within?.includes(each.id) && isSelected(each));
	if (isSelected(own) || takesBackSelected) return 'selected';
	return isRange || (isCreated && selection.kind === 'edits') ? 'neither' : 'both';
}

/** Undefined if one of them is not a notebook. Only lines are held, since outputs can be large. */
function readVersions(rules: RoleRules, load: Load) {
	const {track, selection} = rules;
	const versions = new Map<State, Version>([[ABSENT, {lines: [], numbers: []}]]);
	const details = new CellDetails();
	const withDetails = new Set<Change>();
	const numbered = cellNumbering();
	for (const step of [undefined, ...track]) {
		const state = step?.after ?? track[0].before;
		if (state === ABSENT) continue;
		const bytes = isPlainFile(state) ? load(state) : undefined;
		const notebook = bytes && readNotebook(bytes);
		if (!notebook) return undefined;
		const cells = numbered(notebook.cells, versions.get(state)?.numbers);
		versions.set(state, {lines: linesOfCells(cells), numbers: [...cells.keys()]});
		const restores = !!step && isRestoring(step) && selection.kind !== 'range';
		const hasDetails = details.add(state, notebook, cells, step ? detailsRole(step, rules) : 'both', restores);
		if (step && hasDetails) withDetails.add(step);
	}
	return {versions, details, withDetails};
}

/** A line that is gone may have been left behind a cell that came later. Each goes back to its own. */
function sortedByCell(lines: readonly TracedLine[]): TracedLine[] {
	const openers = new Map<number, TracedLine>();
	const groups = new Map<TracedLine, TracedLine[]>();
	for (const line of lines) {
		if (opensCell(line.text)) openers.set(cellNumberOf(line.text), line);
		addTo(groups, openers.get(cellNumberOf(line.text)) ?? line, line);
	}
	return [...groups.values()].flat();
}

/** What someone else adds to a cell that the selection has made builds on it, as in a file that it has made. */
function followNewCells(lines: readonly TracedLine[], {selection}: RoleRules): void {
	for (const own of groupBy(lines, line => cellNumberOf(line.text)).values()) {
		if (own.some(line => opensCell(line.text) && isOld(line))) continue;
		const events = own.filter(isOld).flatMap(line => line.events.filter(({role}) => role === 'both'));
		for (const event of events) event.role = selection.kind === 'unreviewed' ? 'selected' : 'neither';
	}
}

function unshownLine(step: Change): TracedLine {
	const line: TracedLine = {text: '', isOriginal: false, isPresent: true, events: []};
	line.events.push({step, line, kind: 'added', place: 'details', previous: undefined, role: 'selected'});
	return line;
}

/** A cell is on a side twice while only one half of its move has been kept. */
function asCopy(cell: Cell): Cell {
	if (cell.id === undefined) return cell;
	const id = `${cell.id}-copy`;
	return {...cell, id, members: new Map(cell.members).set('id', {text: JSON.stringify(id)}), written: undefined};
}

/** Undefined if the file has to be compared as text. */
export function traceCells(rules: RoleRules, load: Load): CellHistory | undefined {
	const {track, isSelected} = rules;
	const read = readVersions(rules, load);
	if (!read || read.versions.size === 1) return undefined;
	const {versions, details, withDetails} = read;
	const history = traceTrack(track, ({state}) => (versions.get(state) as Version).lines, cellLineChanges);
	// A plain number names a line of the file itself.
	for (const event of history.changes.flat()) event.place = `cells:${event.place as number}`;
	const lines = sortedByCell(history.lines);
	assignRoles(history.changes, rules);
	followNewCells(lines, rules);

	const open = memoized((state: State) => {
		const bytes = load(state) as Buffer;
		const notebook = readNotebook(bytes) as Notebook;
		const {numbers} = versions.get(state) as Version;
		return {bytes, notebook, cells: new Map(notebook.cells.map((cell, at) => [numbers[at], cell]))};
	});
	function sideOf(side: 'old' | 'next'): Buffer | undefined {
		const own = lines.filter(side === 'old' ? isOld : isNew);
		const texts = own.map(line => line.text);
		const runs = cellRunsOf(texts);
		if (runs.some(({start}) => !opensCell(texts[start] as string))) return undefined;
		const model = open(details.versionWith('layout', side));
		const originals = new Map<number, CellRun>();
		for (const run of runs)
			if (!originals.has(run.number) || own[run.start]?.isPresent) originals.set(run.number, run);
		const cells = runs.map(run => {
			const text = textOfRun(texts, run);
			const saved = model.cells.get(run.number);
			const detailed = open(details.versionWith(run.number, side)).cells.get(run.number) as Cell;
			const first = side === 'old' && track[0].before !== ABSENT && open(track[0].before).cells.get(run.number);
			const base = saved && hasSameDetails(saved.members, detailed.members) ? saved : detailed;
			const cell = withText(base, text, first && hasSameText(first, text) ? first : saved);
			return originals.get(run.number) === run ? cell : asCopy(cell);
		});
		const {members} = open(details.versionWith('notebook', side)).notebook;
		const {notebook} = model;
		const hasOwnMembers = hasSameDetails(members, notebook.members);
		const hasOwnCells =
			cells.length === notebook.cells.length && cells.every((cell, at) => cell === notebook.cells[at]);
		if (hasOwnMembers && hasOwnCells) return model.bytes;
		return writeNotebook({...notebook, cells, members: hasOwnMembers ? notebook.members : members});
	}
	const old = sideOf('old');
	const next = sideOf('next');
	if (!old || !next) return undefined;

	const withLines = new Set(history.changes.flat().map(({step}) => step));
	const isUnshown = (step: Change) => withDetails.has(step) || (!withLines.has(step) && step.before !== step.after);
	const unshown = track.filter(step => isSelected(step) && isUnshown(step)).map(unshownLine);
	const present = lastStep(track).after === ABSENT ? undefined : open(lastStep(track).after);
	const inFile = present ? numbersInFile(present.notebook.cells, present.bytes) : [];
	const numbers = new Map(lines.filter(line => line.isPresent).map((line, at) => [line, inFile[at]]));
	const numbersNow = lines.filter(isNew).map(line => numbers.get(line) ?? 0);
	return {lines, changes: history.changes, unshown, old, next, numbersNow};
}
