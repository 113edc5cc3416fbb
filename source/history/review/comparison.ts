/** One file without a selection's changes and with them, and which edits each difference comes from. */
import type {DiffHunk, FileDiff} from '../../model/diffs.js';
import {pathsOf} from '../../model/edits.js';
import type {Lines} from '../../system/line-changes.js';
import {fileDiff, type Load, type ShownTransition, textLines} from '../diff/file-diff.js';
import {shownLine} from '../diff/notebooks/cell-lines.js';
import {isNotebookPath} from '../diff/notebooks/notebook.js';
import {ABSENT, isPlainFile, isUnstored, modeOf, type State, stateOf, withMode} from '../state.js';
import type {KeptLines} from '../store/reviewed.js';
import {traceCells} from './cell-history.js';
import {digest, hunkKeys} from './hunk-keys.js';
import {
	isChanged,
	isNew,
	isOld,
	type LineEvent,
	type LineHistory,
	NOT_TEXT,
	type TracedLine,
	traceTrack,
} from './line-history.js';
import {assignRoles, type RoleRules} from './roles.js';
import type {SelectedFiles} from './selected-files.js';
import {type Change, lastStep, type Placed, type Track, transitionBetween} from './tracks.js';

export interface TracedHunk extends DiffHunk {
	key: string;
	/** Of all versions, from the end of the hunk before to its own. */
	traced: TracedLine[];
}

export interface Comparison {
	track: Track;
	step: ShownTransition;
	diff: FileDiff;
	key: string;
	hunks: TracedHunk[];
	/** The content of all versions. */
	lines: TracedLine[];
	/** The lines are those of a notebook's cells, and not the file's own bytes. `load` gives the sides as real files. */
	isProjected: boolean;
	/** If it is: the later side's lines as they are shown, and the line of the present file that holds each, or 0. */
	projection?: {newLines: string[]; numbersNow: number[]};
	/**
	 * The file's mode and name, traced like a line. It has none while it does not exist.
	 * A notebook has one more for each edit that changed what its cells' lines do not show.
	 */
	identities: TracedLine[];
	/** Also gives the two sides, which may never have been on disk. */
	load: Load;
	isKept(event: LineEvent): boolean;
}

export function traceIdentity(track: Track): LineHistory {
	const history = traceTrack(track, ({path, state}) => (state === ABSENT ? [] : [`${modeOf(state)}:${path}`]));
	for (const event of history.changes.flat()) event.place = event.step.half ?? 0;
	return history;
}

/** One line that names a version, and which no text can equal. */
export const wholeLineOf = (state: State): string => NOT_TEXT + (isUnstored(state) ? state : withMode(state, 0));

export const contentLinesOf = (state: State, load: Load): Lines => textLines(state, load) ?? [wholeLineOf(state)];

export const isKeptIn =
	(kept: KeptLines) =>
	({step, place}: LineEvent): boolean => {
		const places = kept.get(step.id);
		return places === 'all' || !!places?.has(place) || !!(step.half && places?.has(step.half));
	};

/** A line that ended its version may have others after it on a side that is made up of several. */
export const textsOf = (lines: readonly TracedLine[]): string[] =>
	lines.map(({text}, at) => (at === lines.length - 1 || text.endsWith('\n') ? text : `${text}\n`));

export const bytesOfLines = (lines: Lines): Buffer => Buffer.from(lines.join(''), 'latin1');

/** A line that one side alone has goes by its number there, since hunks of a notebook may have nothing between them. */
function linesByHunk(hunks: readonly DiffHunk[], lines: readonly TracedLine[]): TracedLine[][] {
	const traced = hunks.map((): TracedLine[] => []);
	const old = {passed: 0, hunk: 0, ends: hunks.map(hunk => hunk.oldStart + hunk.oldLines - 1)};
	const next = {passed: 0, hunk: 0, ends: hunks.map(hunk => hunk.newStart + hunk.newLines - 1)};
	for (const line of lines) {
		for (const side of [old, next])
			while (side.hunk < hunks.length - 1 && side.passed >= (side.ends[side.hunk] as number)) side.hunk++;
		const wasThere = isOld(line);
		const isThere = isNew(line);
		const own = wasThere ? old : next;
		traced[wasThere === isThere ? Math.min(old.hunk, next.hunk) : own.hunk]?.push(line);
		if (wasThere) old.passed++;
		if (isThere) next.passed++;
	}
	return traced;
}

