/**
 * Follows each line of a file through its versions.
 * Invariant: the lines that any one version holds stand in the result in that version's order.
 */
import {type LineChange, type Lines, lineChanges} from '../../system/line-changes.js';
import {relaidPieces} from '../../system/relaid-lines.js';
import type {Place} from '../store/reviewed.js';
import {type Change, isRestoring, type Placed, type Track} from './tracks.js';

/** Whether a change is made on both sides of a comparison, on the later side alone, or on neither. */
export type Role = 'both' | 'selected' | 'neither';

/** Begins a line that stands for a whole version which is not text. */
export const NOT_TEXT = '\0';

export interface LineEvent {
	step: Change;
	line: TracedLine;
	/** `erased`: the line was gone already, and a partial undo has taken back the edit that wrote it. */
	kind: 'added' | 'removed' | 'erased';
	/** Tells it from the step's other events. */
	place: Place;
	previous: LineEvent | undefined;
	role: Role;
}

export interface TracedLine {
	text: string;
	/** Whether the first version has it. */
	isOriginal: boolean;
	isPresent: boolean;
	events: LineEvent[];
}

export interface LineHistory {
	/** Of all versions. */
	lines: TracedLine[];
	/** The events of one step at one place, oldest first. */
	changes: LineEvent[][];
}

export interface TracedStep {
	step: Change;
	lines: Lines;
	/** For an undo or redo: the earlier version that it brings back exactly, counted from 0. */
	restores?: number;
}

const newLine = (text: string): TracedLine => ({text, isOriginal: false, isPresent: false, events: []});

/** For each new line, how many of those that they replace go before it. So a part of a change can be made alone. */
function replacedCounts(replaced: Lines, texts: Lines): number[] {
	return relaidPieces(replaced, texts).flatMap(({oldStart, oldEnd, newStart, newEnd, isRelaid}) =>
		texts.slice(newStart, newEnd).map((_, at, own) => {
			const isLast = at === own.length - 1;
			return isRelaid || isLast ? oldEnd : Math.min(oldEnd, oldStart + at + 1);
		}),
	);
}

/** Puts new texts in the place of a stretch of lines. One that the stretch once had is the same line again. */
function replace(stretch: TracedLine[], texts: Lines, all: TracedLine[], present: TracedLine[]): void {
	const gone = stretch.filter(line => !line.isPresent);
	const chosen: TracedLine[] = [];
	const isNew = new Set<TracedLine>();
	let goneAt = 0;
	const goneTexts = gone.map(line => line.text);
	const end = {oldStart: gone.length, oldEnd: gone.length, newStart: 0, newEnd: 0};
	for (const {oldStart, oldEnd, newStart, newEnd} of [...lineChanges(goneTexts, texts), end]) {
		for (const line of gone.slice(goneAt, oldStart)) chosen.push(line);
		for (const line of texts.slice(newStart, newEnd).map(newLine)) {
			chosen.push(line);
			isNew.add(line);
		}
		goneAt = oldEnd;
	}
	let copied = 0;
	const copyUpTo = (limit: number) => {
		while (copied < limit) all.push(stretch[copied++] as TracedLine);
	};
	// New lines follow those that they replace, and do not part an earlier removed line from its own replacement.
	const replaced = isNew.size === chosen.length ? [...stretch.keys()].filter(at => stretch[at]?.isPresent) : [];
	const counts =
		replaced.length > 0
			? replacedCounts(
					replaced.map(at => stretch[at]?.text ?? ''),
					texts,
				)
			: [];
	for (const [at, line] of chosen.entries()) {
		copyUpTo((replaced[(counts[at] ?? 0) - 1] ?? -1) + 1);
		if (isNew.has(line)) all.push(line);
		else copyUpTo(stretch.indexOf(line, copied) + 1);
		present.push(line);
	}
	copyUpTo(stretch.length);
}

function withVersion(
	lines: TracedLine[],
	before: Lines,
	after: Lines,
	changes: LineChange[],
): {all: TracedLine[]; present: TracedLine[]} {
	const all: TracedLine[] = [];
	const present: TracedLine[] = [];
	let at = 0;
	let passed = 0;
	function copyThrough(count: number): void {
		for (; passed < count; at++) {
			const line = lines[at] as TracedLine;
			all.push(line);
			if (!line.isPresent) continue;
			present.push(line);
			passed++;
		}
	}
	for (const {oldStart, oldEnd, newStart, newEnd} of changes) {
		copyThrough(oldStart);
		const start = at;
		for (; at < lines.length && (passed < oldEnd || !lines[at]?.isPresent); at++)
			if (lines[at]?.isPresent) passed++;
		replace(lines.slice(start, at), after.slice(newStart, newEnd), all, present);
	}
	copyThrough(before.length);
	return {all: all.concat(lines.slice(at)), present};
}

