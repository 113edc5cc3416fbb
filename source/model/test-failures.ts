/** Follows failures through later runs. One stands until that test is seen to pass, or a run at least as wide does. */
import type {TestFailure, TestRun} from './test-runs.js';

export interface FailedRun {
	run: TestRun;
	/** Empty for a failure without names. */
	failures: TestFailure[];
	mendedBy?: TestRun;
}

function follow(runs: readonly TestRun[]): {standing: FailedRun[]; mended: FailedRun[]} {
	let standing: FailedRun[] = [];
	const mended: FailedRun[] = [];
	for (const run of runs) {
		if (run.result === 'unknown') continue;
		const repeated = standing.filter(each => each.run.command === run.command && each.run.folder === run.folder);
		standing = standing.filter(each => !repeated.includes(each));
		if (run.result === 'failed') standing.push({run, failures: run.failures});
		else mended.push(...repeated.map(each => ({...each, mendedBy: run})));
	}
	return {standing, mended};
}

/** Oldest first: each failed run of which something stands, with the failures that no later run clears or repeats. */
export const standingFailures = (runs: readonly TestRun[]): FailedRun[] => follow(runs).standing;

/** `run` is the last run in which they failed, and `mendedBy` the first that cleared them. */
export const mendedFailures = (runs: readonly TestRun[]): FailedRun[] => follow(runs).mended;
