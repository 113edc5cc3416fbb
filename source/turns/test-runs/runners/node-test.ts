/** `node --test`, with its spec and TAP reporters. Both print a suite after its tests, and name a test without it. */
import type {TestFailure} from '../../../model/test-runs.js';
import type {TestCounts, TestRunner} from './runner.js';

const SPEC = /^(?<indent> *)(?<mark>[✔✖]) (?<name>.+) \([\d.]+ms\)$/;
const TAP = /^(?<indent> *)(?<mark>ok|not ok) \d+ - (?!.* # (?:SKIP|TODO))(?<name>.+)$/;
const PLACE_BEFORE = /^test at (.+):\d+:\d+$/;
const PLACE_AFTER = /^ *location: '(.+):\d+:\d+'$/;

function summariesOf(text: string): TestCounts[] {
	const blocks = text.match(/(?:^[ℹ#] (?:pass|fail|cancelled|skipped|todo) \d+(?:\n|$))+/gm) ?? [];
	return blocks
		.filter(block => block.includes('fail'))
		.map(block => {
			const count = (word: string) => Number(new RegExp(`${word} (\\d+)`).exec(block)?.[1] ?? 0);
			return {
				passed: block.includes('pass') ? count('pass') : null,
				failed: count('fail') + count('cancelled'),
				skipped: count('skipped') + count('todo'),
			};
		});
}

function testsOf(text: string): {failures: TestFailure[]; passes: TestFailure[]} {
	const failures: TestFailure[] = [];
	const passes: TestFailure[] = [];
	const listedAtEnd: TestFailure[] = [];
	let latest: TestFailure | undefined;
	let file: string | undefined;
	let failedDepth = 0;
	for (const line of text.split('\n')) {
		if (latest) latest.file ??= PLACE_AFTER.exec(line)?.[1];
		if (/^ *failureType: 'subtestsFailed'$/.test(line) && latest === failures.at(-1)) failures.pop();
		const {indent = '', mark, name: printed} = (SPEC.exec(line) ?? TAP.exec(line))?.groups ?? {};
		const name = mark?.endsWith('ok') ? printed?.replace(/\\([#\\])/g, '$1') : printed;
		if (name) {
			latest = {name, file};
			if (mark === '✔' || mark === 'ok') passes.push(latest);
			else if (file) listedAtEnd.push(latest);
			else {
				if (indent.length >= failedDepth) failures.push(latest);
				failedDepth = indent.length;
			}
		}
		file = PLACE_BEFORE.exec(line)?.[1];
	}
	const placed = new Set(listedAtEnd.map(({name}) => name));
	return {failures: [...listedAtEnd, ...failures.filter(({name}) => !placed.has(name))], passes};
}

/** A file that fails outside its tests is named by its absolute path. */
const asWholeFile = ({name, file}: TestFailure): TestFailure =>
	file && name.endsWith(file) ? {name: file, file} : {name, file};

export const nodeTest: TestRunner = {
	name: 'node',
	commands: ['node', 'tsx'],
	flags: {
		name: '--test-name-pattern=',
		filter: '--test-skip-pattern= --test-only',
		harmless: '--test --test-reporter= --test-concurrency= --test-timeout= --import= --experimental-strip-types',
	},
	sign: /^(?:[ℹ#] (?:pass|fail) \d+$|TAP version \d+$|✖ failing tests:$| *not ok \d+ - | *✖ .+ \(\d+\.\d+ms\)$)/m,
	failureLines: ['# fail 1', 'ℹ fail 1'],
	read(text) {
		const {failures, passes} = testsOf(text);
		return {summaries: summariesOf(text), failures: failures.map(asWholeFile), passes};
	},
};
