import {type FailedRun, standingFailures} from '../model/test-failures.js';
import type {TestRun} from '../model/test-runs.js';

/** sidelight does not see the person's own runs, so they can set aside the failures up to some time. */
export const failingTests = (runs: readonly TestRun[], dismissedThrough: number): FailedRun[] =>
	standingFailures(runs).filter(({run}) => run.time > dismissedThrough);
