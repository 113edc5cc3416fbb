/** One file without a selection's changes and with them, and which edits each difference comes from. */
import {hash} from 'node:crypto';
import type {DiffHunk, FileDiff} from '../../model/diffs.js';
import type {FileTransition} from '../../model/undo.js';
import type {Lines} from '../../system/line-changes.js';
import {fileDiff, type Load, textLines} from '../diff/file-diff.js';
import {ABSENT, isPlainFile, isUnstored, modeOf, type State, stateOf, withMode} from '../state.js';
import {
	isNew,
	isOld,
	type LineEvent,
	type LineHistory,
	NOT_TEXT,
	type TracedLine,
	traceLines,
} from './line-history.js';
import {assignRoles} from './roles.js';
import type {SelectedFiles} from './selected-files.js';
import {type Change, isRestoring, lastStep, type Placed, type Track, transitionBetween} from './tracks.js';

export interface TracedHunk extends DiffHunk {
	key: string;
	/** Of all versions, from the end of the hunk before to its own. */
	traced: TracedLine[];
}

export interface Comparison {
	track: Track;
	step: FileTransition;
	diff: FileDiff;
	key: string;
	hunks: TracedHunk[];
	/** The content of all versions. */
	lines: TracedLine[];
	/** The file's mode and name, traced like a line. It has none while it does not exist. */
	identities: TracedLine[];
	/** Also gives the two sides, which may never have been on disk. */
	load: Load;
	isKept(event: LineEvent): boolean;
}

const placedVersionsOf = (track: Track): Placed[] => [
	{path: track[0].fromPath ?? track[0].path, state: track[0].before},
	...track.map(({path, after}) => ({path, state: after})),
];

function trace(track: Track, linesOf: (version: Placed) => Lines): LineHistory {
	const versions = placedVersionsOf(track);
	const restores = track.map((step, at) =>
		isRestoring(step)
			? versions.slice(0, at).findLastIndex(({state, path}) => state === step.after && path === step.path)
			: -1,
	);
	// One version at a time, since a large file may have hundreds.
	function* steps() {
		for (const [at, step] of track.entries())
			yield {step, lines: linesOf({path: step.path, state: step.after}), restores: restores[at]};
	}
	return traceLines(linesOf(versions[0] as Placed), steps(), new Set(restores));
}

function traceIdentity(track: Track): LineHistory {
	const history = trace(track, ({path, state}) => (state === ABSENT ? [] : [`${modeOf(state)}:${path}`]));
	for (const event of history.changes.flat()) event.place = event.step.half ?? 0;
	return history;
}

/** A version that is not text is one line, which names it and which no text can equal. */
const traceContent = (track: Track, load: Load): LineHistory =>
	trace(
		track,
		({state}) => textLines(state, load) ?? [NOT_TEXT + (isUnstored(state) ? state : withMode(state, 0))],
	);

/** A line that ended its version may have others after it on a side that is made up of several. */
export const textsOf = (lines: readonly TracedLine[]): string[] =>
	lines.map(({text}, at) => (at === lines.length - 1 || text.endsWith('\n') ? text : `${text}\n`));

export const bytesOfLines = (lines: Lines): Buffer => Buffer.from(lines.join(''), 'latin1');

const digest = (...parts: unknown[]): string => hash('sha1', JSON.stringify(parts), 'base64url');

function tracedHunks(hunks: DiffHunk[], lines: TracedLine[]): TracedHunk[] {
	const keys = hunks.map(hunk => digest(hunk.lines));
	const twins = new Map<string, number>();
	for (const key of keys) twins.set(key, (twins.get(key) ?? 0) + 1);
	let at = 0;
	let oldPassed = 0;
	let newPassed = 0;
	return hunks.map((hunk, index) => {
		const start = at;
		const isLast = index === hunks.length - 1;
		const oldEnd = hunk.oldStart + hunk.oldLines - 1;
		const newEnd = hunk.newStart + hunk.newLines - 1;
		for (; at < lines.length && (isLast || oldPassed < oldEnd || newPassed < newEnd); at++) {
			if (isOld(lines[at] as TracedLine)) oldPassed++;
			if (isNew(lines[at] as TracedLine)) newPassed++;
		}
		const text = keys[index] as string;
		// Hunks that read the same can only be told apart by their places.
		const key = twins.get(text) === 1 ? text : digest(text, hunk.newStart, keys);
		return {...hunk, key, traced: lines.slice(start, at)};
	});
}

/** Undefined if the selection leaves the file as it would be without it. */
export function compare(files: SelectedFiles, track: Track, loadStored: Load): Comparison | undefined {
	const {selection, isSelected, kept} = files;
	const isKept = ({step, place}: LineEvent): boolean => {
		const places = kept.get(step.id);
		return places === 'all' || !!places?.has(place) || !!(step.half && places?.has(step.half));
	};
	const rules = {selection, track, isSelected, isKept};
	const identity = traceIdentity(track);
	assignRoles(identity.changes, {...rules, isCreated: false});
	const content = traceContent(track, loadStored);
	const makesText = ({line, kind, step}: LineEvent) =>
		kind === 'removed' && line.text.startsWith(NOT_TEXT) && isSelected(step);
	const isCreated = !identity.lines.some(isOld) || content.changes.some(change => change.some(makesText));
	assignRoles(content.changes, {...rules, isCreated});
	const isOwn = ({role, step}: LineEvent) => role === 'selected' && (isSelected(step) || step.id === 0);
	if (![...identity.changes, ...content.changes].some(change => change.some(isOwn))) return undefined;

	const made = new Map<State, Buffer>();
	function sideWith(holds: (line: TracedLine) => boolean): Placed {
		const [, mode, path] = /^(\w+):(.*)/s.exec(identity.lines.findLast(holds)?.text ?? '') ?? [];
		if (path === undefined) return {path: lastStep(track).path, state: ABSENT};
		const lines = content.lines.filter(holds);
		const named = lines.findLast(({text}) => text.startsWith(NOT_TEXT))?.text.slice(NOT_TEXT.length);
		if (named) return {path, state: isUnstored(named) ? named : withMode(named, Number(mode))};
		const bytes = bytesOfLines(textsOf(lines));
		const state = stateOf(Number(mode), bytes);
		made.set(state, bytes);
		return {path, state};
	}
	const step = transitionBetween(sideWith(isOld), sideWith(isNew));
	if (!step) return undefined;
	const load: Load = state => made.get(state) ?? loadStored(state);
	const diff = fileDiff(step, load);
	return {
		...{track, step, diff, load, isKept, key: digest(step)},
		hunks: tracedHunks(diff.hunks, content.lines),
		lines: content.lines,
		identities: identity.lines,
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
