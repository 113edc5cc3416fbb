import {NOTHING_RAN, summariesIn, type TestRunner, testsIn} from './runner.js';

const FILE = String.raw`(?:\|[^|\n]+\| | [\w-]+  )?(?<file>[^\s>][^>\n]*?\.\w+)`;
const FAILURE = new RegExp(String.raw`^ *FAIL  ${FILE}(?: > (?<name>.+)| \[ .+ \])$`, 'gm');
const PASS = new RegExp(String.raw`^ ?✓ ${FILE}(?: > (?<name>.+?)| \(\d+ tests?.*\))(?: \d+ms)?$`, 'gm');
const SUMMARY = /^ *Tests {2}(?:\d+ \w.*\(\d+\)|no tests)$/gm;
const FAILED = /^ *(?:Test Files {2}\d+ failed|Errors {2}\d+ error|❯ .+ \(\d+ tests? \| \d+ failed|⎯+ Failed )/m;

export const vitest: TestRunner = {
	name: 'vitest',
	commands: ['vitest run', 'vitest'],
	flags: {name: '-t= --testNamePattern=', bail: '--bail=', harmless: '--run -u --update', filter: '--project='},
	sign: /^ *(?:RUN {2}v\d|Test Files {2}\d|Tests {2}\d+ \w.*\(\d+\)$|FAIL {2}.+ > |❯ .+ \(\d+ tests? \||No test files found)/m,
	failureLines: [' FAIL  ', ' Test Files  1 failed'],
	summaryStart: /Test Files {2}/,
	read: text => ({
		summaries: /^No test files found/m.test(text)
			? [NOTHING_RAN]
			: summariesIn(text, SUMMARY, {passed: 'passed', failed: 'failed', skipped: 'skipped|todo'}),
		failures: testsIn(text, FAILURE),
		passes: testsIn(text, PASS),
		hasFailed: FAILED.test(text),
	}),
};
