import {describe, expect, test, vi} from 'vitest';
import {readFlags} from '../../../source/checks/commands/flags.js';
import {projectCalls} from '../../../source/checks/commands/project-calls.js';
import {ProjectFiles} from '../../../source/checks/files/project-files.js';
import {testProject} from '../../support/project.js';

function callsIn(files, program = 'eslint') {
	const project = testProject(files);
	return projectCalls(new ProjectFiles(project.root, Object.keys(files)), program);
}
const brief = calls => calls.map(({folder, args}) => `${folder}: ${args.join('|')}`);
const manifest = (scripts, more = {}) => JSON.stringify({scripts, ...more});

describe("a package's script", () => {
	test.for([
		['eslint src && eslint test || exit 1', [': src', ': test']],
		[`eslint "my dir" 'é/*.js' --rule "a: off" > out.txt 2>&1`, [': my dir|é/*.js|--rule|a: off']],
		['echo eslint src; echo "a && eslint b" # eslint c', []],
		['(cd app && eslint .) && eslint lib', ['app: .', ': lib']],
		['cd gone && eslint .', []],
		['mkdir out && cd out && eslint --config=../a.js src', ['out: --config=../a.js|src']],
		['for dir in a b; do eslint $dir/src; done', [': a/src', ': b/src']],
		['lint() { eslint "$@"; }; lint "a b" c', [': a b|c']],
		// biome-ignore lint/suspicious/noTemplateCurlyInString: shell syntax
		['DIRS="a b"; eslint $DIRS ${UNSET_IN_TESTS:-c} $UNSET_IN_TESTS', [': a|b|c']],
		['cross-env A=1 npx --yes -p eslint@9 eslint@9 src', [': src']],
		['dotenv -e .env -- pnpm exec eslint src', [': src']],
		['node --max-old-space-size=4096 ./node_modules/eslint/bin/eslint.js src', [': src']],
		['yarn eslint src', [': src']],
		['doppler run -- eslint src', [': src']],
		[`concurrently -n a,b "tsc" 'eslint src --quiet'`, [': src|--quiet']],
		[`sh -ec 'eslint src'`, [': src']],
		['eslint {a,b}/src', [': a/src|b/src']],
		['eslint src/**/*.js lib/**/*.js', [': src/deep/b.js|lib/**/*.js']],
		[`eslint $(find src lib -name '*.js')`, [': src|lib']],
		['eslint --version', []],
		['npm run lint', []],
		['eslint "unclosed', [': unclosed']],
	])('%s', ([lint, expected]) => {
		const files = {'package.json': manifest({lint}), 'app/a.js': '', 'src/a.js': '', 'src/deep/b.js': ''};
		expect(brief(callsIn(files))).toEqual(expected);
	});

	test.for([
		'npm run -s base -- src',
		'npm run base --silent -- src',
		'pnpm base src',
		'yarn run base src',
		'bun run base src',
		'node --run base -- src',
		'run-s "base -- src"',
	])('is followed from %s, and is no check by itself if it is only the start of one', lint => {
		const calls = callsIn({'package.json': manifest({base: 'eslint --quiet', lint})});
		expect(calls).toMatchObject([{args: ['--quiet', 'src'], origin: '"lint" in package.json'}]);
	});

	test.for([
		['turbo run lint --continue -- --quiet', ['a', 'b']],
		['pnpm -r lint --quiet', ['a', 'b']],
		['npm run lint --workspaces -- --quiet', ['a', 'b']],
		['pnpm --filter @shop/a run lint --quiet', ['a']],
		['yarn workspace @shop/a lint --quiet', ['a']],
		['npm --prefix packages/b run lint -- --quiet', ['b']],
		['pnpm -r exec eslint . --quiet', ['a', 'b']],
	])('passes arguments on to packages through %s', ([lint, names]) => {
		const packages = ['a', 'b'].map(name => [
			`packages/${name}/package.json`,
			manifest({lint: 'eslint .'}, {name: `@shop/${name}`}),
		]);
		const calls = brief(callsIn({'package.json': manifest({lint}), ...Object.fromEntries(packages)}));
		expect(calls.filter(call => call.includes('quiet'))).toEqual(names.map(name => `packages/${name}: .|--quiet`));
	});

	test('is followed into a shell script, saved with a BOM and CRLF', () => {
		const files = {
			'package.json': `\ufeff${manifest({lint: 'bash "tools/my lint.sh" --quiet'})}`,
			'tools/my lint.sh': '\ufeff#!/bin/sh\r\ncd "$(dirname "$0")/../app"\r\neslint \\\r\n  src "$@"\r\n',
			'app/src/a.js': '',
		};
		expect(brief(callsIn(files))).toEqual(['app: src|--quiet']);
	});

	test('names what only running it would tell, and keeps the environment to itself', () => {
		vi.stubEnv('TOKEN_IN_TESTS', 'secret');
		const lint = 'MODE=strict eslint -c $(node pick.js) --rule $TOKEN_IN_TESTS';
		const calls = callsIn({'package.json': manifest({lint})});
		vi.unstubAllEnvs();
		expect(calls).toMatchObject([{env: {MODE: 'strict'}, unknown: ['$(node pick.js)', '$TOKEN_IN_TESTS']}]);
	});

	test('on changed files alone counts only where nothing lints the whole', () => {
		const changed = 'git diff --name-only | xargs eslint --quiet';
		expect(brief(callsIn({'package.json': manifest({changed})}))).toEqual([': --quiet']);
		expect(brief(callsIn({'package.json': manifest({changed, lint: 'eslint .'})}))).toEqual([': .']);
	});

	test('comes to an end where scripts, functions and loops multiply', () => {
		const loops = `${'for a in 1 2 3 4 5 6 7 8 9; do '.repeat(12)}true${'; done'.repeat(12)}`;
		const scripts = {
			a: 'npm run a -- 1; npm run a -- 2; npm run a -- 3',
			b: 'f() { f; f; f; }; f',
			loops,
			lint: 'eslint .',
		};
		expect(brief(callsIn({'package.json': manifest(scripts)}))).toEqual([': .']);
	});
});