function isErasedBy({within, undone, kind}: Change, {isOriginal, events: [first]}: TracedLine): boolean {
	return kind === 'undo' && !undone && !isOriginal && !!first && !!within?.includes(first.step.id);
}

/** Makes `present` the present lines, and gives the changes that this takes. */
function advance(lines: TracedLine[], present: TracedLine[], step: Change): LineEvent[][] {
	const changes: LineEvent[][] = [];
	let stretch: [TracedLine, LineEvent['kind'], number][] = [];
	function endStretch(): void {
		if (stretch.some(([, kind]) => kind !== 'erased')) {
			const events = stretch.map(([line, kind, place]): LineEvent => {
				// Marks name events by their edits, so a move's stay those of its deletion and its creation.
				const by = (kind === 'removed' && step.departure) || step;
				return {step: by, line, kind, place, previous: line.events.at(-1), role: 'both'};
			});
			for (const event of events) event.line.events.push(event);
			changes.push(events);
		}
		stretch = [];
	}
	let oldNumber = 0;
	let newNumber = 0;
	for (const line of lines) {
		const was = line.isPresent;
		const is = line === present[newNumber];
		if (was) oldNumber++;
		if (is) newNumber++;
		line.isPresent = is;
		if (was !== is) stretch.push(is ? [line, 'added', newNumber] : [line, 'removed', -oldNumber]);
		else if (is && stretch.length > 0) endStretch();
		else if (!is && isErasedBy(step, line)) stretch.push([line, 'erased', 0]);
	}
	endStretch();
	return changes;
}

export function traceLines(
	first: Lines,
	steps: Iterable<TracedStep>,
	restored: ReadonlySet<number>,
	changesOf = lineChanges,
): LineHistory {
	let lines = first.map((text): TracedLine => ({text, isOriginal: true, isPresent: true, events: []}));
	let texts = first;
	const changes: LineEvent[][] = [];
	const versions: (TracedLine[] | undefined)[] = [lines];
	for (const {step, lines: next, restores = -1} of steps) {
		const known = versions[restores];
		const {all, present} = known
			? {all: lines, present: known}
			: withVersion(lines, texts, next, changesOf(texts, next));
		for (const change of advance(all, present, step)) changes.push(change);
		versions.push(restored.has(versions.length) ? present : undefined);
		lines = all;
		texts = next;
	}
	return {lines, changes};
}

/** The parts of a change that are known to stand apart, as where a formatter has laid out one statement after another. */
export function piecesOf(change: LineEvent[]): LineEvent[][] {
	const removed = change.filter(({kind}) => kind === 'removed');
	const added = change.filter(({kind}) => kind === 'added');
	const textsOf = (events: LineEvent[]) => events.map(({line}) => line.text);
	const pieces = relaidPieces(textsOf(removed), textsOf(added)).map(({oldStart, oldEnd, newStart, newEnd}) => [
		...removed.slice(oldStart, oldEnd),
		...added.slice(newStart, newEnd),
	]);
	const numbers = new Map(pieces.flatMap((piece, number) => piece.map(event => [event, number])));
	const order = change.map(event => numbers.get(event) ?? Number.NaN);
	return order.every((number, at) => number >= (order[at - 1] ?? 0)) ? pieces : [change];
}

const placedVersionsOf = (track: Track): Placed[] => [
	{path: track[0].fromPath ?? track[0].path, state: track[0].before},
	...track.map(({path, after}) => ({path, state: after})),
];

export function traceTrack(
	track: Track,
	linesOf: (version: Placed) => Lines,
	changesOf = lineChanges,
): LineHistory {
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
	return traceLines(linesOf(versions[0] as Placed), steps(), new Set(restores), changesOf);
}

function isThere({isOriginal, events}: TracedLine, counts: (role: Role) => boolean): boolean {
	const latest = events.findLast(event => counts(event.role));
	return latest ? latest.kind === 'added' : isOriginal;
}

export const isOld = (line: TracedLine): boolean => isThere(line, role => role === 'both');
export const isNew = (line: TracedLine): boolean => isThere(line, role => role !== 'neither');
export const isChanged = (line: TracedLine): boolean => isOld(line) !== isNew(line);
