import {summariesIn, type TestRunner, testsIn} from './runner.js';

const TEST = String.raw`(?:\[[^\]\n]+\] › )?(?<file>[^›\n]+?):\d+:\d+ › (?<name>.+?)`;
const listed = (mark: string) =>
	new RegExp(String.raw`^ +${mark} +\d+ ${TEST}(?: \(retry #\d+\))? \([\d.]+m?s?\)$`, 'gm');
const FAILED_AT_END = /^ *\d+ failed(?:\n {4}\S.*)+/gm;
const SUMMARY = /(?:^ *\d+ (?:failed|flaky|interrupted|skipped|did not run|passed \([\d.]+\w+\))$\n?)+/gm;

export const playwright: TestRunner = {
	name: 'playwright',
	commands: ['playwright test'],
	flags: {name: '-g= --grep=', bail: '-x --max-failures=', harmless: '-j= --headed --trace=', filter: '--project='},
	sign: /^Running \d+ tests? using \d+ worker|^ *\d+ passed \([\d.]+m?s?\)$|^ {2}\d+ failed$|^ +[✘✓] .+:\d+:\d+ › /m,
	failureLines: ['  1 failed'],
	summaryStart: /\n\r?\n {2}\d+ (?:passed|skipped|flaky)/,
	read(text) {
		const counts = text.replace(/^ {4}\S.*\n?/gm, '');
		const summaries = summariesIn(counts, SUMMARY, {passed: 'passed|flaky', failed: 'failed', skipped: 'skipped'});
		const atEnd = (text.match(FAILED_AT_END) ?? []).join('\n');
		return {
			summaries,
			// The list marks a try that failed, also of a test that then passed.
			failures:
				summaries.length > 0
					? testsIn(atEnd, new RegExp(`^ {4}${TEST}(?: ─+)?$`, 'gm'))
					: testsIn(text, listed('[✘x]')),
			passes: testsIn(text, listed('(?:✓|ok)')),
			hasFailed: /^ *\d+ (?:errors? (?:was|were) not a part of any test|interrupted$)/m.test(text),
			hasStopped: /^ *\d+ did not run$/m.test(text),
		};
	},
};
