/** Draws each place of the review's stream when it is asked for, and keeps it until what it shows has changed. */
import {useMemo, useReducer} from 'react';
import {countFailing} from '../../model/counts.js';
import type {Edit} from '../../model/edits.js';
import type {ReviewFile} from '../../model/review.js';
import {lostReviewWords} from '../../model/words/review.js';
import {groupBy, memoized, remembered} from '../../system/collections.js';
import {count, someOf} from '../../system/words.js';
import {useAnswers} from '../comments/comment-lines.js';
import {useModel} from '../state/tree-state.js';
import {codeColors} from '../text/code-colors.js';
import {colored, dim, type Line} from '../text/line.js';
import {wrapText} from '../text/wrap.js';
import {drawDiffRow} from './draw-diff-row.js';
import {editsOf, fileHeading, fileNotes, partHeading, saidLine} from './headings.js';
import {apartLines, type Remark, remarksOf} from './remarks.js';
import {useReview} from './review-state.js';
import {HEADING, type StreamRow} from './stream.js';

const agentCallOf = (edits: readonly Edit[]) =>
	edits.map(({author}) => author).findLast(author => author.kind === 'agent');

export function useRemarks() {
	const concerns = useModel(model => model.concerns);
	const problemFiles = useModel(model => model.problemFiles);
	const comments = useModel(model => model.comments);
	const answers = useAnswers();
	return useMemo(() => {
		const remarks = remarksOf({concerns, problemFiles, comments}, answers);
		return {...remarks, byPath: groupBy([...remarks.comments, ...remarks.findings], ({path}) => path)};
	}, [concerns, problemFiles, comments, answers]);
}

/** What stands against a commit, and is in none of the review's files. */
export function useLeadLines(width: number, findings: readonly Remark[]): Line[] {
	const {list} = useReview();
	const failingTests = useModel(model => model.failingTests);
	return useMemo(() => {
		const listed = new Set(list?.files.map(({pathNow}) => pathNow));
		const elsewhere = findings.filter(({path}) => !listed.has(path));
		const names = failingTests.flatMap(({failures}) => failures.map(({name}) => name));
		const failing = `✖ ${count(countFailing(failingTests), 'test')} failing${names.length > 0 ? `: ${someOf(names, 3)}` : ''}`;
		const lost = someOf(list?.lost.map(({path}) => path) ?? []);
		const lostWords =
			list?.selection.kind === 'unreviewed'
				? lostReviewWords(lost)
				: `What is needed of ${lost} is no longer kept.`;
		return [
			...(failingTests.length > 0 ? [[colored('red', failing)]] : []),
			...apartLines(elsewhere, width, ({path, line}) => `${path}${line ? `:${line}` : ''}: `),
			...(lost ? wrapText(lostWords, width, {color: 'yellow'}) : []),
		];
	}, [list, findings, failingTests, width]);
}

/** `saidAt` gives what an agent said as it made a call, once that is known. */
export function useStreamLines(width: number, saidAt: (call: Edit['author']) => string | undefined) {
	const {cursor, fileAt, hunksOf, rowsOf} = useReview();
	const log = useModel(model => model.edits);
	const names = useModel(model => model.agentNames);
	const {byPath, findings} = useRemarks();
	const lead = useLeadLines(width, findings);
	const [grammars, noteGrammar] = useReducer((loaded: number) => loaded + 1, 0);

	// biome-ignore lint/correctness/useExhaustiveDependencies: a grammar that has loaded changes the colours
	const drawingOf = useMemo(() => {
		function drawing(file: ReviewFile) {
			const numberOf = ({line = 0}: Remark) => (file.numbersNow ? file.numbersNow.indexOf(line) + 1 : line);
			const isInHunk = (remark: Remark) =>
				file.hunks.some(
					({newStart, newLines}) => numberOf(remark) >= newStart && numberOf(remark) < newStart + newLines,
				);
			const remarks = byPath.get(file.pathNow) ?? [];
			const byNumber = groupBy(remarks.filter(isInHunk), numberOf);
			const last = file.hunks.at(-1);
			return {
				width,
				remarks,
				apart: remarks.filter(remark => !isInHunk(remark)),
				numberWidth: String(Math.max(file.newLines.length, last ? last.oldStart + last.oldLines : 0)).length,
				colors: codeColors(file.path, file.newLines, noteGrammar),
				below: (number: number, room: number) => (byNumber.get(number) ?? []).flatMap(each => each.draw(room, '')),
				rows: new WeakMap<object, Line[]>(),
			};
		}
		return memoized(drawing, new WeakMap());
	}, [width, byPath, grammars]);

	function headingOfFile(at: number, file: ReviewFile | undefined): Line[] {
		const listed = cursor.rows[at]?.file;
		const above = at > 0 ? [[]] : lead;
		if (!file) return listed ? [...above, fileHeading(listed, width)] : [];
		const isFolded = hunksOf(file).length < file.hunks.length;
		const {remarks, apart} = drawingOf(file);
		return [
			...above,
			fileHeading(file, width),
			...fileNotes(file, isFolded).flatMap(note => wrapText(note, width, {color: 'yellow'})),
			...apartLines(isFolded ? remarks : apart, width, ({line}) => (line ? `line ${line}: ` : '')),
		];
	}

	function headingOfHunk(file: ReviewFile, index: number): Line[] {
		const saidFor = (at: number) => {
			const call = agentCallOf(editsOf(log, hunksOf(file)[at] ?? file));
			return call && saidAt(call);
		};
		const said = saidFor(index);
		const isHidden = hunksOf(file).length > 0 && rowsOf(file, index).length === 0;
		return [
			partHeading(hunksOf(file)[index] ?? file, log, names, width),
			...(said && (index === 0 || said !== saidFor(index - 1)) ? [saidLine(said)] : []),
			...(isHidden ? [[dim('Only white space changes here, and that is ignored.')]] : []),
		];
	}

	return ({file: at, hunk, row}: StreamRow): Line[] => {
		const file = fileAt(cursor.rows[at]?.key);
		if (hunk === HEADING) return headingOfFile(at, file);
		if (!file) return [[dim('…')]];
		const diffRow = row === HEADING ? undefined : rowsOf(file, hunk)[row];
		if (!diffRow) return headingOfHunk(file, hunk);
		const drawing = drawingOf(file);
		return remembered(drawing.rows, diffRow, () => drawDiffRow(diffRow, drawing));
	};
}
