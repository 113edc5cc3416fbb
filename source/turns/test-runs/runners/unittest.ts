import {type TestCounts, type TestRunner, testsIn} from './runner.js';

const NAME = String.raw`(?<name>\w+ \([\w.]+\))`;
const SUMMARY = /^Ran (?<total>\d+) tests? in [\d.]+s\n+(?:OK|FAILED|NO TESTS RAN)(?: \((?<counts>.+)\))?$/gm;

function summaryOf({total, counts = ''}: Record<string, string | undefined>): TestCounts {
	const pairs = new Map(counts.split(', ').map(pair => pair.split('=') as [string, string]));
	const count = (...words: string[]) => words.reduce((sum, word) => sum + Number(pairs.get(word) ?? 0), 0);
	const failed = count('failures', 'errors', 'unexpected successes');
	const skipped = count('skipped', 'expected failures');
	// Each failing subtest is counted, so there can be more failures than tests.
	return {passed: Math.max(0, Number(total) - failed - skipped), failed, skipped};
}

export const unittest: TestRunner = {
	name: 'unittest',
	commands: ['unittest discover', 'unittest', 'manage.py test'],
	flags: {name: '-k=', bail: '-f --failfast', harmless: '-b --buffer --keepdb --noinput', filter: '-p= -s='},
	sign: /^(?:Ran \d+ tests? in [\d.]+s$|FAILED \((?:failures|errors)=\d|(?:FAIL|ERROR): test\w* \([\w.]+\))/m,
	failureLines: ['FAILED (failures=1)'],
	read: text => ({
		summaries: [...text.matchAll(SUMMARY)].map(({groups = {}}) => summaryOf(groups)),
		failures: testsIn(text, new RegExp(`^(?:FAIL|ERROR): ${NAME}`, 'gm')),
		passes: testsIn(text, new RegExp(String.raw`^${NAME} \.{3} ok$`, 'gm')),
		hasFailed: /^FAILED \(\w/m.test(text),
		hasStopped: /^ERROR: (?:setUp(?:Class|Module) |\w+ \(unittest\.loader)/m.test(text),
	}),
};
