import {type FailedRun, standingFailures} from '../model/test-failures.js';
import type {TestRun} from '../model/test-runs.js';
import {streamsOf} from './test-runs/output-streams.js';
import {readOutput} from './test-runs/read-output.js';

/** sidelight does not see the person's own runs, so they can set aside the failures up to some time. */
export const failingTests = (runs: readonly TestRun[], dismissedThrough: number): FailedRun[] =>
	standingFailures(runs).filter(({run}) => run.time > dismissedThrough);

export const failingNamesIn = (output: string): string[] =>
	readOutput(streamsOf(output), [], file => file).failures.map(({name}) => name);
