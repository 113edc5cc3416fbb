import {expect, test} from 'vitest';
import {mendedFailures, standingFailures} from '../../source/model/test-failures.js';
import {testProject} from '../support/project.js';
import {printed, runsOf} from '../support/test-runs.js';

const FILES = {
	'package.json': JSON.stringify({scripts: {test: 'vitest run', 'test:unit': 'vitest run unit'}}),
	'a.test.ts': '',
	'b.test.ts': '',
	'web/a.test.ts': '',
	'go.mod': 'module shop\n',
	'x/x_test.go': '',
	'y/y_test.go': '',
};

function vitest(names, passed = 9, file = 'a.test.ts') {
	const failed = names.length > 0 ? `${names.length} failed | ` : '';
	const lines = names.map(name => ` FAIL  ${file} > ${name}\n`);
	const files = ` Test Files  1 ${failed ? 'failed' : 'passed'} (1)\n`;
	return `${lines.join('')}${files}      Tests  ${failed}${passed} passed (${passed + names.length})\n`;
}
const FAILS = vitest(['adds']);
const PASSES = vitest([], 10);
const ok = (...names) => names.map(name => `ok  \tshop${name}\t0.1s\n`).join('');
const goFails = (name, folder = '/x') => `--- FAIL: ${name} (0.00s)\nFAIL\nFAIL\tshop${folder}\t0.1s\nFAIL\n`;
const GO_FAILS = goFails('TestY');
const GO_TAIL = ok('/a', '/b', '/c');

const runs = (...calls) => runsOf(calls, testProject(FILES).root);
const names = list => list.map(({run, failures}) => [run.time, ...failures.map(({name}) => name)]);

const MENDED = [
	['npm test', FAILS, 'npm test 2>&1 | tail -5', PASSES],
	['npx vitest run a.test.ts', FAILS, 'npm test', PASSES],
	['npx vitest run a.test.ts -t adds', FAILS, 'CI=1 npx vitest run --reporter=dot', PASSES],
	['npm test', FAILS, 'npx vitest run a.test.ts', PASSES],
	['npm test', FAILS, 'npm test -- -t adds', PASSES],
	['npm test', FAILS, 'npm run -s test', PASSES],
	['npm test', FAILS, './other', ` ✓ a.test.ts > adds 1ms\n${PASSES}`],
	['npm test', FAILS, 'npm test', vitest(['other'])],
	['make test ARGS=-x', 'broken', 'make test ARGS=-x > /dev/null', ''],
	['sh verify.sh', FAILS, 'sh verify.sh', ''],
	['go test ./x -run Y', GO_FAILS, 'mise run test', `[test] $ go test ./...\n${ok('/x', '/y')}`],
	['go test ./x -run Y', GO_FAILS, 'mise run test | tail -2', ok('/x', '/y')],
	['mise run test', GO_FAILS, 'go test ./x -run "TestX|TestY"', ok('/x')],
	['mise run test', GO_FAILS, 'cd x && go test -count=1', ok('/x')],
	['go test ./...', goFails('TestY', ''), 'go test .', ok('')],
	['go test ./... | tail -3', 'FAIL', 'go test ./... | tail -3', GO_TAIL],
	['go test -tags a ./x', GO_FAILS, 'go test -tags=a,b ./...', ok('/x')],
	['go test ./...', printed('go-build').replaceAll('example.com/shop/tax', 'shop/x'), 'go test ./x', ok('/x')],
	['go test -c ./x', '# shop/x [shop/x.test]', 'go test -c ./x', ''],
	['pytest', printed('pytest-quiet'), 'pytest tests/test_price.py::TestShipping', '1 passed in 0.1s'],
	['cargo test', printed('cargo-failed'), 'cargo nextest run ships', printed('nextest-passed')],
	['npx mocha -g é', printed('mocha-failed'), './check', printed('mocha-passed')],
];

