import {stripVTControlCharacters} from 'node:util';
import {expect, test} from 'vitest';
import {printed, runOf} from '../../support/test-runs.js';

const ARROWS = ['price > shipping > ships free from 50', 'café (2)'];
const CHEVRONS = ['price › shipping › ships free from 50', 'café (2)'];
const MOCHA = ['café (2)', 'price shipping ships free from 50'];
const NODE = ['load.test.js', 'ships free from 50', 'café (2)'];
const PYTEST = ['TestShipping::test_free', 'test_each[a - b]', 'test_db'];
const GO = ['TestShipping/free_from_50'];
const NONE = [null, null, null];

/** The counts are passed, failed and skipped. */
const REPORTS = [
	['vitest-failed', 'failed', [1, 2, 1], ['load.test.js', ...ARROWS]],
	['vitest-load', 'failed', [1, 0, 3], ['load.test.js']],
	['vitest-passed', 'passed', [4, 0, 1]],
	['vitest-verbose', 'passed', [4, 0, 1]],
	['vitest-none', 'unknown', [0, 0, 5]],
	['jest-failed', 'failed', [1, 2, 1], [...CHEVRONS, 'load.test.js']],
	['jest-load', 'failed', [1, 0, 3], ['load.test.js']],
	['jest-passed', 'passed', [4, 0, 1]],
	['jest-none', 'unknown', [0, 0, 5]],
	['mocha-failed', 'failed', [1, 2, 1], MOCHA],
	['mocha-passed', 'passed', [3, 0, 1]],
	['node-tap-failed', 'failed', [1, 3, 1], NODE],
	['node-tap-passed', 'passed', [5, 0, 2]],
	['node-spec-failed', 'failed', [1, 3, 1], NODE],
	['node-spec-passed', 'passed', [5, 0, 2]],
	['node-none', 'unknown', [0, 0, 5]],
	['playwright-failed', 'failed', [1, 2, 1], CHEVRONS],
	['playwright-passed', 'passed', [3, 0, 1]],
	['playwright-flaky', 'passed', [1, 0, 0]],
	['bun-failed', 'failed', [1, 3, 1], ['load.test.js', ...ARROWS]],
	['bun-colour', 'failed', [1, 2, 1], ARROWS],
	['bun-passed', 'passed', [4, 0, 1]],
	['pytest-failed', 'failed', [1, 3, 1], PYTEST],
	['pytest-xdist', 'failed', [1, 3, 1], PYTEST],
	['pytest-quiet', 'failed', [1, 1, 0], ['TestShipping::test_free']],
	['pytest-load', 'failed', [0, 1, 0], ['bad/test_load.py']],
	['pytest-passed', 'passed', [4, 0, 1]],
	['pytest-none', 'unknown', [0, 0, 0]],
	[
		'unittest-failed',
		'failed',
		[0, 3, 1],
		['test_each (test_price.Price.test_each)', 'test_free (test_price.Price.test_free)'],
	],
	['unittest-passed', 'passed', [3, 0, 1]],
	['unittest-none', 'unknown', [0, 0, 0]],
	['go-failed', 'failed', [null, 1, null], GO],
	['go-verbose', 'failed', [4, 1, 1], GO],
	['go-json', 'failed', [1, 1, 0], GO],
	['go-build', 'failed', NONE, ['example.com/shop/tax']],
	['go-passed', 'passed', NONE],
	['go-none', 'unknown', [0, 0, 0]],
	['gotestsum-failed', 'failed', [4, 2, 1], GO],
	['gotestsum-passed', 'passed', [6, 0, 1]],
	['cargo-failed', 'failed', [1, 1, 1], ['tests::ships_free']],
	['cargo-all', 'failed', [2, 2, 1], ['tests::ships_free', 'src/lib.rs - price (line 1)']],
	['cargo-build', 'failed', NONE],
	['cargo-passed', 'passed', [4, 0, 1]],
	['nextest-failed', 'failed', [1, 1, 1], ['tests::ships_free']],
	['nextest-passed', 'passed', [3, 0, 1]],
	['maven-failed', 'failed', [1, 2, 1], ['PriceTest.shipsFree', 'PriceTest.loads']],
	['maven-build', 'failed', NONE],
	['maven-passed', 'passed', [3, 0, 1]],
	['gradle-failed', 'failed', [1, 2, 1], ['PriceTest > loads', 'PriceTest > shipsFree']],
	['gradle-build', 'failed', NONE],
	['gradle-passed', 'passed', NONE],
	['rspec-failed', 'failed', [1, 1, 1], ['Price shipping is free from 50']],
	['rspec-load', 'failed', [0, 0, 0], ['bad/load_spec.rb']],
	['rspec-passed', 'passed', [2, 0, 1]],
	['pnpm-failed', 'failed', [2, 2, 1], MOCHA],
	['turbo-failed', 'failed', [2, 2, 1], MOCHA],
];

