import {chmodSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test, vi} from 'vitest';
import {serverInterest} from '../../source/languages/interest.js';
import {surveyServers} from '../../source/languages/survey.js';
import {sidelight, startWatch} from '../support/command.js';
import {TSCONFIG, testProject} from '../support/project.js';
import {fakeServer, linkPackage, startServers} from '../support/servers.js';
import {writeConfig} from '../support/user-config.js';

function addProgram(project, path, script = '') {
	project.write(path, `#!/bin/sh\n${script}\n`);
	chmodSync(project.path(path), 0o755);
}

/** `programs` are paths in the project, where `../bin` is all of PATH. */
function survey(files, programs = [], disabled = []) {
	const project = testProject(files);
	for (const program of programs) addProgram(project, program);
	vi.stubEnv('PATH', `${join(project.base, 'bin')}:.`);
	return surveyServers(project.root, {servers: [], disabledServers: disabled}, Object.keys(files));
}
const brief = servers => servers.map(({name, root, origin}) => `${name}:${root} ${origin ?? 'missing'}`);

const BOTH = ['../bin/pyright-langserver', '../bin/ty'];
test.for([
	['pyright before ty', {}, BOTH, ['pyright: path']],
	["the project's own copy first", {}, [...BOTH, '.venv/bin/ty'], ['ty: project']],
	[
		'the configured one first',
		{'pyproject.toml': '[tool.ty.rules]'},
		[...BOTH, '.venv/bin/pyright-langserver'],
		['ty: path'],
	],
	[
		'both when both are configured',
		{'ty.toml': '', 'pyrightconfig.json': '{}'},
		BOTH,
		['pyright: path', 'ty: path'],
	],
	['the configured one as missing', {'ty.toml': '', 'ruff.toml': ''}, [], ['ty: missing', 'ruff: missing']],
	[
		'mypy alone where it is configured',
		{'setup.cfg': '[mypy]\n'},
		[...BOTH, '../bin/mypy', '../bin/ruff'],
		['mypy: path'],
	],
	['mypy as missing where a script calls it', {Makefile: 'types:\n\tmypy a.py\n'}, BOTH, ['mypy: missing']],
	['no mypy that only happens to be there', {}, ['../bin/ty', '../bin/mypy'], ['ty: path']],
	['the one that a script calls', {Makefile: 'types:\n\tuv run ty check\n'}, BOTH, ['ty: path']],
	[
		"the project's own ruff beside its type checker",
		{'ty.toml': ''},
		['../bin/ty', '.venv/bin/ruff'],
		['ty: path', 'ruff: project'],
	],
	['ruff beside it', {}, ['../bin/ty', '../bin/ruff'], ['ty: path', 'ruff: path']],
])('for Python, chooses %s', ([, files, programs, expected]) => {
	expect(brief(survey({'a.py': '', ...files}, programs))).toEqual(expected);
});

test.for([{Makefile: 'lint:\n\truff check\n'}, {'ruff.toml': ''}])(
	'a missing linter that %j calls for leaves an edit incomplete',
	async setUp => {
		vi.stubEnv('PATH', '');
		const files = {'a.py': '', ...setUp};
		const {servers, after} = startServers(files, {disabled: ['pyright', 'ty']});
		await after({'a.py': 'x'});
		expect(servers.unchecked()[0]).toMatchObject({reason: 'ruff is not installed', incomplete: true});
	},
);

test('a disabled type checker leaves the choice to the other', () => {
	expect(brief(survey({'a.py': ''}, BOTH, ['pyright']))).toEqual(['ty: path']);
});

test.for([
	[
		'pyrightconfig.json',
		'\ufeff{\r\n// "include": ["no"],\r\n"include": ["./src/"], "exclude": ["**/gen", "src/*_pb2.py"]}',
	],
	[
		'pyproject.toml',
		`[tool.x]\ninclude = ["no"]\n[tool.pyright]\ninclude = [\n 'src', # it's here\n]\nexclude = ["**/gen", "**/*_pb2.py"]\n`,
	],
	['pyrightconfig.json', '{"extends": "conf/base.json", "include": ["src"]}'],
])("follows pyright's include and exclude in %s", ([config, text]) => {
	const sources = ['src/a.py', 'src/b/c.py', 'src/x/gen/d.py', 'src/e_pb2.py', 'srcs/f.py'].map(path => [path, '']);
	const base = '{"exclude": ["../src/x", "../src/e_pb?.py"]}';
	expect(survey({[config]: text, 'conf/base.json': base, ...Object.fromEntries(sources)})).toMatchObject([
		{files: 2},
	]);
});

