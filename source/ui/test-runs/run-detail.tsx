import type {ReactElement} from 'react';
import type {TestRun} from '../../model/test-runs.js';
import {failureWords, testCountWords} from '../../model/words/test-runs.js';
import {clockTime} from '../../system/words.js';
import {DetailPane} from '../components/detail-pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {dim, type Line, paragraphs, plain} from '../text/line.js';
import {wrap, wrapText} from '../text/wrap.js';
import {commandLines, resultSpan} from './run-lines.js';

const RESULTS: Record<TestRun['result'], [words: string, hint: string]> = {
	passed: [' Passed.', ' D reviews its turn.'],
	failed: [' Failed.', ' b finds the edit that broke it.'],
	unknown: [' No test ran, or the result was hidden or cut off.', ' If it failed, b finds the edit that broke it.'],
};

function failureLines({failures, failed}: TestRun, width: number): Line[] {
	const unnamed = failures.length > 0 ? (failed ?? 0) - failures.length : 0;
	const lines = failures.map(failure => [resultSpan('failed', ' '), plain(failureWords(failure))]);
	if (unnamed > 0) lines.push([dim(`and ${unnamed} more`)]);
	return lines.flatMap(line => wrap(line, width));
}

export function RunDetail({run}: {run: TestRun}): ReactElement {
	const {width} = usePaneRoom();
	const [words, hint] = RESULTS[run.result];
	const counts = testCountWords(run);
	const result = [resultSpan(run.result, words), plain(counts && ` ${counts}.`), dim(hint)];
	const lines = paragraphs(
		[...commandLines(run, width), ...wrap(result, width)],
		failureLines(run, width),
		run.output ? wrapText(run.output, width, {}, {anywhere: true}) : [],
	);
	return <DetailPane id={run.toolUseId} title={`tests at ${clockTime(run.time)}`} lines={lines} />;
}
