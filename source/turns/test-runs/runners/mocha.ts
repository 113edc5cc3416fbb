import type {TestFailure} from '../../../model/test-runs.js';
import {Outline} from './outline.js';
import {summariesIn, type TestRunner} from './runner.js';

const SUMMARY = /^ *\d+ passing \(\d+\w+\)(?:\n+ *\d+ pending)?(?:\n+ *\d+ failing)?$|^ +\d+ failing$/gm;
/** A line for each suite, and then the test's own with a colon. */
const FAILURE = /^ {2}\d+\) ((?:\S.*\n {5,}){0,20}?\S.*):$/gm;
const PASS = /^ +[✔✓] (.+?)(?: \(\d+ms\))?$/;

export const mocha: TestRunner = {
	name: 'mocha',
	commands: ['mocha'],
	flags: {name: '-g= --grep= -f= --fgrep=', bail: '-b --bail', harmless: '-R= -t= --exit -r= --require='},
	sign: /^ *\d+ passing \(\d+\w+\)$|^ {2}\d+ failing$/m,
	failureLines: ['  1 failing'],
	read(text) {
		const summaries = summariesIn(text, SUMMARY, {passed: 'passing', failed: 'failing', skipped: 'pending'});
		const hasPassed = summaries.every(({failed}) => failed === 0);
		const described = hasPassed ? [] : [...text.matchAll(FAILURE)];
		const failures = described.map(([, titles = '']) => ({name: titles.replace(/\n +/g, ' ')}));
		const passes: TestFailure[] = [];
		const outline = new Outline();
		for (const line of text.split('\n').filter(Boolean)) {
			const suites = outline.enter(line);
			const title = PASS.exec(line)?.[1];
			if (title) passes.push({name: [...suites, title].join(' ')});
		}
		return {summaries, failures, passes};
	},
};