test('finds a root for each module, workspace and configuration, and none for strays', () => {
	const files = {
		'web/tsconfig.json': TSCONFIG,
		'web/biome.json': '{}',
		'web/a.ts': '',
		'api/go.mod': '',
		'api/a.go': '',
		'cli/go.mod': '',
		'cli/a.go': '',
		'core/Cargo.toml': '[workspace]\nmembers = ["*"]',
		'core/one/Cargo.toml': '',
		'core/one/src/lib.rs': '',
		'core/two/Cargo.toml': '',
		'core/two/src/lib.rs': '',
		'core/two/shim.c': '',
		'node_modules/x/a.py': '',
	};
	expect(brief(survey(files, ['../bin/gopls', '../bin/go', 'web/node_modules/.bin/biome']))).toEqual([
		'typescript: bundled',
		'gopls:api path',
		'gopls:cli path',
		'go-vet:api path',
		'go-vet:cli path',
		'rust-analyzer:core missing',
		'biome:web project',
	]);
});

const rootsOf = (name, files) =>
	surveyServers(
		testProject(files).root,
		{servers: [], disabledServers: []},
		Object.keys(files).filter(path => !path.startsWith('../')),
	)
		.filter(server => server.name === name)
		.map(({root}) => root);

test.for([
	[
		'one pyright for members that its config covers, and none for those it leaves out',
		'pyright',
		{
			'pyproject.toml': '[tool.pyright]\ninclude = ["a", "b"]',
			'a/pyproject.toml': '',
			'a/x.py': '',
			'b/pyproject.toml': '',
			'b/x.py': '',
			'c/pyproject.toml': '',
			'c/x.py': '',
		},
		[''],
	],
	[
		'no pyright where it has nothing to check',
		'pyright',
		{'pyrightconfig.json': '{"include": ["src"]}', 'x.py': ''},
		[],
	],
	[
		'one type checker for a uv workspace, and one for what it excludes',
		'pyright',
		{
			'pyproject.toml': '\ufeff[tool.uv.workspace]\r\nmembers = ["p/*"]\r\nexclude = ["p/c"]\r\n',
			'p/a/pyproject.toml': '',
			'p/a/x.py': '',
			'p/c/pyproject.toml': '',
			'p/c/x.py': '',
		},
		['', 'p/c'],
	],
	['a Python config above', 'pyright', {'../pyrightconfig.json': '{}', 'pyproject.toml': '', 'x.py': ''}, ['..']],
	['one ruff for all configs', 'ruff', {'a/ruff.toml': '', 'a/x.py': '', 'b/ruff.toml': '', 'b/x.py': ''}, ['']],
	[
		'a module that go.work leaves out',
		'gopls',
		{
			'go.work': 'use (\n\t./a // first\n\t"./b"\n)\n// use ./c\n',
			'a/go.mod': '',
			'a/x.go': '',
			'b/go.mod': '',
			'b/x.go': '',
			'c/go.mod': '',
			'c/x.go': '',
		},
		['', 'c'],
	],
	['a go.work above', 'gopls', {'../go.work': 'use ./shop\n', 'go.mod': '', 'x.go': ''}, ['..']],
	[
		'a crate that its workspace leaves out, and one that a member needs',
		'rust-analyzer',
		{
			'Cargo.toml': '[workspace]\nmembers = ["c/*"]\nexclude = ["c/out"]',
			'c/in/Cargo.toml': '[dependencies]\nneeded = {path = "../../needed"}',
			'c/in/src/lib.rs': '',
			'needed/Cargo.toml': '',
			'needed/src/lib.rs': '',
			'c/out/Cargo.toml': '',
			'c/out/src/lib.rs': '',
		},
		['', 'c/out'],
	],
	[
		'a Cargo workspace above',
		'rust-analyzer',
		{'../Cargo.toml': '[workspace]\nmembers = ["shop"]', 'Cargo.toml': '', 'src/lib.rs': ''},
		['..'],
	],
	[
		'a Biome config above a nested one',
		'biome',
		{'../biome.json': '{}', 'biome.json': '{"root": false}', 'x.js': ''},
		['..'],
	],
	['no Biome config above a root one', 'biome', {'../biome.json': '{}', 'biome.json': '{}', 'x.js': ''}, ['']],
])('finds %s', ([, name, files, roots]) => {
	vi.stubEnv('PATH', '');
	expect(rootsOf(name, files)).toEqual(roots);
});

test("rustup's stand-in for rust-analyzer counts only if a toolchain has the server", () => {
	const project = testProject({'Cargo.toml': '', 'src/lib.rs': ''});
	addProgram(project, '../bin/rustup');
	linkPackage(project, '../bin/rust-analyzer', 'rustup');
	vi.stubEnv('PATH', project.path('../bin')).stubEnv('RUSTUP_HOME', project.base);
	const found = () =>
		brief(surveyServers(project.root, {servers: [], disabledServers: []}, ['Cargo.toml', 'src/lib.rs']));
	expect(found()).toEqual(['rust-analyzer: missing']);
	addProgram(project, '../toolchains/stable/bin/rust-analyzer');
	expect(found()).toEqual(['rust-analyzer: path']);
});

