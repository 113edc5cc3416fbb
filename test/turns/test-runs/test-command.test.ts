import {expect, test} from 'vitest';
import {testCommandIn} from '../../../source/turns/test-runs/test-command.js';

const found = (line, cwd = '/my shop') => testCommandIn(line, cwd, '/my shop');

test.each([
	'npm test',
	'npm t',
	'npm run -s test',
	'pnpm -s test',
	'yarn -s test',
	'make -s test',
	'mvn -s settings.xml test',
	'npm run test:unit -- cart',
	'npm -w packages/cart test',
	'pnpm --filter @shop/cart test',
	'pnpm -r test',
	'pnpm -w run test',
	'pnpm vitest run',
	'pnpm exec vitest run -t "adds up"',
	'yarn workspace cart test',
	'bun test',
	'deno test -A',
	'CI=1 npx -y jest --ci',
	'./node_modules/.bin/mocha',
	'node --test',
	'turbo run test',
	'pytest -q tests/test_cart.py::test_total',
	'python3 -m pytest',
	'.venv/bin/python -m unittest discover',
	'uv run --with pytest pytest -x',
	'poetry run pytest',
	'timeout 60 .venv/bin/pytest',
	'python manage.py test',
	'go test ./...',
	'cargo test --workspace',
	'cargo +nightly nextest run',
	'make test',
	'mise run test:ci',
	'./gradlew test',
	'bundle exec rspec',
])('%s is a test run whose exit status counts', line => {
	expect(found(line)).toMatchObject({
		isKnown: true,
		text: line,
		folder: '/my shop',
		zeroMeansPass: true,
		otherMeansFailure: true,
		isLast: true,
	});
});

test.each([
	'npm install vitest',
	'pip install pytest',
	'uv add --dev pytest',
	'grep -r "npm test" .',
	'git commit -m "make test pass; npm test"',
	'test -f a && echo yes',
	'cat vitest.config.ts',
	'npx vitest --version',
	'pytest --collect-only',
	'npm run test:watch',
	'npm run lint # npm test',
	"cat > ci.sh <<'END'\nnpm test\nEND",
	'echo "unclosed; npm test',
	'cargo test --no-run',
])('%j is not known to run tests', line => {
	expect(found(line)?.isKnown).toBeFalsy();
});

test.each([
	['npm test 2>&1', true, true],
	['npm test > /tmp/out 2>&1 && echo fine', true, true],
	['npm test 2>&1 | tail -30', false, false],
	['npm test |& grep FAIL', false, false],
	['set -o pipefail; npm test | tail', true, true],
	['set -euo pipefail\nnpm test | grep -v ok', true, false],
	['npm test || true', false, false],
	['npm test; echo $?', false, false],
	['npm test & wait', false, false],
	['npm test && npm run lint', true, false],
	['test -f done || npm test', false, true],
	['cat > a.ts <<-END\n\tx\n\tEND\nnpm test\n', true, true],
])(
	'%j: the tests alone are kept, 0 means a pass: %s, and else a failure: %s',
	(line, zeroMeansPass, otherMeansFailure) => {
		expect(found(line)).toMatchObject({text: 'npm test', zeroMeansPass, otherMeansFailure});
	},
);

test.each([
	['cd "/my shop/api" && npm test', 'npm test', '/my shop/api'],
	['(cd web && ls) && npm test', 'npm test', '/my shop'],
	['(cd web && npm test)', 'npm test', '/my shop/web'],
	["sed -i 's/a/b/' x.ts && git stash && npm run build && npm test", 'npm run build && npm test', '/my shop'],
	['source .venv/bin/activate; cd api; pytest', 'source .venv/bin/activate && cd api && pytest', '/my shop'],
	[
		'cd api && pytest "/my shop/tests" /my\\ shop/more "/my shop2"',
		'pytest "../tests" ../more "/my shop2"',
		'/my shop/api',
	],
])('what is repeated of %j stays in the copy and changes no files', (line, text, folder) => {
	expect(found(line)).toMatchObject({text, folder});
});
