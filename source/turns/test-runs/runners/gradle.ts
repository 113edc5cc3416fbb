import {countOf, NOTHING_RAN, PASS_WITHOUT_COUNTS, type TestCounts, type TestRunner, testsIn} from './runner.js';

const TASK = String.raw`^> Task \S*:(?:test|\w+Test)`;
const FAILED = /^> (?:Task \S*:(?:test|\w*Test(?:Java|Kotlin)?) FAILED$|There were failing tests)/m;
const SUMMARY = /^\d+ tests? completed, \d+ failed.*/gm;
const listed = (outcome: string) => new RegExp(`^(?=.* > )(?<name>[^>\\s].*) ${outcome}$`, 'gm');

/** It counts tests only when one fails. */
function summariesOf(text: string): TestCounts[] {
	if (/^BUILD SUCCESSFUL/m.test(text) && !FAILED.test(text) && !text.match(SUMMARY)) {
		const tasks = text.match(new RegExp(`${TASK}(?: .+)?$`, 'gm')) ?? [];
		const isIdle = tasks.length > 0 && tasks.every(task => /NO-SOURCE|SKIPPED/.test(task));
		return [isIdle ? NOTHING_RAN : PASS_WITHOUT_COUNTS];
	}
	return (text.match(SUMMARY) ?? []).map(line => {
		const failed = countOf(line, 'failed');
		const skipped = countOf(line, 'skipped');
		return {passed: countOf(line, 'tests?') - failed - skipped, failed, skipped};
	});
}

export const gradle: TestRunner = {
	name: 'gradle',
	commands: ['gradle', 'gradlew'],
	flags: {
		harmless: 'clean test -i --info --offline --no-daemon --console= --continue --rerun --rerun-tasks --stacktrace',
		bail: '--fail-fast',
		filter: '--tests=',
	},
	operands: 'filter',
	sign: new RegExp(`${TASK}(?: [A-Z-]+)?$|${FAILED.source}|${SUMMARY.source}`, 'm'),
	failureLines: ['BUILD FAILED in 1s'],
	read: text => ({
		summaries: summariesOf(text),
		failures: testsIn(text, listed('FAILED')),
		passes: testsIn(text, listed('PASSED')),
		hasFailed: FAILED.test(text) || /^(?:> Task \S*:compile\w+ FAILED|> Compilation failed)/m.test(text),
		// Other projects' tasks are not started after one has failed.
		hasStopped: /^(?:> Task |Execution failed for task '):[^\s:]+:/m.test(text),
	}),
};
