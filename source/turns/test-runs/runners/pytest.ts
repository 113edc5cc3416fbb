import {longestOf, summariesIn, type TestRunner, testsIn} from './runner.js';

const COUNT = String.raw`\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?|rerun|subtests \w+)`;
const SUMMARY = String.raw`^(?:=+ )?(?:${COUNT}(?:, ${COUNT})*|no tests ran) in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$`;
const NAME = String.raw`(?<name>[^\s[]+(?:\[.*?\])?)`;
const FILE = String.raw`(?<file>[^\s:][^:\n]*\.py)`;

const AT_END = new RegExp(`^(?:FAILED|ERROR) ${FILE}(?:::${NAME})?(?: - .*)?$`, 'gm');
const verbose = (outcome: string) => new RegExp(`^${FILE}::${NAME} (?:${outcome})\\b`, 'gm');
const PASS_FIRST = new RegExp(String.raw`^(?:\[gw\d+\] \[ *\d+%\] )?PASSED ${FILE}::${NAME}$`, 'gm');

export const pytest: TestRunner = {
	name: 'pytest',
	commands: ['pytest', 'py.test'],
	flags: {
		name: '-k=',
		bail: '-x -xvs -xv -xq -xs -vx -svx --exitfirst --maxfail=',
		harmless: '-s -sv -vs -l -r= -ra -rA -n= -p= -W= --tb= --no-header --durations= --cov= --cov-report= --no-cov',
		filter: '--lf --last-failed --deselect= --ignore=',
	},
	sign: new RegExp(`${SUMMARY}|^=+ test session starts =+$|^FAILED ${FILE}::|\\.py::\\S+ FAILED`, 'm'),
	failureLines: ['1 failed, 1 passed in 0.01s'],
	read: text => ({
		// An interrupted run counts its passes like any other.
		summaries: summariesIn(/^!+ KeyboardInterrupt/m.test(text) ? '' : text, new RegExp(SUMMARY, 'gm'), {
			passed: 'passed|xpassed',
			failed: 'failed|errors?',
			skipped: 'skipped|xfailed',
		}),
		failures: longestOf(testsIn(text, AT_END), testsIn(text, verbose('FAILED|ERROR'))),
		passes: [verbose('PASSED'), PASS_FIRST].flatMap(pattern => testsIn(text, pattern)),
		hasFailed: /^=+ (?:FAILURES|ERRORS) =+$|^\S+\.py [.sxX]*[FE][.FEsxX]* +\[ *\d+%\]$/m.test(text),
		hasStopped: /^!+ .+ !+$/m.test(text),
	}),
};
