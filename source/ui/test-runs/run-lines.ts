import {basename} from 'node:path';
import {type Edit, editById} from '../../model/edits.js';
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

/** Undefined once what it has found has been undone. */
function bisectLine({steps, outcome}: Bisection, log: readonly Edit[], isShort: boolean): Line | undefined {
	if (!outcome) return [colored('cyan', `◐ bisecting${isShort ? '' : `, run ${steps.length || 1}`}`)];
	if ('cause' in outcome) return [colored('yellow', '? bisect undecided')];
	const culprit = outcome.edits.find(({id}) => !editById(log, id)?.undone);
	return (
		culprit && [colored('red', `broken by edit ${culprit.id}${isShort ? '' : ` to ${basename(culprit.path)}`}`)]
	);
}

/** For the header, which has counted the failing tests. */
export function testsLine(model: Model, bisection: Bisection | undefined, isShort: boolean): Line {
	const {testRuns, failingTests, concerns, edits} = model;
	const bisect = isCurrent(bisection, testRuns) ? bisectLine(bisection, edits, isShort) : undefined;
	const run = failingTests.at(-1)?.run ?? testRuns.at(-1);
	if (bisect || !run) return bisect ?? [];
	const hasEditsSince = (edits.at(-1)?.id ?? 0) > run.editId;
	if (failingTests.length > 0) return hasEditsSince && !isShort ? [dim('edits since')] : [];
	if (run.result === 'failed') return [];
	if (run.result === 'unknown') return [resultSpan('unknown', ' tests gave no result')];
	if (hasEditsSince) return [colored('yellow', isShort ? '○ untested' : '○ edits since tests passed')];
	return [concerns.length > 0 ? dim('tests passed') : resultSpan('passed', ' tests pass')];
}