test('a missing server makes a check incomplete only once one of its files is edited', async () => {
	vi.stubEnv('PATH', '');
	const {servers, after} = startServers({'go.mod': '', 'a.go': '', 'b.go': ''});
	const missing = {language: 'go', files: 2, reason: 'gopls is not installed'};
	await after({'notes.md': ''});
	expect(servers.unchecked()).toEqual([{...missing, incomplete: false}]);
	expect(servers.whyUnchecked('a.go')).toBe(missing.reason);
	await after({'a.go': 'x'});
	expect(servers.unchecked()).toEqual([{...missing, incomplete: true}]);
});

test('edited code of a language with no server is incomplete, unless it is turned off', async () => {
	const {servers, after} = startServers(
		{'A.java': '', 'a.rb': '', 'a.py': ''},
		{disabled: ['ruby', 'pyright', 'ty', 'ruff']},
	);
	expect(servers.unchecked()).toEqual([]);
	await after({'A.java': 'x', 'a.rb': 'x', 'a.py': 'x'});
	expect(servers.unchecked().map(({language, incomplete}) => [language, incomplete])).toEqual([
		['java', true],
		['ruby', false],
		['python', false],
	]);
});

test('edited code of any other kind is listed, and data and prose are not', async () => {
	const {servers, after} = startServers({}, {disabled: ['ruff']});
	await after({'n.ipynb': '{}', 'q.sql': 'x', 'a.nim': 'x', 'bin/run': '#!/bin/sh\n', Makefile: 'x'});
	await after({'README.md': 'x', LICENSE: 'x', 'ci.yml': 'x', '.env.local': 'x', 'logo.png': '\0'});
	expect(servers.unchecked().map(({language, incomplete}) => [language, incomplete])).toEqual([
		['notebook', true],
		['sql', false],
		['nim', false],
		['script', false],
		['makefile', false],
	]);
});

test('a name in disabledServers that turns nothing off gets a warning', async () => {
	const project = testProject({'a.md': ''});
	writeConfig(project, {disabledServers: ['pyrigth', 'java', 'ruff']});
	const warning = /^.*"pyrigth" in disabledServers[^"]*"pyright"/m;
	expect((await sidelight(project, ['check'])).stderr).toMatch(warning);
	expect((await sidelight(project, ['doctor'])).stdout).toMatch(warning);
	const watch = await startWatch(project);
	await expect.poll(watch.stderr).toMatch(warning);
	expect(watch.stderr()).not.toMatch(/java|ruff/);
});

test('a server that the user names stands in for a missing one', async () => {
	vi.stubEnv('PATH', '');
	const custom = [{...fakeServer().custom[0], extensions: ['.py']}];
	const {servers, after} = startServers({'a.py': ''}, {custom});
	expect(await after({'a.py': 'bad\n'})).toEqual(['a.py:1:1 bad']);
	expect(servers.unchecked().filter(({incomplete}) => incomplete)).toEqual([]);
	expect(servers.whyUnchecked('a.py')).toBeUndefined();
});

test('an install makes it look for missing servers again', async () => {
	// Made first, so that its folder is removed only after the server has been stopped.
	const fake = fakeServer();
	const custom = [{command: ['late-server'], extensions: ['.fake']}];
	const {servers, settled, project} = startServers({'a.fake': 'bad\n'}, {custom});
	expect(servers.statuses()).toMatchObject([{state: 'missing'}]);
	addProgram(project, 'node_modules/.bin/late-server', `exec '${fake.custom[0].command.join("' '")}'`);
	expect(await settled()).toEqual(['a.fake:1:1 bad']);
});

test("the watcher is told of every server's files", () => {
	const {extensions, names} = serverInterest([{command: ['x'], extensions: ['.zig']}]);
	expect(extensions).toEqual(expect.arrayContaining(['.ts', '.json', '.py', '.go', '.rs', '.h', '.zig']));
	expect(names).toEqual(expect.arrayContaining(['go.mod', 'Cargo.toml', 'pyproject.toml', '.clangd']));
});

test('a call of cargo check in a recipe is shown, and a flag that builds something else is named', () => {
	const Makefile = 'check:\n\tcargo check --locked\n\tcargo check --all-features\n';
	const [{standsFor}] = survey({'Cargo.toml': '[package]\nname = "a"\n', 'src/lib.rs': '', Makefile});
	expect(standsFor.map(({text, unfollowed}) => [text, unfollowed])).toEqual([
		['cargo check --workspace --all-targets', []],
		['cargo check --locked', []],
		['cargo check --all-features', ['--all-features']],
	]);
});