function tracedHunks({hunks}: FileDiff, lines: TracedLine[]): TracedHunk[] {
	const keys = hunkKeys(hunks);
	const traced = linesByHunk(hunks, lines);
	return hunks.map((hunk, index) => ({...hunk, key: keys[index] as string, traced: traced[index] as TracedLine[]}));
}

function traceText(rules: RoleRules, load: Load): LineHistory {
	const content = traceTrack(rules.track, ({state}) => contentLinesOf(state, load));
	const makesText = ({line, kind, step}: LineEvent) =>
		kind === 'removed' && line.text.startsWith(NOT_TEXT) && rules.isSelected(step);
	const isCreated = rules.isCreated || content.changes.some(change => change.some(makesText));
	assignRoles(content.changes, {...rules, isCreated});
	return content;
}

export const mayBeNotebook = (track: Track): boolean => track.every(step => pathsOf(step).every(isNotebookPath));

/** Undefined if the selection leaves the file as it would be without it. */
export function compare(files: SelectedFiles, track: Track, loadStored: Load): Comparison | undefined {
	const {selection, isSelected, kept} = files;
	const isKept = isKeptIn(kept);
	const identity = traceIdentity(track);
	assignRoles(identity.changes, {selection, track, isSelected, isKept, isCreated: false});
	const rules = {selection, track, isSelected, isKept, isCreated: !identity.lines.some(isOld)};
	const cells = mayBeNotebook(track) ? traceCells(rules, loadStored) : undefined;
	const content = cells ?? traceText(rules, loadStored);
	const unshown = cells?.unshown ?? [];
	const isOwn = ({role, step}: LineEvent) => role === 'selected' && (isSelected(step) || step.id === 0);
	const hasOwn = [...identity.changes, ...content.changes].some(change => change.some(isOwn));
	if (!hasOwn && unshown.length === 0) return undefined;

	const made = new Map<State, Buffer>();
	function sideWith(holds: (line: TracedLine) => boolean, notebook: Buffer | undefined): Placed {
		const [, mode, path] = /^(\w+):(.*)/s.exec(identity.lines.findLast(holds)?.text ?? '') ?? [];
		if (path === undefined) return {path: lastStep(track).path, state: ABSENT};
		const lines = content.lines.filter(holds);
		const named = lines.findLast(({text}) => text.startsWith(NOT_TEXT))?.text.slice(NOT_TEXT.length);
		if (named) return {path, state: isUnstored(named) ? named : withMode(named, Number(mode))};
		const bytes = notebook ?? bytesOfLines(textsOf(lines));
		const state = stateOf(Number(mode), bytes);
		made.set(state, bytes);
		return {path, state};
	}
	const step: ShownTransition | undefined = transitionBetween(
		sideWith(isOld, cells?.old),
		sideWith(isNew, cells?.next),
	);
	if (!step) return undefined;
	if (!cells && isNotebookPath(step.path)) step.isText = true;
	const load: Load = state => made.get(state) ?? loadStored(state);
	const diff = fileDiff(step, load);
	const identities = [...identity.lines, ...unshown];
	// Once each hunk of a notebook is kept or dropped, its sides may still be saved in two ways.
	const isSettled = cells && selection.kind === 'unreviewed' && diff.hunks.length === 0;
	if (isSettled && !identities.some(isChanged)) return undefined;
	return {
		...{track, step, diff, load, isKept, identities, key: digest(step)},
		hunks: tracedHunks(diff, content.lines),
		lines: content.lines,
		isProjected: !!cells,
		projection: cells && {
			newLines: cells.lines.filter(isNew).map(({text}) => shownLine(text)),
			numbersNow: cells.numbersNow,
		},
	};
}

/** The one hunk of a file that is created, deleted or swapped with a link stands for the file. */
export const isOneHunk = ({step}: Comparison): boolean => !isPlainFile(step.before) || !isPlainFile(step.after);

/** The selected events behind a hunk, or without one behind the whole file. */
export function eventsOf(comparison: Comparison, hunk?: TracedHunk): LineEvent[] {
	const {lines, identities} = comparison;
	const traced = hunk && !isOneHunk(comparison) ? hunk.traced : [...identities, ...lines];
	return traced.flatMap(line => line.events.filter(({role, kind}) => role === 'selected' && kind !== 'erased'));
}

export const stepsOf = (events: readonly LineEvent[]): Change[] =>
	[...new Set(events.map(event => event.step))].sort((a, b) => a.id - b.id);
