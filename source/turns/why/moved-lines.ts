/** Follows lines from one text back to another. Lines count from 0. */
import {type LineChange, type Lines, lineChanges} from '../../system/line-changes.js';
import {relaidPieces} from '../../system/relaid-lines.js';

/** Lines on each side. More would only cost time in a file of like lines. */
const MOST_AGREEING = 20;

const range = (start: number, end: number): number[] => Array.from({length: end - start}, (_, at) => start + at);

/** Without brackets, `(a + b) * c` and `a + b * c` would be the same. */
const bracketsOf = (lines: Lines): string => lines.join('').replace(/[^()|]/g, '');

/** The lines that it was before a change, if that has left it alone or only laid it out anew. */
export function linesBefore(
	line: number,
	before: Lines,
	after: Lines,
	changes: readonly LineChange[],
	isReformat: boolean,
): number[] | undefined {
	const change = changes.findLast(({newStart}) => newStart <= line);
	if (!change) return [line];
	if (line >= change.newEnd) return [line - change.newEnd + change.oldEnd];
	const removed = before.slice(change.oldStart, change.oldEnd);
	const added = after.slice(change.newStart, change.newEnd);
	const piece = relaidPieces(removed, added).find(({newEnd}) => change.newStart + newEnd > line);
	if (!piece || piece.oldEnd === piece.oldStart) return undefined;
	const hasSameBrackets =
		bracketsOf(removed.slice(piece.oldStart, piece.oldEnd)) ===
		bracketsOf(added.slice(piece.newStart, piece.newEnd));
	const isSame = isReformat || (piece.isRelaid && hasSameBrackets);
	return isSame ? range(change.oldStart + piece.oldStart, change.oldStart + piece.oldEnd) : undefined;
}

export interface Source {
	line: number;
	/** How many letters and digits have come along with it. */
	size: number;
}

/** Among the lines that a change has removed, the one that most lines round `line` agree with. */
export function sourceOf(line: number, lines: Lines, before: Lines, after: Lines): Source | undefined {
	const lettersAt = (text: Lines, at: number) => text[at]?.replace(/\s/g, '');
	const wanted = lettersAt(lines, line);
	let best: Source | undefined;
	for (const {oldStart, oldEnd} of lineChanges(before, after)) {
		for (const at of range(oldStart, oldEnd).filter(each => lettersAt(before, each) === wanted)) {
			const agrees = (by: number) =>
				at + by >= oldStart && at + by < oldEnd && lettersAt(before, at + by) === lettersAt(lines, line + by);
			let first = 0;
			let last = 0;
			while (first > -MOST_AGREEING && agrees(first - 1)) first--;
			while (last < MOST_AGREEING && agrees(last + 1)) last++;
			const block = before.slice(at + first, at + last + 1).join('');
			const size = block.replace(/[^\p{L}\p{N}]/gu, '').length;
			if (!best || size > best.size) best = {line: at, size};
		}
	}
	return best;
}
