import type {ReactElement} from 'react';
import type {TestRun} from '../../model/test-runs.js';
import {clockTime} from '../../system/words.js';
import {DetailPane} from '../components/detail-pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {dim, paragraphs} from '../text/line.js';
import {wrap, wrapText} from '../text/wrap.js';
import {commandLines, resultSpan} from './run-lines.js';

const RESULTS: Record<TestRun['result'], [words: string, hint: string]> = {
	passed: [' Passed.', ' D reviews the edits since.'],
	failed: [' Failed.', ' b finds the edit that broke it.'],
	unknown: [' A pipe or a later command hid the exit status.', ' If it failed, b finds the edit that broke it.'],
};

export function RunDetail({run}: {run: TestRun}): ReactElement {
	const {width} = usePaneRoom();
	const [words, hint] = RESULTS[run.result];
	const lines = paragraphs(
		[...commandLines(run, width), ...wrap([resultSpan(run.result, words), dim(hint)], width)],
		run.output ? wrapText(run.output, width, {}, {anywhere: true}) : [],
	);
	return <DetailPane id={run.toolUseId} title={`tests at ${clockTime(run.time)}`} lines={lines} />;
}
