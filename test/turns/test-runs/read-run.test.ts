import {mkdirSync, symlinkSync} from 'node:fs';
import {expect, test} from 'vitest';
import {testProject} from '../../support/project.js';
import {printed, runOf, runsOf} from '../../support/test-runs.js';

const OK = 'ok  \tshop/a\t0.1s\nok  \tshop/b\t(cached)\nok  \tshop/c\t0.2s\n';
const tail = (name, lines) => printed(name).trimEnd().split('\n').slice(-lines).join('\n');

test.each([
	'cat old.log',
	'tail -50 /tmp/out.txt | grep -v x',
	'grep -rn FAIL docs',
	"sed -n '1,80p' README.md",
	'git show HEAD:notes.md',
	'git log -3',
	'git commit -m "Mend the tests"',
	'gh run view 1 --log-failed',
	'docker compose logs app',
	'docker exec app cat /tmp/log',
	'bash -c "cat old.log | head"',
	'echo "$LOG"',
	'sleep 30; tail ci.log',
	'for f in *.log; do cat $f; done',
	'find . -name "*.log" | xargs cat',
	'find . -name "*.log" -exec cat {} +',
	'cat old.log | ./summarize',
	'python3 -c "print(open(\'log\').read())"',
	'npm run build && cat old.log',
])('%j only reads a report, and is no run', line => {
	expect(runOf(line, printed('go-failed'))).toBeUndefined();
});

test.each([
	['./deploy.sh', 'Deployed 3 services\nok\nFAIL'],
	['cargo build', 'error: could not compile `shop` (lib) due to 1 previous error'],
	['go build ./...', '# shop/a\na.go:1:1: undefined: x'],
	['npx eslint .', '✖ 2 problems (2 errors, 0 warnings)'],
	['go test -c ./a', ''],
])('%j prints no report, and is no run', (line, output) => {
	expect(runOf(line, output)).toBeUndefined();
});

test.each([
	['sh verify.sh > out.log 2>&1; tail -40 out.log', 'sh verify.sh'],
	['rm -rf dist && ./migrate.sh && DB=x ./verify.sh 2>&1 | tee log; git push', 'DB=x ./verify.sh'],
	[
		'export A=1; make build && cd api && ./run-tests && ./deploy.sh',
		'export A=1 && make build && cd api && ./run-tests',
	],
	['docker compose run --rm app pytest | tail -40', 'docker compose run --rm app pytest'],
	["bash -c 'git clean -fd; ./verify.sh'", './verify.sh'],
	['gofmt -w a_test.go && ./check', './check'],
	['npm test && ./scripts/e2e.sh', 'npm test && ./scripts/e2e.sh'],
	['for i in 1 2; do go test ./a; done', 'go test ./a'],
	['out=$(go test ./... 2>&1); echo "$out"', 'go test ./...'],
])('%j is a run, of which %j is repeated', (line, command) => {
	expect(runOf(line, printed('go-failed'))).toMatchObject({result: 'failed', command});
});

