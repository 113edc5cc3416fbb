import type {TestFailure} from '../../../model/test-runs.js';
import {asText, parseFields} from '../../../system/fields.js';
import {foldersAbove} from '../../../system/paths.js';
import {NOTHING_RAN, PASS_WITHOUT_COUNTS, type RunnerReport, type TestCounts, type TestRunner} from './runner.js';

const TEST = /^ *--- (?<outcome>PASS|FAIL|SKIP): (?<name>\S+) \([\d.]+s\)$/;
const PACKAGE =
	/^(?<word>ok|FAIL|\?)\s+(?<path>\S+)(?<rest>\s+(?:[\d.]+s|\(cached\)|\[(?:build failed|setup failed|no test files)\]).*)$/m;
const STARTED = /^=== (?:RUN|CONT|NAME) +(\S+)$/;
const LOGGED = /^ +(\S+_test\.go):\d+: /;
const BROKEN_BUILD = /^# \S+ \[\S+\.test\]$/m;
const NO_PACKAGE = /^(?:stat .+: directory not found|package \S+: build constraints exclude all|no Go files in )/m;

type Outcome = {outcome: string; name: string};

/** A parent fails with its subtest. */
export function withoutParents<Test extends {name: string}>(tests: Test[]): Test[] {
	const parents = new Set(tests.flatMap(({name}) => [...foldersAbove(name)]));
	return tests.filter(({name}) => !parents.has(name));
}

/** The events of `-json` hold the plain report, with the packages' lines mixed. */
function plainLines(text: string): string[] {
	const packages = new Map<string | undefined, string>();
	for (const line of text.split('\n')) {
		const event = line.startsWith('{"') ? parseFields(line) : undefined;
		const path = asText(event?.Package);
		packages.set(path, (packages.get(path) ?? '') + (event ? (asText(event.Output) ?? '') : `${line}\n`));
	}
	return [...packages.values()].join('').split('\n');
}

/** Only a verbose report names the tests that pass, and so has counts. */
function summaryOf(tests: Outcome[], word: string | undefined): TestCounts {
	const count = (wanted: string) => withoutParents(tests.filter(({outcome}) => outcome === wanted)).length;
	if (!tests.some(({outcome}) => outcome !== 'FAIL'))
		return {...PASS_WITHOUT_COUNTS, failed: word === 'FAIL' ? count('FAIL') || null : null};
	return {passed: count('PASS'), failed: count('FAIL'), skipped: count('SKIP')};
}

function read(text: string): RunnerReport {
	const summaries: TestCounts[] = [];
	const failures: TestFailure[] = [];
	const passes: TestFailure[] = [];
	const files = new Map<string, string>();
	let tests: Outcome[] = [];
	let current = '';

	/** Tests come before the line that names their package. */
	function endPackage(path?: string): void {
		for (const {name} of withoutParents(tests.filter(({outcome}) => outcome === 'FAIL')))
			failures.push({name, file: path && [path, files.get(name)].filter(Boolean).join('/')});
		for (const {name, outcome} of tests) if (outcome === 'PASS') passes.push({name, file: path});
		tests = [];
		files.clear();
	}

	const lines = plainLines(text);
	const isMisnamed = NO_PACKAGE.test(text);
	for (const line of lines) {
		const test = TEST.exec(line)?.groups as Outcome | undefined;
		if (test) tests.push(test);
		current = test?.name ?? STARTED.exec(line)?.[1] ?? current;
		const file = LOGGED.exec(line)?.[1];
		if (file) files.set(current, file);
		const {word, path, rest = ''} = PACKAGE.exec(line)?.groups ?? {};
		if (!path) continue;
		const hasRun = !rest.includes('[no test') && !(isMisnamed && rest.includes('[setup failed]'));
		summaries.push(hasRun ? summaryOf(tests, word) : NOTHING_RAN);
		if (word === 'ok' && hasRun) passes.push({name: path, file: path});
		if (word === 'FAIL' && hasRun && !tests.some(({outcome}) => outcome === 'FAIL'))
			failures.push({name: path, file: path});
		// A filter can have taken out the line of the package that these failures belong to.
		const isAnothers = word !== 'FAIL' && tests.some(({outcome}) => outcome === 'FAIL');
		endPackage(isAnothers ? undefined : path);
	}
	if (tests.length > 0 && lines.includes('PASS')) summaries.push(summaryOf(tests, undefined));
	endPackage();
	const hasStopped = lines.some(line => /^(?:panic|fatal error): /.test(line));
	const hasFailed =
		(lines.includes('FAIL') && !isMisnamed) || BROKEN_BUILD.test(text) || /^panic: test timed out/m.test(text);
	return {summaries, failures, passes, hasFailed, hasStopped};
}

export const go: TestRunner = {
	name: 'go',
	commands: ['go test'],
	flags: {
		name: '-run=',
		bail: '-failfast',
		harmless:
			'-c -o= -count= -timeout= -json -p= -parallel= -cover -coverprofile= -covermode= -coverpkg= -shuffle= -vet=',
		filter: '-short -skip=',
		extra: '-tags= -race -bench=',
	},
	operands: 'package',
	sign: new RegExp(
		String.raw`${PACKAGE.source}|${BROKEN_BUILD.source}|^ *--- (?:PASS|FAIL): \S+ \(|^=== RUN {3}|^\{"Time":"[^"]+","Action":`,
		'm',
	),
	failureLines: ['FAIL\texample.com/a\t0.1s', 'FAIL'],
	reportsInParts: true,
	endsWithFailure: output => !output.includes('"Action":'),
	read,
};
