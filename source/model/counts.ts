import {memoized} from '../system/collections.js';
import type {FileProblems, Problem} from './problems.js';
import type {FailedRun} from './test-failures.js';
import {severityRank} from './words/diagnostics.js';

const COUNTED_AS = ['errors', 'warnings', 'information', 'hints'] as const;

/** The new problems by severity, and the older ones. */
export type Counts = Record<(typeof COUNTED_AS)[number] | 'older' | 'olderErrors', number>;

export const isError = ({diagnostic}: Pick<Problem, 'diagnostic'>): boolean => diagnostic.severity === 1;
export const isErrorOrWarning = ({diagnostic}: Pick<Problem, 'diagnostic'>): boolean =>
	severityRank(diagnostic) <= 2;

function countsOf(files: readonly FileProblems[]): Counts {
	const counts = {errors: 0, warnings: 0, information: 0, hints: 0, older: 0, olderErrors: 0};
	for (const {problems} of files) {
		for (const problem of problems) {
			counts[problem.isNew ? (COUNTED_AS[severityRank(problem.diagnostic) - 1] ?? 'hints') : 'older']++;
			if (!problem.isNew && isError(problem)) counts.olderErrors++;
		}
	}
	return counts;
}

// Each frame asks several times, and the ledger hands out the same list until something changes.
export const countProblems = memoized(countsOf, new WeakMap());

/** A failure without a name or a count is one. */
export const countFailing = (failed: readonly FailedRun[]): number =>
	failed.reduce((sum, {run, failures}) => {
		const unnamed = Math.max(0, (run.failed ?? 0) - run.failures.length);
		return sum + Math.max(1, failures.length + unnamed);
	}, 0);

type Open = {failingTests: readonly FailedRun[]; concerns: readonly unknown[]};

/** Whether something besides its problems stands against a commit, so that no ✓ may be shown. */
export const hasOpenItems = ({failingTests, concerns}: Open): boolean => failingTests.length + concerns.length > 0;
