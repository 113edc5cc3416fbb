import type {TestFailure} from '../../../model/test-runs.js';
import {Outline} from './outline.js';
import {NOTHING_RAN, summariesIn, type TestRunner} from './runner.js';

const FILE =
	/^ ?(?<outcome>PASS|FAIL) +(?:[\w@/-]+ +)?(?<path>[^\s>][^>\n]*\.[cm]?[jt]sx?)(?: \([\d.]+ m?s.*\))?$/m;
const FAILURE = /^ {2}● (?!Console$|Cannot log after|Validation |Deprecation |process\.exit called)(.+)/;
const PASS = /^ +✓ (.+?)(?: \(\d+ ms\))?$/;
const SUMMARY = /^Tests: +(?:\d+ \w+, )*\d+ total$/gm;

export const jest: TestRunner = {
	name: 'jest',
	commands: ['jest'],
	flags: {
		name: '-t= --testNamePattern=',
		bail: '-b --bail',
		harmless: '-i --runInBand --ci -u --updateSnapshot --forceExit --detectOpenHandles --runTestsByPath',
		filter: '--testPathPattern= --testPathPatterns= -o --onlyChanged --selectProjects=',
	},
	sign: new RegExp(`${FILE.source}|${SUMMARY.source}|^Test Suites: \\d|^No tests found, exiting`, 'm'),
	failureLines: ['FAIL ', 'Test Suites: 1 failed, 1 total'],
	summaryStart: /Test Suites: /,
	read(text) {
		const failures: TestFailure[] = [];
		const passes: TestFailure[] = [];
		const outline = new Outline();
		let file: string | undefined;
		let hasFailed = /^Test Suites: \d+ failed/m.test(text);
		let isInPassedFile = false;
		for (const line of text.split('\n').filter(Boolean)) {
			const {outcome, path} = FILE.exec(line)?.groups ?? {};
			if (path) {
				file = path;
				isInPassedFile = outcome === 'PASS';
				if (isInPassedFile) passes.push({name: path, file});
				else hasFailed = true;
			}
			const suites = outline.enter(path ? path : line);
			const passed = PASS.exec(line)?.[1];
			if (passed) passes.push({name: [...suites, passed].join(' › '), file});
			const failed = isInPassedFile ? undefined : FAILURE.exec(line)?.[1];
			if (failed) failures.push({name: failed === 'Test suite failed to run' ? (file ?? failed) : failed, file});
		}
		const summaries = /^No tests found, exiting/m.test(text)
			? [NOTHING_RAN]
			: summariesIn(text, SUMMARY, {passed: 'passed', failed: 'failed', skipped: 'skipped|todo'});
		return {summaries, failures, passes, hasFailed};
	},
};
