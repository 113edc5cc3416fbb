/** Heads a review's hunks by the innermost declaration, where the language has a parser. Others keep git's heading. */
import {asHeading} from '../history/diff/headings.js';
import {enclosingDeclarations} from '../languages/syntax/declarations.js';
import type {ReviewFile} from '../model/review.js';

/** Hooks wait while a file is parsed. */
const MOST_LINES = 10_000;

export async function withDeclarations(file: ReviewFile): Promise<ReviewFile> {
	const {path, change, hunks, newLines, isGenerated} = file;
	if (hunks.length === 0 || change === 'create' || isGenerated || newLines.length > MOST_LINES) return file;
	const changedRows = hunks.map(({newStart, lines}) => newStart - 1 + lines.findIndex(line => line[0] !== ' '));
	const starts = await enclosingDeclarations(path, newLines, changedRows);
	const headed = hunks.map((hunk, at) => {
		const start = starts[at];
		return start === undefined ? hunk : {...hunk, heading: asHeading(newLines[start] ?? '')};
	});
	return {...file, hunks: headed};
}
