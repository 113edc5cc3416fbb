import {cargo} from './cargo.js';
import {summariesIn, type TestRunner, testsIn} from './runner.js';

const SUMMARY = /^ *Summary \[ *[\d.]+s\] [\d/]+ tests? run: .*/gm;
const listed = (outcome: string) =>
	new RegExp(String.raw`^ *(?:${outcome}) \[ *[\d.]+s\] (?:\([ \d/─]+\) )?\S+ +(?<name>\S+)$`, 'gm');
const FAILED = 'FAIL|TIMEOUT|ABORT|SIG[A-Z]+';

export const nextest: TestRunner = {
	name: 'nextest',
	commands: ['cargo nextest run'],
	flags: {...cargo.flags, filter: `${cargo.flags.filter} -E=`},
	operands: 'name',
	sign: /^ *(?:Summary|PASS|FAIL) \[ *[\d.]+s\] |^ *Nextest run ID /m,
	failureLines: ['     Summary [   0.011s] 2 tests run: 1 passed, 1 failed', 'error: test run failed'],
	read(text) {
		const summaries = summariesIn(text, SUMMARY, {
			passed: 'passed',
			failed: 'failed|timed out',
			skipped: 'skipped',
		});
		// After the summary, a test that was tried again is listed only if its last try failed.
		const lastTries = testsIn(text.split(SUMMARY)[1] ?? '', listed(String.raw`TRY \d+ (?:${FAILED})`));
		return {
			summaries,
			failures: [...testsIn(text, listed(FAILED)), ...lastTries],
			passes: testsIn(text, listed('PASS')),
			hasFailed: /^error: test run failed/m.test(text),
			hasStopped: /\] \d+\/\d+ tests? run/.test(text),
		};
	},
};
