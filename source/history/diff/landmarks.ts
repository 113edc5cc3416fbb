/**
 * Among lines that repeat, a change is placed by the lines above it that do not: a function's name, a heading, a key.
 * Invariant: if the other side has removed that landmark or put a new one between, the change's place is in doubt.
 */
import type {LineChange} from './line-changes.js';
import {depthOf, isBlank} from './outline.js';

type Lines = readonly string[];

export interface Side {
	lines: Lines;
	changes: readonly LineChange[];
}

/** A block whose first line has changed is still the same block if it keeps this many landmarks. */
const LANDMARKS_OF_A_BLOCK = 2;

/** Gives a test for lines that no version has twice. */
export function landmarksIn(versions: readonly Lines[]): (line: string) => boolean {
	const repeated = new Set<string>();
	for (const lines of versions) {
		const seen = new Set<string>();
		for (const line of lines) (seen.has(line) ? repeated : seen).add(line);
	}
	return line => !repeated.has(line) && !isBlank(line);
}

const leastDepth = (lines: Lines): number =>
	lines.reduce((least, line) => (isBlank(line) ? least : Math.min(least, depthOf(line))), Number.POSITIVE_INFINITY);

export function misplacedChange(base: Lines, own: Side, other: Side, isLandmark: (line: string) => boolean) {
	let above = -1;
	return own.changes.find(change => {
		while ((other.changes[above + 1]?.oldEnd ?? Number.POSITIVE_INFINITY) <= change.oldStart) above++;
		const removed = base.slice(change.oldStart, change.oldEnd);
		const ownDepth = leastDepth([...removed, ...own.lines.slice(change.newStart, change.newEnd)]);
		let depth = ownDepth;
		let kept = removed.filter(isLandmark).length;
		let repeats = kept < removed.length || !isLandmark(base[change.oldEnd] ?? 'x\0');
		let index = above;
		for (let at = change.oldStart; index >= 0; ) {
			const theirs = other.changes[index] as LineChange;
			if (theirs.oldEnd === at) {
				const gone = base.slice(theirs.oldStart, theirs.oldEnd);
				const come = other.lines.slice(theirs.newStart, theirs.newEnd);
				const lines = [...gone, ...come];
				repeats ||= !lines.every(isLandmark);
				const isParent = leastDepth(lines) < depth;
				if (isParent) {
					const isEdit = gone.length > 0 && come.length > 0 && lines.every(isLandmark);
					if (repeats && !(isEdit && kept >= LANDMARKS_OF_A_BLOCK)) return true;
					return false;
				}
				if (kept === 0 && repeats && lines.some(line => isLandmark(line) && depthOf(line) <= depth)) return true;
				at = theirs.oldStart;
				index--;
				continue;
			}
			const line = base[--at] as string;
			if (!isLandmark(line)) repeats = true;
			if (isBlank(line) || depthOf(line) > depth) continue;
			if (isLandmark(line)) {
				if (depthOf(line) < depth || depth === 0) return false;
				kept++;
			}
			depth = depthOf(line);
		}
		return false;
	});
}
