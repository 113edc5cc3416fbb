import {countOf, type TestRunner, testsIn} from './runner.js';

const SUMMARY = /^\d+ examples?, \d+ failures?.*/gm;
const FAILURE = /^rspec '?(?<file>[^:[\n]+)(?::\d+|\[[\d:]+\])'? # (?<name>.+)/gm;
const NOT_LOADED = /^An error occurred while loading (?<file>.+)\.$/gm;

export const rspec: TestRunner = {
	name: 'rspec',
	commands: ['rspec'],
	flags: {name: '-e= --example=', bail: '--fail-fast', harmless: '-f= -fd -fp --format= --seed= --order= -b'},
	sign: /^\d+ examples?, \d+ failures?|^rspec '?\.\/\S+ # /m,
	failureLines: ['2 examples, 1 failure'],
	read: text => ({
		summaries: (text.match(SUMMARY) ?? []).map(line => {
			const failed = countOf(line, 'failures?');
			const skipped = countOf(line, 'pending');
			return {passed: countOf(line, 'examples?') - failed - skipped, failed, skipped};
		}),
		failures: [...testsIn(text, FAILURE), ...testsIn(text, NOT_LOADED)],
		hasFailed: /\d errors? occurred outside of examples/.test(text),
	}),
};
