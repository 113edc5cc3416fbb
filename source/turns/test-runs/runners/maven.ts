/** Maven's Surefire and Failsafe. */
import {longestOf, NOTHING_RAN, type TestCounts, type TestRunner, testsIn} from './runner.js';

/** A module's. That of a class goes on with its time. */
const SUMMARY =
	/^(?:\[\w+\] )?Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)(?:, Flakes: \d+)?$/gm;
const AT_END = /^\[ERROR\] {3}(?:[a-z]\w*\.)*(?<name>[A-Z][\w$]*\.[\w$]+)/gm;
/** As `method(a.Class)` or as `a.Class.method`. */
const LISTED = /^\[ERROR\] (?:(\w+)\((?:\w+\.)*([\w$]+)\)|(?:\w+\.)*([\w$]+\.\w+)\S*) .*Time elapsed.*<<< /gm;
const FAILED = /^\[ERROR\] Failed to execute goal \S+:(?:testCompile|test|integration-test) /m;

function endingsOf(text: string, summaries: TestCounts[]): TestCounts[] {
	// After a build that failed at something else, later modules' tests have not run.
	if (/^\[INFO\] BUILD FAILURE$/m.test(text)) return summaries.some(({failed}) => failed) ? summaries : [];
	if (summaries.length > 0) return summaries;
	return /^\[INFO\] (?:No tests to run|Tests are skipped)/m.test(text) ? [NOTHING_RAN] : [];
}

export const maven: TestRunner = {
	name: 'maven',
	commands: ['mvn', 'mvnw'],
	flags: {
		harmless: 'clean test -B -o -e -ntp --batch-mode',
		package: '-pl=',
		filter: '-Dtest=',
		extra: 'verify -am',
	},
	operands: 'filter',
	sign: new RegExp(
		String.raw`^(?:\[\w+\] )?Tests run: \d+, Failures: |^\[INFO\] No tests to run|${FAILED.source}`,
		'm',
	),
	failureLines: ['[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0', '[INFO] BUILD FAILURE'],
	read(text) {
		const summaries = [...text.matchAll(SUMMARY)].map(match => {
			const [total = 0, failures = 0, errors = 0, skipped = 0] = match.slice(1).map(Number);
			return {passed: total - failures - errors - skipped, failed: failures + errors, skipped};
		});
		// A test that passed when it was tried again is listed as a failure too.
		const hasPassed = summaries.length > 0 && summaries.every(({failed}) => failed === 0);
		const listed = [...text.matchAll(LISTED)].map(([, method, type, both]) => ({
			name: both ?? `${type}.${method}`,
		}));
		return {
			summaries: endingsOf(text, summaries),
			failures: hasPassed ? [] : longestOf(testsIn(text, AT_END), listed),
			hasFailed:
				FAILED.test(text) ||
				/^\[ERROR\] COMPILATION ERROR/m.test(text) ||
				(!hasPassed && /<<< (?:FAILURE|ERROR)!/.test(text)),
			hasStopped: /^\[INFO\] .* SKIPPED$/m.test(text),
		};
	},
};
