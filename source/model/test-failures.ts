/** Follows failures through later runs. One stands until that test is seen to pass, or a run at least as wide does. */
import {memoized} from '../system/collections.js';
import {isSameFile, isSameTest, isWholeFile, mayShareTests, mends, takesIn} from './test-reach.js';
import type {TestFailure, TestRun} from './test-runs.js';

export interface FailedRun {
	run: TestRun;
	/** Empty for a failure without names. */
	failures: TestFailure[];
	mendedBy?: TestRun;
}

interface Followed {
	standing: FailedRun[];
	mended: FailedRun[];
}

/** `hasUnnamed`: something failed that is not among `failures`. */
type OpenRun = {run: TestRun; failures: TestFailure[]; hasUnnamed: boolean};

const hasUnnamedFailure = ({failures, failed, reach}: TestRun): boolean =>
	failures.length === 0 || (reach?.seen !== 'all' && (failed ?? 0) > failures.length);

/** Whether whatever fails in the earlier run without a name would be among the later one's failures. */
const standsFor = (later: TestRun, earlier: TestRun): boolean =>
	(later.reach?.seen === 'all' || hasUnnamedFailure(later)) && takesIn(later, earlier);

function isRepeated(later: TestRun, earlier: TestRun, failure: TestFailure): boolean {
	const isAgain = (again: TestFailure) =>
		isWholeFile(failure) ? isSameFile(again.file, failure.file) : isSameTest(again, failure);
	return later.failures.some(isAgain) && mayShareTests(later.reach, earlier.reach);
}

/** What is left of a failed run after a later one. What that has mended is added to `mended`. */
function after({run, failures, hasUnnamed}: OpenRun, later: TestRun, mended: FailedRun[]): OpenRun {
	const open = failures.filter(failure => !isRepeated(later, run, failure));
	const cleared = open.filter(failure => mends(later, run, failure));
	const isUnnamedMended = hasUnnamed && mends(later, run);
	const isUnnamedRepeated = hasUnnamed && later.result === 'failed' && standsFor(later, run);
	if (cleared.length > 0 || isUnnamedMended) mended.push({run, failures: cleared, mendedBy: later});
	return {
		run,
		failures: open.filter(failure => !cleared.includes(failure)),
		hasUnnamed: hasUnnamed && !isUnnamedMended && !isUnnamedRepeated,
	};
}

function follow(runs: readonly TestRun[]): Followed {
	let open: OpenRun[] = [];
	const mended: FailedRun[] = [];
	for (const run of runs) {
		open = open.map(each => after(each, run, mended)).filter(each => each.hasUnnamed || each.failures.length > 0);
		if (run.result === 'failed' && !run.reach?.isSettled)
			open.push({run, failures: run.failures, hasUnnamed: hasUnnamedFailure(run)});
	}
	return {standing: open.map(({run, failures}) => ({run, failures})), mended};
}

const followed = memoized(follow, new WeakMap());

/** Oldest first: each failed run of which something stands, with the failures that no later run clears or repeats. */
export const standingFailures = (runs: readonly TestRun[]): FailedRun[] => followed(runs).standing;

/** `run` is the last run in which they failed, and `mendedBy` the first that cleared them. */
export const mendedFailures = (runs: readonly TestRun[]): FailedRun[] => followed(runs).mended;