test.each([
	['passed', 'go test ./... || true', OK],
	['passed', 'go test ./... | tail -20', OK],
	['passed', 'go test ./... | head -20', OK],
	['passed', 'go test ./... | grep -E "^(ok|FAIL)"', OK],
	['passed', 'go test ./... | grep -v "no test files"', OK],
	['passed', 'go test ./a | tail -1', 'ok  \tshop/a\t0.1s'],
	['passed', 'go test ./... > log; cat log', OK],
	['passed', 'go test ./... && npm run lint', OK, 1],
	['unknown', 'go test ./... | grep ok', OK],
	['unknown', 'go test ./... | grep -E "^(ok|--- FAIL)"', OK],
	['unknown', 'go test ./... | grep "ok|FAIL"', OK],
	['unknown', 'go test ./... | grep -v FAIL', OK],
	['passed', 'go test ./... | tail -3', OK],
	['unknown', 'go test ./... | head -3', OK],
	['unknown', 'go test ./... | head -n 3', OK],
	['unknown', 'go test ./... | head -50 | grep -E "ok|FAIL"', OK],
	['unknown', 'go test ./... | sed 3q', OK],
	['unknown', 'go test ./... > log; grep ok log', OK],
	['unknown', 'go test ./... > log; cat other.log', OK],
	['unknown', '(go test ./...; echo done) | grep ok', OK],
	['unknown', 'for p in a b; do go test ./$p; done | grep ok', OK],
	['unknown', 'docker run img sh -c "go test ./... | grep ok"', OK],
	['unknown', 'timeout 5 go test ./... | cat', OK],
	['unknown', 'go test ./...', OK, {code: null, isCut: true}],
	['unknown', 'go test ./...', OK, 137],
	['unknown', 'git stash && go test ./...; git stash pop', OK],
	['unknown', './check', OK, 1],
	['unknown', 'go test ./...; make e2e || true', OK],
	['passed', 'go test ./a; go test ./b ./c || true', OK],
	['unknown', 'make test | cat', `${OK}make: *** [Makefile:3: test] Error 1`],
	['passed', 'npm test | tail -6', tail('vitest-passed', 6)],
	['passed', 'npm test | grep -E "Test Files|Tests"', tail('vitest-passed', 4)],
	['unknown', 'npm test | grep " Tests "', '      Tests  4 passed (4)'],
	['unknown', 'npm test | head -3', ' RUN  v4.1.12 /shop'],
	['unknown', 'pnpm -r test | tail -6', tail('vitest-passed', 6)],
	['unknown', 'npx vitest run | tail -6; pytest | tail -1', tail('vitest-passed', 6)],
	['unknown', 'npm test', printed('vitest-none')],
	['unknown', 'npm test', printed('vitest-passed'), 1],
	['unknown', 'cat old.log; npm test', printed('vitest-failed')],
	['failed', 'npx vitest run --coverage', printed('vitest-passed'), 1],
	['failed', 'npm test', printed('vitest-failed')],
	['failed', 'go test ./... | tail -1', 'FAIL'],
	['failed', 'go test ./... | grep -n FAIL', '7:--- FAIL: TestA (0.00s)'],
	['failed', 'go test ./...', printed('go-failed'), {code: null, isCut: true}],
	['failed', 'cargo test --no-run', printed('cargo-build'), 101],
	['passed', 'mvn -q test', ''],
	['passed', 'mise run test', 'all fine'],
	['failed', 'make test', 'something broke', 2],
	['failed', 'npm run build && npm test', 'error TS2322', 2],
	['failed', 'mise run test | tail', '[test] ERROR task failed'],
	['unknown', 'make test | tail', 'something broke'],
	['unknown', 'npm run lint && npm test', '2 problems', 1],
	['unknown', 'npm test >/dev/null && git diff --stat', '', 1],
	['unknown', 'cd gone && npm test', 'bash: cd: gone: No such file or directory', 1],
	['unknown', 'npm run test:gone', 'npm error Missing script: "test:gone"', 1],
	[
		'unknown',
		'go test ./gone',
		'# ./gone\nstat /shop/gone: directory not found\nFAIL\t./gone [setup failed]\nFAIL',
		1,
	],
])('%s: %j (%#)', (result, ...call) => {
	expect(runOf(...call).result).toBe(result);
});

test("a script that runs every package's tests is not passed by the end of its output", () => {
	const {root} = testProject({'package.json': '{"scripts": {"test": "npm test --workspaces"}}'});
	expect(runsOf([['npm test | tail -6', tail('vitest-passed', 6)]], root)[0].result).toBe('unknown');
});

test('a runner that is not installed has not run', () => {
	expect(runOf('pytest', 'bash: pytest: command not found', 127)).toBeUndefined();
});

test("a failure's file is found in the project, behind a module's name or a package's prefix", () => {
	const {root} = testProject({'price/price_test.go': '', 'apps/web/price.test.js': ''});
	const fileOf = (line, output) => runsOf([[line, output]], root)[0].failures.at(-1).file;
	expect(fileOf('go test ./...', printed('go-failed'))).toBe('price/price_test.go');
	expect(fileOf('cd apps/web && npx vitest', printed('vitest-failed'))).toBe('apps/web/price.test.js');
	expect(fileOf('pnpm -r test', printed('vitest-failed').replace(/^/gm, 'apps/web test: '))).toBe(
		'apps/web/price.test.js',
	);
});

test('a spilled output is read whole, and one that cannot be read is cut off', () => {
	const noise = OK.repeat(500);
	const project = testProject({spilled: noise + printed('go-failed') + noise, passed: noise});
	symlinkSync('passed', project.path('link'));
	mkdirSync(project.path('folder'));
	const resultOf = name => runOf('./check | cat', OK, {code: 0, outputPath: project.path(name)}).result;
	expect(['spilled', 'passed', 'gone', 'link', 'folder'].map(resultOf)).toEqual([
		'failed',
		'passed',
		'unknown',
		'unknown',
		'unknown',
	]);
});

test.each([
	['passed', 'npx vitest run'],
	['passed', 'npm run build && npx vitest run && cargo test'],
	['passed', 'npm test', 'vitest run'],
	['passed', 'pnpm test --silent', 'eslint . && tsc && vitest run'],
	['passed', 'npm test', 'npm run test:unit'],
	['unknown', 'npm test', 'sh all.sh'],
	['unknown', 'npm test', 'vitest run a; vitest run b'],
	['unknown', 'npm test', 'sh all.sh && vitest run'],
	['unknown', 'npm test', 'npm test'],
	['unknown', 'npm test -w web', 'vitest run'],
	['unknown', 'pnpm -r test', 'vitest run'],
	['unknown', './check; npx vitest run'],
	['unknown', 'make test', 'vitest run'],
])('%s: %j, whose script is %j, exits with 0 and has its middle cut out', (result, line, script = '') => {
	const {root} = testProject({
		'package.json': JSON.stringify({scripts: {test: script, 'test:unit': 'vitest run'}}),
	});
	expect(runsOf([[line, printed('vitest-passed'), {code: 0, isCut: true}]], root)[0].result).toBe(result);
});
