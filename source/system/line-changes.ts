/**
 * Finds which lines differ between two versions: lines that occur once in each are paired first, then those between.
 * Invariant: the work is bounded. Past the bound the answer is coarser, never wrong.
 */
import {diffArrays} from 'diff';
import {commonEnds} from './common-ends.js';
import {type ChangedBlock, slideBlocks} from './slide-blocks.js';
import {uniquePairs} from './unique-pairs.js';

export type Lines = readonly string[];

/** Lines `oldStart` up to `oldEnd` became lines `newStart` up to `newEnd`, counted from 0. */
export interface LineChange {
	oldStart: number;
	oldEnd: number;
	newStart: number;
	newEnd: number;
}

/** How many moved or repeated lines a search may place. Its time grows with the square of this. */
const QUICK = 100;
const THOROUGH = 1500;

/** Each line keeps its ending, so that joining them gives the text back. */
export function splitLines(text: string, newline = '\n'): string[] {
	const lines: string[] = [];
	for (let start = 0; start < text.length; ) {
		const end = text.indexOf(newline, start) + 1 || text.length;
		lines.push(text.slice(start, end));
		start = end;
	}
	return lines;
}

export const shifted = (change: LineChange, oldBy: number, newBy = oldBy): LineChange => ({
	oldStart: change.oldStart + oldBy,
	oldEnd: change.oldEnd + oldBy,
	newStart: change.newStart + newBy,
	newEnd: change.newEnd + newBy,
});

function withoutCommonEnds(before: Lines, after: Lines): LineChange {
	const {head, tail} = commonEnds(before, after);
	return {oldStart: head, oldEnd: before.length - tail, newStart: head, newEnd: after.length - tail};
}

function search(before: Lines, after: Lines, maxEditLength: number): LineChange[] | undefined {
	const middle = withoutCommonEnds(before, after);
	const oldLines = before.slice(middle.oldStart, middle.oldEnd);
	const newLines = after.slice(middle.newStart, middle.newEnd);
	// A line that the other side lacks can match nothing. Without those, a rewrite leaves little to search.
	const sharedWith = (lines: string[], others: Set<string>) =>
		[...lines.keys()].filter(at => others.has(lines[at] ?? ''));
	const oldShared = sharedWith(oldLines, new Set(newLines));
	const newShared = sharedWith(newLines, new Set(oldLines));
	const oldTexts = oldShared.map(at => oldLines[at]);
	const newTexts = newShared.map(at => newLines[at]);
	const runs = diffArrays(oldTexts, newTexts, {maxEditLength});
	if (!runs) return undefined;

	const changes: LineChange[] = [];
	let {oldStart, newStart} = middle;
	const matchAt = (oldEnd: number, newEnd: number) => {
		if (oldEnd > oldStart || newEnd > newStart) changes.push({oldStart, oldEnd, newStart, newEnd});
		oldStart = oldEnd + 1;
		newStart = newEnd + 1;
	};
	let oldAt = 0;
	let newAt = 0;
	for (const {added, removed, count} of runs) {
		for (let line = 0; line < count; line++) {
			if (added) newAt++;
			else if (removed) oldAt++;
			else matchAt(middle.oldStart + (oldShared[oldAt++] ?? 0), middle.newStart + (newShared[newAt++] ?? 0));
		}
	}
	matchAt(middle.oldEnd, middle.newEnd);
	return changes;
}

/** A change that could stand in several places is left in any of them. */
export function patienceChanges(before: Lines, after: Lines): LineChange[] {
	const changes: LineChange[] = [];
	let oldAt = 0;
	let newAt = 0;
	let workLeft = THOROUGH ** 2;
	for (const [oldPair, newPair] of [...uniquePairs(before, after), [before.length, after.length] as const]) {
		if (oldPair > oldAt || newPair > newAt) {
			const oldLines = before.slice(oldAt, oldPair);
			const newLines = after.slice(newAt, newPair);
			const found = search(oldLines, newLines, Math.max(QUICK, Math.sqrt(Math.max(0, workLeft))));
			const inGap = found ?? [withoutCommonEnds(oldLines, newLines)];
			const {added, removed} = totalsOf(inGap);
			workLeft -= Math.min(added, removed, THOROUGH) ** 2;
			for (const change of inGap) changes.push(shifted(change, oldAt, newAt));
		}
		oldAt = oldPair + 1;
		newAt = newPair + 1;
	}
	return changes;
}

function blocksOf(changes: readonly LineChange[], side: 'old' | 'new'): ChangedBlock[] {
	const blocks: ChangedBlock[] = [];
	let changed = 0;
	for (const {oldStart, oldEnd, newStart, newEnd} of changes) {
		const [start, end] = side === 'old' ? [oldStart, oldEnd] : [newStart, newEnd];
		if (end > start) blocks.push({gap: start - changed, size: end - start});
		changed += end - start;
	}
	return blocks;
}

function changesOf(removed: readonly ChangedBlock[], added: readonly ChangedBlock[]): LineChange[] {
	const oldSizes = new Map(removed.map(({gap, size}) => [gap, size]));
	const newSizes = new Map(added.map(({gap, size}) => [gap, size]));
	const gaps = [...new Set([...oldSizes.keys(), ...newSizes.keys()])].sort((a, b) => a - b);
	let oldChanged = 0;
	let newChanged = 0;
	return gaps.map(gap => {
		const oldStart = gap + oldChanged;
		const newStart = gap + newChanged;
		oldChanged += oldSizes.get(gap) ?? 0;
		newChanged += newSizes.get(gap) ?? 0;
		return {oldStart, oldEnd: gap + oldChanged, newStart, newEnd: gap + newChanged};
	});
}

/** For all that is shown or traced: each change stands where git would put it. */
export function lineChanges(before: Lines, after: Lines): LineChange[] {
	const changes = patienceChanges(before, after);
	const added = blocksOf(changes, 'new');
	const removed = slideBlocks(before, blocksOf(changes, 'old'), added);
	return changesOf(removed, slideBlocks(after, added, removed));
}

export const totalsOf = (changes: readonly LineChange[]): {added: number; removed: number} => ({
	added: changes.reduce((sum, change) => sum + change.newEnd - change.newStart, 0),
	removed: changes.reduce((sum, change) => sum + change.oldEnd - change.oldStart, 0),
});

/** Quick enough for every edit of a large batch. Where very many lines have moved, those are not counted. */
export function countLines(before: Lines, after: Lines): {added: number; removed: number} {
	const changes = search(before, after, QUICK);
	if (changes) return totalsOf(changes);
	const unmatched = new Map<string, number>();
	for (const line of before) unmatched.set(line, (unmatched.get(line) ?? 0) + 1);
	let kept = 0;
	for (const line of after) {
		const left = unmatched.get(line) ?? 0;
		if (left > 0) kept++;
		unmatched.set(line, left - 1);
	}
	return {added: after.length - kept, removed: before.length - kept};
}