const STANDING = [
	['npm test', FAILS, 'npx vitest run b.test.ts', PASSES],
	['npm test', FAILS, 'npm test -- b.test.ts', PASSES],
	['npm test', FAILS, 'npm test -- -t other', PASSES],
	['npm test', FAILS, 'npm test -- -t test', PASSES],
	['npm test', FAILS, 'npm test -- --dir test', PASSES],
	['npm test', FAILS, 'npm run test:unit', PASSES],
	['npm test', FAILS, 'npx vitest run --exclude a.test.ts', PASSES],
	['npm test', FAILS, 'npx vitest run --config other.ts', PASSES],
	['npm test', FAILS, 'pnpm --filter web test', PASSES],
	['npm test', FAILS, 'cd web && npx vitest run', ` ✓ a.test.ts > adds 1ms\n${PASSES}`],
	['npm test', FAILS, 'pytest', '9 passed in 0.1s'],
	['npm test', FAILS, './other', PASSES],
	['npm test', FAILS, 'npm test | head -1', ' RUN  v4.1.12 /shop'],
	['npm test', FAILS, 'npm test', printed('vitest-none')],
	['npm test', FAILS, 'npm test', vitest(['other'], 2)],
	['npm test', FAILS, 'npm test -- --bail 1', vitest(['other'])],
	['npm test', FAILS, 'npm test | tail -2', ' FAIL  a.test.ts > other\n      Tests  2 failed | 8 passed (10)'],
	['npm test', FAILS, 'git stash; npm test; git stash pop', PASSES],
	['npm test', 'broken', 'npx vitest run a.test.ts', PASSES],
	['cd web && npx vitest run', FAILS, 'npm test', PASSES],
	['E2E=1 npm test', FAILS, 'npm test', PASSES],
	['mise run test', GO_FAILS, 'go test ./x -run TestX', ok('/x')],
	['mise run test', GO_FAILS, "go test ./x -run '^Test$'", ok('/x')],
	['mise run test', GO_FAILS, 'go test -v ./y', `--- PASS: TestY (0.00s)\n${ok('/y')}`],
	['mise run test:integration', GO_FAILS, 'go test ./...', ok('/x')],
	['go test ./...', GO_FAILS, 'go test', ok('')],
	['go test ./...', GO_FAILS, 'go test -short ./...', ok('/x')],
	['go test ./...', GO_FAILS, 'go test ./... | grep ok', ok('/y')],
	['go test ./...', GO_FAILS, 'go test ./...', 'FAIL\tshop/x [build failed]\nFAIL'],
	['go test ./...', GO_FAILS, 'go test ./...', `panic: boom\n${goFails('TestA')}`],
	['go test -tags a ./x', GO_FAILS, 'go test ./...', ok('/x')],
	['pytest', printed('pytest-quiet'), 'pytest -k "not free"', '1 passed in 0.1s'],
	['pytest', printed('pytest-quiet'), 'pytest tests/test_price.py::TestShip', '1 passed in 0.1s'],
	['cargo test --workspace', printed('cargo-failed'), 'cargo test -p other', printed('cargo-passed')],
	['mvn test', printed('maven-failed'), 'mvn test -Dtest=TaxTest', printed('maven-passed')],
	['./gradlew test', printed('gradle-failed'), './gradlew :tax:test', printed('gradle-passed')],
];

test.each(MENDED)('a failure of %j (%#) is mended', (first, failure, second, output) => {
	const all = runs([first, failure, 1], [second, output]);
	expect(standingFailures(all).filter(({run}) => run === all[0])).toEqual([]);
	expect(mendedFailures(all)).toEqual([{run: all[0], failures: all[0].failures, mendedBy: all[1]}]);
});

test.each(STANDING)('a failure of %j (%#) stands', (first, failure, second, output) => {
	const all = runs([first, failure, 1], [second, output]);
	expect(all).toHaveLength(2);
	expect(standingFailures(all)[0]).toEqual({run: all[0], failures: all[0].failures});
	expect(mendedFailures(all)).toEqual([]);
});

test('a failure belongs to the last run in which it failed, and is mended by the first that clears it', () => {
	const all = runs(
		['npm test', vitest(['adds', 'rounds', 'ships'])],
		['npx vitest run -t adds', vitest(['adds'], 0)],
		['npx vitest run -t rounds', PASSES],
		['npm test', PASSES],
		['npm test', PASSES],
	);
	expect(names(standingFailures(all.slice(0, 3)))).toEqual([
		[0, 'ships'],
		[1, 'adds'],
	]);
	expect(standingFailures(all)).toEqual([]);
	expect(names(mendedFailures(all))).toEqual([
		[0, 'rounds'],
		[0, 'ships'],
		[1, 'adds'],
	]);
	expect(mendedFailures(all).map(({mendedBy}) => mendedBy.time)).toEqual([2, 3, 3]);
});

test('failures whose names were cut off stand when the named ones have passed', () => {
	const cut = ' FAIL  a.test.ts > adds\n      Tests  3 failed | 7 passed (10)';
	expect(names(standingFailures(runs(['npm test | tail -2', cut], ['npm test -- -t adds', PASSES])))).toEqual([
		[0],
	]);
});

test('a failure without a name gives way to one of the same command', () => {
	const all = runs(['npm test', 'broken', 1], ['npm test', 'broken', 1], ['npm test', FAILS, 1]);
	expect([names(standingFailures(all)), mendedFailures(all)]).toEqual([[[2, 'adds']], []]);
});

test('a run of an earlier format is mended by the same command', () => {
	const [failed, narrow, passed] = runs(['npm test', 'broken', 1], ['npx vitest', PASSES], ['npm test', PASSES]);
	const old = {...failed, reach: null};
	expect([standingFailures([old, narrow]).length, standingFailures([old, passed]).length]).toEqual([1, 0]);
});
