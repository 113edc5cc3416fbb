/** What a review says above a file and above each of its hunks. */

import type {AgentNames} from '../../model/agent-id.js';
import {type Edit, editById} from '../../model/edits.js';
import type {Reviewable, ReviewFile, ReviewHunk} from '../../model/review.js';
import {authorWords, lineCounts} from '../../model/words/edits.js';
import {count, someOf} from '../../system/words.js';
import {colored, dim, joinLines, type Line, plain} from '../text/line.js';

const SINCE_WORDS = {unchanged: '', changed: 'changed again since', 'taken-back': 'taken back since'};

export const editsOf = (log: readonly Edit[], {editIds}: Reviewable): Edit[] =>
	editIds.map(id => editById(log, id)).filter(edit => edit !== undefined);

/** The state comes first, since a narrow pane cuts off the end. */
export function partLine(part: ReviewFile | ReviewHunk, log: readonly Edit[], names: AgentNames): Line {
	const edits = editsOf(log, part);
	const ids = edits.map(({id}) => `#${id}`);
	const authors = [...new Set(edits.map(({author}) => authorWords(author, names)))];
	const {since = 'unchanged', suppressions = []} = 'since' in part ? part : {};
	const warnings = [
		suppressions.length > 0 ? `adds ${someOf(suppressions, 2)}` : '',
		part.isShared ? "with others' changes" : '',
		SINCE_WORDS[since],
	];
	return joinLines(
		[
			part.isKept ? [colored('green', '✓ kept')] : [],
			...warnings.filter(Boolean).map(warning => [colored('yellow', warning)]),
			edits.length > 0 ? [dim(`${someOf(ids, 3)} ${someOf(authors, 2)}`)] : [],
		],
		plain('  '),
	);
}

/** What the hunks do not show. For a file whose hunks are not shown, it is all there is. */
export function fileNotes(file: ReviewFile, isFolded: boolean): string[] {
	if (isFolded) return [`generated, ${lineCounts(file)} in ${count(file.hunks.length, 'hunk')}; o unfolds it`];
	const rename = file.fromPath === undefined ? [] : [`renamed from ${file.fromPath}`];
	return [...rename, ...(file.pathNow === file.path ? [] : [`now ${file.pathNow}`]), ...file.notes];
}

/** A line of the later side, in the file as it is now. For one that is gone, the nearest above that is not. */
function numberNow({numbersNow}: ReviewFile, newNumber: number): number {
	return numbersNow ? (numbersNow.slice(0, newNumber).findLast(Boolean) ?? 1) : Math.max(1, newNumber);
}

/** The first and the last line that a hunk changes, in the file as it is now. */
export function linesNow(file: ReviewFile, {lines, newStart, newLines}: ReviewHunk): [number, number] {
	const shown = lines.filter(line => line[0] !== '\\');
	const first = newStart + shown.findIndex(line => line[0] !== ' ');
	const last = newStart + newLines - (shown.length - shown.findLastIndex(line => line[0] !== ' '));
	return [
		numberNow(file, Math.min(first, file.newLines.length)),
		numberNow(file, Math.min(Math.max(first, last), file.newLines.length)),
	];
}