const prefixed = prefix => text => text.replace(/^/gm, prefix);
const FORMS = {
	'as it was printed': text => text,
	'without colours': stripVTControlCharacters,
	'with CRLF and a BOM': text => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
	'from Turborepo': prefixed('@shop/web:test:unit: '),
	'from pnpm': prefixed('apps/web test: '),
	'from mise': prefixed('\x1b[34m[test:ci]\x1b[0m '),
	'from Docker Compose': prefixed('app-1  | '),
};

const gist = run => [run.result, [run.passed, run.failed, run.skipped], run.failures.map(({name}) => name)];

test.each(REPORTS)(
	'%s is read in every form, from a script that hides the exit code',
	(name, result, counts, names = []) => {
		for (const [form, change] of Object.entries(FORMS))
			expect(gist(runOf('./check || true', change(printed(name)))), form).toEqual([result, counts, names]);
	},
);

const COMMANDS = {
	node: 'node --test',
	nextest: 'cargo nextest run',
	maven: 'mvn test',
	go: 'go test ./...',
	pnpm: 'pnpm -r test',
};

test.each(REPORTS.filter(([, result]) => result === 'failed'))('no end of %s is a pass', name => {
	const runner = name.split('-')[0];
	const lines = printed(name).trimEnd().split('\n');
	for (let kept = 1; kept <= 10; kept++) {
		const line = `${COMMANDS[runner] ?? `${runner} test`} 2>&1 | tail -${kept}`;
		expect(runOf(line, lines.slice(-kept).join('\n')).result, line).not.toBe('passed');
	}
});

test.each([
	['vitest-failed', 'price.test.js'],
	['jest-failed', 'price.test.js'],
	['node-tap-failed', 'price.test.js'],
	['node-spec-failed', 'price.test.js'],
	['playwright-failed', 'price.spec.js'],
	['bun-failed', 'price.test.js'],
	['pytest-failed', 'tests/test_price.py'],
	['go-failed', 'example.com/shop/price/price_test.go'],
	['cargo-failed', 'src/lib.rs'],
	['rspec-failed', 'spec/price_spec.rb'],
])('%s gives the file %s', (name, file) => {
	expect(runOf('make test', printed(name)).failures.find(failure => /free/.test(failure.name)).file).toBe(file);
});

test('several runners in one output add up, and one failure decides', () => {
	const output = ['pytest-quiet', 'vitest-passed', 'rspec-passed', 'rspec-passed'].map(printed).join('');
	expect(gist(runOf('sh all.sh', output))).toEqual(['failed', [9, 1, 3], ['TestShipping::test_free']]);
});

test("two packages' lines are told apart when they are mixed", () => {
	const [one, other] = ['mocha-failed', 'jest-passed'].map(name => printed(name).split('\n'));
	const mixed = one.flatMap((line, at) => [`a:test: ${line}`, `b:test: ${other[at] ?? ''}`]);
	expect(gist(runOf('turbo test | cat', mixed.join('\n')))).toEqual(['failed', [5, 2, 2], MOCHA]);
});

test('the list of failures is bounded, and the count is not', () => {
	const output = Array.from({length: 5000}, (_, at) => `--- FAIL: Test${at} (0.00s)\n`).join('');
	const run = runOf('go test ./...', output, 1);
	expect([run.failures.length, run.failed]).toEqual([50, 5000]);
});
