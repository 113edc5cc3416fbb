import type {TestFailure} from '../../../model/test-runs.js';
import {summariesIn, type TestRunner} from './runner.js';

const FILE = /^(\S.*\.[cm]?[jt]sx?):$/;
const TEST = /^(?<mark>\(pass\)|\(fail\)|✓|✗) (?<name>.+?)(?: \[[\d.]+m?s\])?$/;
const SUMMARY = /(?:^ *\d+ (?:pass|skip|todo|filtered out|fail)$\n?)+/gm;

export const bun: TestRunner = {
	name: 'bun',
	commands: ['bun test'],
	flags: {name: '-t= --test-name-pattern=', bail: '--bail', harmless: '-u --update-snapshots'},
	sign: /^(?:bun test v\d|Ran \d+ tests? across \d+ file|\(fail\) | \d+ fail$)/m,
	failureLines: [' 1 fail'],
	read(text) {
		const failures: TestFailure[] = [];
		const passes: TestFailure[] = [];
		let file: string | undefined;
		for (const line of text.split('\n')) {
			// A long report repeats its failures at the end, without their files.
			file = /^\d+ tests? failed:$/.test(line) ? undefined : (FILE.exec(line)?.[1] ?? file);
			if (file && line === '# Unhandled error between tests') failures.push({name: file, file});
			const {mark, name} = TEST.exec(line)?.groups ?? {};
			if (name) (mark === '(pass)' || mark === '✓' ? passes : failures).push({name, file});
		}
		const summaries = summariesIn(text, SUMMARY, {passed: 'pass', failed: 'fail', skipped: 'skip|todo'});
		return {summaries, failures, passes, hasFailed: /^ \d+ errors?$/m.test(text)};
	},
};
