/** Sums up a turn's runs of the tests. */
import {countFailing} from '../../model/counts.js';
import type {Edit} from '../../model/edits.js';
import type {FailedRun} from '../../model/test-failures.js';
import {isSameTest, takesIn} from '../../model/test-reach.js';
import type {TestRun} from '../../model/test-runs.js';
import type {TurnTests} from '../../model/turns.js';

/** Of all turns. */
export interface AllRuns {
	runs: readonly TestRun[];
	failing: readonly FailedRun[];
	mended: readonly FailedRun[];
}

/** The later run in which a failed one's tests passed, unless some of them fail again. */
function cureOf(failed: TestRun, {failing, mended}: AllRuns): TestRun | undefined {
	const isOfSameTests = ({run, failures}: FailedRun) =>
		run === failed ||
		(run.time > failed.time && failures.some(one => failed.failures.some(own => isSameTest(one, own))));
	if (failed.result !== 'failed' || failing.some(isOfSameTests)) return undefined;
	return mended.findLast(each => isOfSameTests(each) && each.mendedBy?.result === 'passed')?.mendedBy;
}

/** A later pass on the very same files tells what a run with no known result would have. */
function passInPlaceOf(run: TestRun, {runs}: AllRuns): TestRun | undefined {
	if (run.result !== 'unknown') return undefined;
	const later = runs.filter(({time, editId}) => time > run.time && editId === run.editId);
	const known = later.findLast(each => each.result !== 'unknown' && takesIn(each, run));
	return known?.result === 'passed' ? known : undefined;
}

/** A failure counts until it is seen mended, and otherwise the latest run does. `edits` came before the next turn. */
export function testsOfTurn(runs: readonly TestRun[], all: AllRuns, edits: readonly Edit[]): TurnTests | null {
	const latest = runs.at(-1);
	if (!latest) return null;
	const standing = all.failing.filter(({run}) => runs.includes(run));
	const cure = standing.length === 0 ? cureOf(latest, all) : undefined;
	const shown = standing.at(-1)?.run ?? cure ?? passInPlaceOf(latest, all) ?? latest;
	const failures = standing.length > 0 ? standing.flatMap(each => each.failures) : shown.failures;
	const isOneWholeRun = standing.length <= 1 && failures.length === shown.failures.length;
	return {
		outcome: shown.result,
		passed: shown.passed,
		failed: isOneWholeRun ? shown.failed : countFailing(standing),
		skipped: shown.skipped,
		failures: failures.map(({name}) => name),
		editsSince: edits.filter(({id}) => id > shown.editId).length,
		wereMendedLater: cure !== undefined,
	};
}
