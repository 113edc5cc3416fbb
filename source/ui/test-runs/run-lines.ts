import type {Model} from '../../model/model.js';
import type {TestRun} from '../../model/test-runs.js';
import {type Color, colored, dim, type Line, type Span} from '../text/line.js';
import {wrapText} from '../text/wrap.js';
import {type Bisection, isCurrent} from './bisect-state.js';

const SIGNS: Record<TestRun['result'], [sign: string, color: Color]> = {
	passed: ['✓', 'green'],
	failed: ['✖', 'red'],
	unknown: ['?', 'yellow'],
};

export function resultSpan(result: TestRun['result'], text: string): Span {
	const [sign, color] = SIGNS[result];
	return colored(color, sign + text);
}

/** In full, since it may be run. */
export const commandLines = ({command, folder}: TestRun, width: number): Line[] =>
	wrapText(`${folder && `In ${folder}/\n`}$ ${command}`, width, {color: 'magenta'});

function bisectLine({steps, outcome}: Bisection, isShort: boolean): Line {
	if (!outcome) return [colored('cyan', `◐ bisect${isShort ? '' : `, run ${steps.length || 1}`}`)];
	if ('cause' in outcome) return [colored('yellow', isShort ? '? bisect' : '? bisect undecided: b')];
	return [colored('red', `✖ ${isShort ? '' : 'tests broke at '}#${outcome.edits[0]?.id}: b`)];
}

/** For the header, which has counted the failing tests. */
export function testsLine(model: Model, bisection: Bisection | undefined, isShort: boolean): Line {
	const {testRuns, failingTests, concerns, edits} = model;
	if (isCurrent(bisection, testRuns)) return bisectLine(bisection, isShort);
	const run = failingTests.at(-1)?.run ?? testRuns.at(-1);
	if (!run) return [];
	const hasEditsSince = (edits.at(-1)?.id ?? 0) > run.editId;
	if (failingTests.length > 0)
		return [dim(hasEditsSince && !isShort ? 'edits since  ' : ''), colored('cyan', 'b'), dim(' bisect')];
	if (run.result !== 'passed') return [resultSpan('unknown', ' tests')];
	if (hasEditsSince) return [colored('yellow', isShort ? '○ untested' : '○ edits since tests passed')];
	return [concerns.length > 0 ? dim('tests passed') : resultSpan('passed', ' tests')];
}
