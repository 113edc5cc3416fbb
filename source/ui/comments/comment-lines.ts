/** A comment as it is shown, with the change that answered it. */
import {useMemo} from 'react';
import type {ReviewComment} from '../../model/comments.js';
import type {DiffHunk, FileDiff} from '../../model/diffs.js';
import {useFetched} from '../hooks/use-fetched.js';
import {useModel, useTree} from '../state/tree-state.js';
import {diffLines} from '../text/diff-lines.js';
import {colored, dim, type Line} from '../text/line.js';
import {wrapText} from '../text/wrap.js';

/** By edit. */
export type Answers = ReadonlyMap<number, FileDiff | undefined>;

const NO_ANSWERS: Answers = new Map();
const MOST_ANSWER_LINES = 10;
const BAR = colored('blue', '┃ ');

export function useAnswers(): Answers {
	const {actions} = useTree();
	const ids = useModel(model => model.comments.flatMap(({answerEditId}) => answerEditId ?? []).join());
	const fetch = useMemo(() => {
		const diffOf = async (id: number) => [id, await actions.diff(id)] as const;
		return ids === '' ? undefined : async () => new Map(await Promise.all(ids.split(',').map(Number).map(diffOf)));
	}, [ids, actions]);
	return useFetched(fetch, false).value ?? NO_ANSWERS;
}

export function stateWords({state, isDraft}: ReviewComment): string {
	return isDraft ? 'not sent yet' : {waiting: 'sent', delivered: 'the agent has it', answered: 'answered'}[state];
}

function answerLines({lines: [line] = [1, 1]}: ReviewComment, {hunks}: FileDiff, width: number): Line[] {
	const distance = ({newStart, newLines}: DiffHunk) => Math.max(0, newStart - line, line - newStart - newLines);
	const [nearest] = hunks.toSorted((a, b) => distance(a) - distance(b));
	if (!nearest) return [];
	const changed = nearest.lines.filter(each => /^[+-]/.test(each));
	const lines = diffLines([{...nearest, lines: changed.slice(0, MOST_ANSWER_LINES)}], width, {numbered: false});
	return changed.length > MOST_ANSWER_LINES ? [...lines, [dim('…')]] : lines;
}

export function commentLines(comment: ReviewComment, answers: Answers, width: number, place = ''): Line[] {
	const {text, answerEditId} = comment;
	const answer = answerEditId === undefined ? undefined : answers.get(answerEditId);
	const lines = [
		...wrapText(`${place}${text}`, width - 2, {color: 'blue'}),
		[dim(answerEditId === undefined ? `your comment, ${stateWords(comment)}` : `answered by #${answerEditId}:`)],
		...(answer ? answerLines(comment, answer, width - 2) : []),
	];
	return lines.map(line => [BAR, ...line]);
}