test.for([
	[
		'Makefile',
		'RUN ?= uv run --group dev\nDIRS = src\nDIRS += tests\n\nlint: deps\n\t@$(RUN) mypy \\\n\t\t$(DIRS)\n',
	],
	['justfile', 'dirs := "src tests"\n\nlint:\n    python3.12 -m mypy {{ dirs }}\n'],
	['Taskfile.yml', 'vars: {DIRS: src tests}\ntasks:\n  lint:\n    cmds:\n      - cmd: mypy {{.DIRS}}\n'],
	['mise.toml', '[tasks.lint]\nrun = ["ruff check", "mypy src tests"]\n'],
	[
		'tox.ini',
		'[testenv:typing]\r\ndeps = mypy\r\ncommands =\r\n    # types\r\n    py311: mypy {posargs:src tests}\r\n',
	],
	['tox.toml', '[env.typing]\ncommands = [["mypy", {replace = "posargs", default = ["src", "tests"]}]]\n'],
	['pyproject.toml', '[tool.tox.env.typing]\ncommands = [["mypy", "src", "tests"]]\n'],
	['pyproject.toml', '[tool.poe.tasks]\ncheck = {sequence = [{cmd = "poetry run mypy src tests"}]}\n'],
	['pyproject.toml', '[tool.hatch.envs.types.scripts]\ncheck = "mypy {args:src tests}"\n'],
	['Pipfile', '[scripts]\ntypes = "mypy src tests"\n'],
	[
		'scripts/lint.sh',
		'#!/usr/bin/env bash\nset -e\nif [ -d venv ]; then export BIN=venv/bin/; fi\n$BIN"mypy" src tests\n',
	],
	[
		'.pre-commit-config.yaml',
		'repos:\n- repo: local\n  hooks:\n  - {id: types, entry: uv run mypy, args: [src, tests], pass_filenames: false}\n',
	],
])('a call is found in %s', ([file, text]) => {
	expect(brief(callsIn({[`api/${file}`]: text}, 'mypy'))).toEqual(['api: src|tests']);
});

test('a published pre-commit hook gets its defaults, and the files that its patterns take', () => {
	const config = 'exclude: ^docs/\nrepos:\n- repo: https://example.com/mirrors-mypy\n  hooks:\n  - id: mypy\n';
	const files = {'.pre-commit-config.yaml': config, 'a.py': '', 'docs/conf.py': ''};
	expect(brief(callsIn(files, 'mypy'))).toEqual([': --ignore-missing-imports|--scripts-are-modules|a.py']);
});

test.for(['package.json', 'Taskfile.yml', 'pyproject.toml', 'tox.ini', '.pre-commit-config.yaml'])(
	'a broken %s has no calls',
	file => expect(callsIn({[file]: '{["*a\n\t:'})).toEqual([]),
);

test("Nx's and Angular's targets are read, written or inferred", () => {
	const lint = target => JSON.stringify({targets: {lint: target}});
	const files = {
		'nx.json': '{"plugins": [{"plugin": "@nx/eslint/plugin"}]}',
		'libs/a/project.json': lint({command: 'eslint {projectRoot} --quiet'}),
		'libs/b/project.json': lint({executor: '@nx/eslint:lint', options: {maxWarnings: 0}}),
		'libs/b/eslint.config.mjs': '',
		'libs/c/project.json': '{}',
		'web/angular.json': JSON.stringify({
			projects: {
				app: {
					architect: {
						lint: {builder: '@angular-eslint/builder:lint', options: {lintFilePatterns: ['src/**/*.html']}},
					},
				},
			},
		}),
	};
	expect(brief(callsIn(files))).toEqual([
		': libs/a|--quiet',
		': --config=libs/b/eslint.config.mjs|--max-warnings=0|libs/b',
		'libs/c: .',
		'web: src/**/*.html',
	]);
});

test.for([
	['vendor/modules.txt', []],
	['vendor/autoload.php', []],
	['vendor/lib/.cargo-checksum.json', []],
	['vendor/README.md', ['vendor/lib: a', 'vendor/lib: b']],
])('beside %s, the calls in vendor/ that count are %j', ([mark, expected]) => {
	const files = {[mark]: '', 'vendor/lib/Makefile': 'lint:\n\teslint a\n', 'vendor/lib/scripts/lint': 'eslint b\n'};
	expect(brief(callsIn(files))).toEqual(expected);
});

test('a flag that is neither followed nor harmless is named', () => {
	const [call] = callsIn({'package.json': manifest({lint: 'eslint -c "a b.js" --fix -f json --novel src $(x)'})});
	const {last, positionals, command} = readFlags(call, {followed: 'config|c=', harmless: 'fix format|f='});
	expect([last('config'), positionals]).toEqual(['a b.js', ['src']]);
	expect(command).toEqual({
		text: "eslint -c 'a b.js' --fix -f json --novel src $(x)",
		origin: '"lint" in package.json',
		unfollowed: ['--novel', '$(x)'],
	});
});
