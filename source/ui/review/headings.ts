/** What a review says above a file and above each of its hunks. */

import {type AgentNames, agentName} from '../../model/agent-id.js';
import {type Edit, editById} from '../../model/edits.js';
import type {ChangedFile, Reviewable, ReviewFile, ReviewHunk} from '../../model/review.js';
import {KIND_WORDS, lineCounts, pathLabel, whoseWord} from '../../model/words/edits.js';
import {count, someOf} from '../../system/words.js';
import {firstChangedLine} from '../text/diff-lines.js';
import {clipPath, lineWidth, spread} from '../text/fit.js';
import {bold, colored, dim, joinLines, type Line, plain} from '../text/line.js';
import {countsLine} from '../undo/draw-row.js';

const SINCE_WORDS = {unchanged: '', changed: 'changed again since', 'taken-back': 'taken back since'};

export const editsOf = (log: readonly Edit[], {editIds}: Reviewable): Edit[] =>
	editIds.map(id => editById(log, id)).filter(edit => edit !== undefined);

export function changeFacts({change, lines = null}: Pick<ChangedFile, 'change' | 'lines'>): Line[] {
	const isModeOnly = change === 'modify' && lines?.added === 0 && lines.removed === 0;
	const word = change === 'create' || change === 'delete' ? KIND_WORDS[change] : isModeOnly && 'mode or link';
	return [word ? [colored('cyan', word)] : [], countsLine([{lines}])];
}

export function fileHeading(file: ChangedFile | ReviewFile, width: number): Line {
	const facts = joinLines(changeFacts(file), plain('  '));
	const name = bold(clipPath(pathLabel(file), Math.max(12, width - lineWidth(facts) - 6)));
	const start = [dim('── '), name, plain('  '), ...facts, plain(' ')];
	return [...start, dim('─'.repeat(Math.max(0, width - lineWidth(start))))];
}

function makerWords(edit: Edit, names: AgentNames): string {
	const {author} = edit;
	if (author.kind !== 'agent') return whoseWord(edit);
	const name = author.agentId === null ? undefined : agentName(names, author);
	return `${author.certainty === 'likely' ? 'likely ' : ''}${whoseWord(edit)}${name ? ` “${name}”` : ''}`;
}

/** What calls for attention comes first, since a narrow pane cuts off the end. */
export function partHeading(
	part: ReviewFile | ReviewHunk,
	log: readonly Edit[],
	names: AgentNames,
	width: number,
): Line {
	const edits = editsOf(log, part);
	const ids = edits.map(({id}) => `#${id}`);
	const makers = [...new Set(edits.map(edit => makerWords(edit, names)))];
	const hunk = 'since' in part ? part : undefined;
	const suppressions = hunk?.suppressions?.map(text => `"${text}"`) ?? [];
	const warnings = [
		suppressions.length > 0 ? `adds ${someOf(suppressions, 2)}` : '',
		part.isShared ? "with others' changes" : '',
		SINCE_WORDS[hunk?.since ?? 'unchanged'],
	];
	const parts = [
		part.isKept ? [colored('green', '✓ kept')] : [],
		...warnings.filter(Boolean).map(warning => [colored('yellow', warning)]),
		hunk ? [colored('cyan', hunk.heading || `line ${firstChangedLine(hunk)}`)] : [],
	];
	const by = edits.length > 0 ? [dim(`${someOf(ids, 3)} by ${someOf(makers, 2)}`)] : [];
	return spread(
		[colored('cyan', hunk ? '@@ ' : 'the whole file '), ...joinLines(parts, dim(' · '))],
		by,
		width,
		Math.floor(width * 0.6),
	);
}

/** Its last paragraph is what leads up to the call. */
export function saidLine(said: string): Line {
	const last = said.split(/\n\s*\n/).at(-1) ?? '';
	return [{text: `   “${last.replace(/\s+/g, ' ').slice(0, 400)}”`, color: 'magenta', italic: true}];
}

/** What the hunks do not show. For a file whose hunks are not shown, it is all there is. */
export function fileNotes(file: ReviewFile, isFolded: boolean): string[] {
	if (isFolded) return [`generated, ${lineCounts(file)} in ${count(file.hunks.length, 'hunk')}; o unfolds it`];
	return [...(file.pathNow === file.path ? [] : [`now ${file.pathNow}`]), ...file.notes];
}

/** A line of the later side, in the file as it is now. For one that is gone, the nearest above that is not. */
export function numberNow({numbersNow, newLines}: ReviewFile, newNumber: number): number {
	const number = Math.min(newNumber, newLines.length);
	return numbersNow ? (numbersNow.slice(0, number).findLast(Boolean) ?? 1) : Math.max(1, number);
}

/** The first and the last line that a hunk changes, in the file as it is now. */
export function linesNow(file: ReviewFile, {lines, newStart, newLines}: ReviewHunk): [number, number] {
	const shown = lines.filter(line => line[0] !== '\\');
	const first = newStart + shown.findIndex(line => line[0] !== ' ');
	const last = newStart + newLines - (shown.length - shown.findLastIndex(line => line[0] !== ' '));
	return [numberNow(file, first), numberNow(file, Math.max(first, last))];
}
