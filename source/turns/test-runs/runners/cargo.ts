import {longestOf, summariesIn, type TestRunner, testsIn} from './runner.js';

const SUMMARY = /^test result: (?:ok|FAILED)\. .*/gm;
const LISTED = /^(?:test )?(?<name>.+?)(?: - should panic)? (?:\.{3}|---) FAILED$/gm;
const AT_END = /^failures:(?:\n {4}\S.*)+/gm;
const PANIC = /^thread '(?<name>[^'\n]+)'(?: \(\d+\))? panicked at (?<file>[^/:\n][^:\n]*):\d/gm;
const FAILED = /^error: (?:(?:doc)?test failed, to rerun|could not compile `.+` \((?:.+ )?test\b)/m;

export const cargo: TestRunner = {
	name: 'cargo',
	commands: ['cargo test', 'cargo t'],
	flags: {
		package: '-p= --package=',
		harmless:
			'--no-fail-fast --no-run --nocapture --no-capture --show-output --test-threads= -j= --offline --locked',
		filter: '--lib --bins --doc --tests --test= --bin= --exact --skip= --exclude=',
		extra: '--workspace --all --all-features --features= -F= --include-ignored',
	},
	operands: 'name',
	sign: new RegExp(String.raw`^test result: (?:ok|FAILED)\. |^test \S+ \.{3} (?:ok|FAILED)$|${FAILED.source}`, 'm'),
	failureLines: ['test result: FAILED. 0 passed; 1 failed', 'error: test failed'],
	reportsInParts: true,
	read(text) {
		const files = new Map(testsIn(text, PANIC).map(({name, file}) => [name, file]));
		const atEnd = testsIn((text.match(AT_END) ?? []).join('\n'), /^ {4}(?<name>.+)/gm);
		return {
			summaries: summariesIn(text, SUMMARY, {passed: 'passed', failed: 'failed', skipped: 'ignored'}),
			failures: longestOf(atEnd, testsIn(text, LISTED)).map(({name}) => ({name, file: files.get(name)})),
			passes: testsIn(text, /^test (?<name>.+?)(?: - should panic)? \.{3} ok$/gm),
			hasFailed: FAILED.test(text) || /^error: could not compile /m.test(text),
			// It ends with the first program that fails, unless it is told to go on.
			hasStopped: !/^error: \d+ targets? failed/m.test(text),
		};
	},
};
