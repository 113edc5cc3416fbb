/** Each hunk of a file as a block of rows, which are drawn only when they are asked for. */
import {useMemo} from 'react';
import type {Problem} from '../../model/problems.js';
import type {ReviewFile, ReviewHunk} from '../../model/review.js';
import {groupBy, memoized} from '../../system/collections.js';
import {count} from '../../system/words.js';
import {useCodeColors} from '../hooks/use-code-colors.js';
import {useModel} from '../state/tree-state.js';
import {bold, dim, type Line, plain} from '../text/line.js';
import {wrapText} from '../text/wrap.js';
import {drawDiffRow, problemLines} from './draw-diff-row.js';
import {fileNotes, partLine} from './headings.js';
import {hunkRows} from './hunk-rows.js';
import type {DiffLook} from './review-state.js';

export interface Block {
	/** Stays in view while the rows scroll. */
	heading: Line;
	length: number;
	/** A row may wrap. */
	linesOf(row: number): Line[];
}

const SIDE_BY_SIDE_WIDTH = 128;
const MOST_PROBLEMS_ELSEWHERE = 3;

export const fitsSideBySide = (width: number): boolean => width >= SIDE_BY_SIDE_WIDTH;

const lineOf = ({diagnostic}: Problem): number => (diagnostic.range?.start.line ?? 0) + 1;

function elsewhereLines({hunks, numbersNow}: ReviewFile, problems: readonly Problem[], width: number): Line[] {
	const isInHunk = (problem: Problem) => {
		const number = numbersNow ? numbersNow.indexOf(lineOf(problem)) + 1 : lineOf(problem);
		return hunks.some(({newStart, newLines}) => number >= newStart && number < newStart + newLines);
	};
	const elsewhere = problems.filter(problem => !isInHunk(problem));
	const more = elsewhere.length - MOST_PROBLEMS_ELSEWHERE;
	const lines = elsewhere
		.slice(0, MOST_PROBLEMS_ELSEWHERE)
		.flatMap(problem => problemLines(problem, width, [], `line ${lineOf(problem)}: `));
	return more > 0 ? [...lines, [dim(`… and ${count(more, 'more new problem')} outside these hunks`)]] : lines;
}

/** A file that shows no hunks is one block. The first block also has what there is to say of the file. */
export function useHunkBlocks(
	file: ReviewFile,
	showsHunks: boolean,
	look: DiffLook,
	width: number,
): (index: number) => Block {
	const log = useModel(model => model.edits);
	const names = useModel(model => model.agentNames);
	const standing = useModel(model => model.problemFiles.find(({path}) => path === file.pathNow)?.problems);
	const colors = useCodeColors(file.path, file.newLines);
	return useMemo(() => {
		const problems = standing?.filter(problem => problem.isNew) ?? [];
		const byLine = groupBy(problems, lineOf);
		const problemsAt = (number: number) => byLine.get(file.numbersNow?.[number - 1] ?? number) ?? [];
		const last = file.hunks.at(-1);
		const numberWidth = String(Math.max(file.newLines.length, last ? last.oldStart + last.oldLines : 0)).length;
		const hasTwoSides = file.change !== 'create' && file.change !== 'delete';
		const isSideBySide = hasTwoSides && (look.isSideBySide ?? fitsSideBySide(width));
		const notes = fileNotes(file, !showsHunks && file.hunks.length > 0).flatMap(note =>
			wrapText(note, width, {color: 'yellow'}),
		);
		const top = [...notes, ...elsewhereLines(showsHunks ? file : {...file, hunks: []}, problems, width)];

		return memoized((index: number): Block => {
			if (!showsHunks)
				return {heading: partLine(file, log, names), length: top.length, linesOf: row => [top[row] ?? []]};
			const rows = hunkRows(file, index, {...look, isSideBySide});
			const lead = [
				...(index === 0 ? top : []),
				...(rows.length === 0 ? [[dim('Only white space changes here. W shows it.')]] : []),
			];
			const linesOf = memoized((row: number): Line[] => {
				const diffRow = rows[row - lead.length];
				return diffRow ? drawDiffRow(diffRow, {width, numberWidth, colors, problemsAt}) : [lead[row] ?? []];
			});
			const heading = [
				bold(`${index + 1}/${file.hunks.length}`),
				plain('  '),
				...partLine(file.hunks[index] as ReviewHunk, log, names),
			];
			return {heading, length: lead.length + rows.length, linesOf};
		});
	}, [file, showsHunks, look, width, log, names, standing, colors]);
}
