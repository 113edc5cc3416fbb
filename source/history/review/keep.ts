/** Marks what the person has reviewed. Invariant: only what they were shown is marked. */

import type {Part} from '../../model/review.js';
import type {Refusal} from '../../model/undo.js';
import {groupBy} from '../../system/collections.js';
import type {Load} from '../diff/file-diff.js';
import {addKept, type KeptLines} from '../store/reviewed.js';
import {inseparableLines, stalePart} from '../undo/refusals.js';
import {type Comparison, compare, eventsOf, type TracedHunk} from './comparison.js';
import {isChanged, isNew, isOld, type LineEvent, type TracedLine} from './line-history.js';
import type {SelectedFiles} from './selected-files.js';
import type {Change} from './tracks.js';

/** Without `hunks`, it is the whole file. */
export interface ChosenPart {
	comparison: Comparison;
	hunks?: TracedHunk[];
	/** Narrows the hunks to these lines. */
	lines?: Set<TracedLine>;
}

/** The changed lines behind some rows of a hunk. Among equal lines, the diff may show another than the one that changed. */
function linesBehind({lines}: Comparison, hunk: TracedHunk, rows: readonly number[]): TracedLine[] {
	const found = new Set<TracedLine>();
	for (const [sign, isOnSide, start] of [
		['-', isOld, hunk.oldStart],
		['+', isNew, hunk.newStart],
	] as const) {
		const side = lines.filter(isOnSide);
		const shown = [...hunk.lines.keys()].filter(row => [' ', sign].includes(hunk.lines[row]?.[0] ?? ''));
		const placed = shown.map((row, at) => [row, side[start - 1 + at]] as const);
		const changed = new Map(placed.filter(([row]) => hunk.lines[row]?.[0] === sign));
		const taken = new Set(changed.values());
		for (const line of rows.map(row => changed.get(row))) {
			const isTwin = (other: TracedLine) =>
				other.text === line?.text && isOnSide(other) && isChanged(other) && !taken.has(other) && !found.has(other);
			const behind = line && (isChanged(line) ? line : hunk.traced.find(isTwin));
			if (behind) found.add(behind);
		}
	}
	return [...found];
}

function linesOfParts(comparison: Comparison, hunks: TracedHunk[], parts: Part[]): Set<TracedLine> {
	const linesIn = (hunk: TracedHunk, {lines}: Part) =>
		lines ? linesBehind(comparison, hunk, lines) : hunk.traced.filter(isChanged);
	return new Set(
		hunks.flatMap(hunk => parts.filter(({key}) => key === hunk.key).flatMap(part => linesIn(hunk, part))),
	);
}

/** Finds the parts again in the files as they are now. Refuses if one is no longer there as it was. */
export function findParts(files: SelectedFiles, parts: readonly Part[], load: Load): ChosenPart[] | Refusal {
	const chosen: ChosenPart[] = [];
	for (const [path, own] of groupBy(parts, part => part.path)) {
		const track = files.tracks.get(path);
		const comparison = track && compare(files, track, load);
		if (!comparison) return stalePart(path);
		const keys = new Set(own.map(part => part.key));
		const hunks = comparison.hunks.filter(hunk => keys.has(hunk.key));
		const isWhole = keys.has(comparison.key);
		if (hunks.length + Number(isWhole) < keys.size) return stalePart(path);
		const lines = own.some(part => part.lines) ? linesOfParts(comparison, hunks, own) : undefined;
		const hasOwnLines = !comparison.isProjected && comparison.diff.change !== 'delete';
		if (lines && (lines.size === 0 || !hasOwnLines)) return inseparableLines(path);
		const isNarrowed = lines && hunks.some(({traced}) => traced.some(line => isChanged(line) && !lines.has(line)));
		chosen.push(isWhole ? {comparison} : {comparison, hunks, lines: isNarrowed ? lines : undefined});
	}
	return chosen;
}

/** An edit that is wholly kept need never be traced again. */
export function keepWhole(kept: KeptLines, {id, half}: Change): void {
	if (id > 0) addKept(kept, id, half ? [half] : 'all');
}

export function eventsOfPart({comparison, hunks, lines}: ChosenPart): LineEvent[] {
	const events = hunks ? hunks.flatMap(hunk => eventsOf(comparison, hunk)) : eventsOf(comparison);
	return lines ? events.filter(({line}) => lines.has(line)) : events;
}

export function keepPart(kept: KeptLines, {isSelected}: SelectedFiles, part: ChosenPart): void {
	const {comparison} = part;
	// A line of a new file cannot be kept without the file.
	const bringsFile = part.lines && comparison.diff.change === 'create';
	const ofFile = bringsFile ? eventsOf(comparison).filter(({line}) => comparison.identities.includes(line)) : [];
	const events = [...eventsOfPart(part), ...ofFile];
	for (const {step, place} of events) if (step.id > 0) addKept(kept, step.id, [place]);
	const isMarked = new Set(events);
	const open = eventsOf(comparison).filter(event => !isMarked.has(event) && !comparison.isKept(event));
	const unfinished = new Set(open.map(event => event.step));
	for (const step of comparison.track) if (isSelected(step) && !unfinished.has(step)) keepWhole(kept, step);
}
