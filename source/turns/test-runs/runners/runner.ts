/** What is known of a test runner: how it is started, and how it reports. */
import type {TestFailure} from '../../../model/test-runs.js';

/** A runner's final word. A count is null where it gives none. */
export interface TestCounts {
	passed: number | null;
	failed: number | null;
	skipped: number | null;
}

/** Files are as it prints them. */
export interface RunnerReport {
	summaries: TestCounts[];
	failures: TestFailure[];
	passes?: TestFailure[];
	/** For a failure that may have no name and be in no count. */
	hasFailed?: boolean;
	/** Whether tests were left out after a failure. */
	hasStopped?: boolean;
}

/** `bail` stops at a failure, `name` chooses tests by name, and `package` by a package's name. */
export type FlagKind = 'harmless' | 'bail' | 'name' | 'package' | 'filter' | 'extra';

export interface TestRunner {
	name: string;
	/** The words that start it, longest first. */
	commands: string[];
	/** Apart by spaces. One that takes a value ends in `=`. */
	flags: Partial<Record<FlagKind, string>>;
	/** What its other words are, if not files and folders. A `package` is a folder without those below it. */
	operands?: 'name' | 'package' | 'filter';
	/** A line that nothing else prints. */
	sign: RegExp;
	/** Every run that fails prints lines like all of these. A `grep` that keeps none of them can hide a failure. */
	failureLines: string[];
	/** For a final word of several lines, of which only the first may tell of a failure. */
	summaryStart?: RegExp;
	/** Whether each package has a summary, and the whole has none. */
	reportsInParts?: boolean;
	/** Whether its last line tells of a failure in any of those parts. */
	endsWithFailure?(output: string): boolean;
	/** The text has no colours, prefixes or spaces at the ends of lines. */
	read(text: string): RunnerReport;
}

export const NOTHING_RAN: TestCounts = {passed: 0, failed: 0, skipped: 0};
export const PASS_WITHOUT_COUNTS: TestCounts = {passed: null, failed: null, skipped: null};

/** The sum of the numbers before these words, as in `2 failed, 1 error`. */
export function countOf(text: string, words: string): number {
	const found = [...text.matchAll(new RegExp(String.raw`\b(\d+) (?:${words})\b`, 'g'))];
	return found.reduce((sum, [, amount]) => sum + Number(amount), 0);
}

/** A summary for each match, from the words that stand for each count. */
export const summariesIn = (text: string, pattern: RegExp, words: Record<keyof TestCounts, string>): TestCounts[] =>
	(text.match(pattern) ?? []).map(found => ({
		passed: countOf(found, words.passed),
		failed: countOf(found, words.failed),
		skipped: countOf(found, words.skipped),
	}));

/** A test for each match, from the groups `name` and `file`. One without a name is the whole file. */
export const testsIn = (text: string, pattern: RegExp): TestFailure[] =>
	[...text.matchAll(pattern)].map(({groups: {name, file} = {}}) => ({name: name ?? file ?? '', file}));

/** Runners name a failure in several places, and a pipe may have left only one. */
export const longestOf = (...lists: TestFailure[][]): TestFailure[] =>
	lists.reduce((longest, list) => (list.length > longest.length ? list : longest));
