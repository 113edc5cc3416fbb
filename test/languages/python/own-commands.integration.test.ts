import {execFileSync} from 'node:child_process';
import {readdirSync} from 'node:fs';
import {expect, test} from 'vitest';
import {sidelightJson, startWatch} from '../../support/command.js';
import {places, startOnly} from '../../support/one-server.js';
import {testProject} from '../../support/project.js';
import {need} from '../../support/servers.js';

const WRONG = 'n: int = ""\n';
const script = command => ({Makefile: `check:\n\t${command}\n`});

test('pyright checks the paths that its script names, and fails at warnings if that does', async context => {
	const {servers, settled, after} = startOnly(
		context,
		'pyright',
		{
			...script('pyright --warnings tests app'),
			'pyrightconfig.json': '{"include": ["app", "old"]}',
			'app/a.py': 'n = 1\nn == 1\n',
			'old/a.py': WRONG,
			'tests/b.py': 'from app.a import n\nm: int = n\n',
		},
		'pyright-langserver',
	);
	expect(await settled()).toEqual(['app/a.py:2:1 reportUnusedExpression']);
	expect(places(await after({'app/a.py': 'n = ""\n'}))).toEqual(['tests/b.py:2:10']);
	await after(script('pyright --warnings --pythonversion 3.9 tests app'));
	expect(servers.unchecked()[0]).toMatchObject({
		reason: expect.stringMatching(/--pythonversion/),
		incomplete: true,
	});
});

test('ty follows the paths, rules and config of its script', async context => {
	const {settled, after} = startOnly(
		context,
		'ty',
		{
			...script('ty check app --ignore invalid-assignment --python-version 3.9 --exclude app/old'),
			'app/a.py': `${WRONG}import tomllib\n`,
			'app/old/b.py': 'nope\n',
			'other.py': 'nope\n',
			'conf/lax.toml':
				'[rules]\ninvalid-assignment = "warn"\nunresolved-import = "ignore"\n[src]\ninclude = ["app/a.py"]\n',
		},
		'ty',
		'shop',
	);
	expect(await settled()).toEqual(['app/a.py:2:8 unresolved-import']);
	expect(await after(script('ty check --config-file conf/lax.toml'))).toEqual([]);
	expect(await after(script('ty check --config-file conf/lax.toml --error-on-warning'))).toEqual([
		'app/a.py:1:10 invalid-assignment',
	]);
});

test('a type checker that only happens to be on PATH gives warnings where the project has other checks', async context => {
	const {settled, problems} = startOnly(context, 'ty', {'.flake8': '', 'a.py': WRONG});
	expect([await settled(), problems(3)]).toEqual([[], ['a.py:1:10 invalid-assignment']]);
});

test.for([
	['pyright', 'pyright-langserver', 'pyrightconfig.json', '{}'],
	['ty', 'ty', 'ty.toml', ''],
])(
	'a config of %s that the scripts pass over is quiet, but for what an edit causes',
	async ([name, program, config, text], context) => {
		need(context, program);
		need(context, 'mypy');
		const project = testProject({...script('mypy app'), [config]: text, 'app/a.py': 'n = 1\n', 'old.py': WRONG});
		const found = async () => {
			const {problems, unchecked} = await sidelightJson(project, ['check', '--all']);
			expect(unchecked.filter(({incomplete}) => incomplete)).toEqual([]);
			return problems.map(({path, line}) => `${path}:${line}`);
		};
		await startWatch(project);
		expect(await found()).toEqual([]);
		project.write('old.py', `${WRONG}m: str = 1\n`);
		expect(await found()).toEqual(['old.py:2']);
		project.write('Makefile', script(`mypy app && ${name === 'ty' ? 'ty check' : name}`).Makefile);
		expect(await found()).toEqual(['old.py:1', 'old.py:2']);
	},
);

test("a finding is an error if it fails any of ruff's calls, though the first lets it pass", async context => {
	const {settled} = startOnly(context, 'ruff', {
		...script('ruff check --exit-zero --select E,F . && ruff check --select F .'),
		'a.py': 'import os\n',
	});
	expect(await settled()).toEqual(['a.py:1:8 F401']);
});

test('ruff follows each call of a script, which fails at any finding, and fixes nothing', async context => {
	const {project, settled, after, written} = startOnly(context, 'ruff', {
		...script('ruff check app --fix && ruff check --select T201 app tools && ruff format .'),
		'ruff.toml': 'fix = true\nlint.select = ["F"]\n',
		'app/a.py': 'import os\ns = "é😀"; print(s)\n',
		'tools/b.py': 'import os\n',
		'other.py': 'nope\n',
	});
	expect(await settled()).toEqual(['app/a.py:1:8 F401', 'app/a.py:2:12 T201']);
	expect(await after({'app/a.py': '', 'tools/b.py': 'print(nope)\n'})).toEqual(['tools/b.py:1:1 T201']);
	expect(await after({...script('ruff check tools --select F401'), 'tools/b.py': 'import os\n'})).toHaveLength(1);
	expect([project.read('tools/b.py'), written()]).toEqual(['import os\n', []]);
});

test('ruff checks a notebook, and places each finding in its text', async context => {
	const code = source => ({cell_type: 'code', execution_count: null, metadata: {}, outputs: [], source});
	const notebook = source => {
		const cells = [{cell_type: 'markdown', metadata: {}, source: ['# Title']}, code(['x = 1']), code(source)];
		return JSON.stringify({cells, metadata: {}, nbformat: 4, nbformat_minor: 4}, null, 1);
	};
	const {project, servers, diagnostics, settled, after} = startOnly(context, 'ruff', {'n.ipynb': notebook(['x'])});
	expect(await settled()).toEqual([]);
	for (const source of [['print(x)\n', 'print("a", nope)'], 'print(x)\nprint("a", nope)']) {
		expect(await after({'n.ipynb': notebook(source)})).toEqual([expect.stringMatching(/F821/)]);
		const {start, end} = diagnostics()[0].range;
		expect(project.read('n.ipynb').split('\n')[start.line].slice(start.character, end.character)).toBe('nope');
	}
	expect(servers.unchecked()).toEqual([]);
});

test.for([
	['pyright', 'pyright-langserver'],
	['ty', 'ty'],
	['mypy', 'mypy'],
])('for %s, packages that are not installed are one reason, until they are', async ([name, program], context) => {
	const {project, servers, settled, after} = startOnly(
		context,
		name,
		{
			'pyproject.toml': `[project]\nname = "a"\nversion = "1"\ndependencies = ["Shop-Kit>=1"]\n[dependency-groups]\ndev = ["python-probe"]\n[tool.${name}]\n`,
			'uv.lock': '',
			'a.py': `from kit import stop\ndef f(n: "int | None") -> int:\n    if n is None:\n        stop()\n    return n\n${WRONG}`,
		},
		program,
		'shop',
	);
	const unchecked = [{reason: expect.stringMatching(/not all installed; run "uv sync"/), incomplete: true}];
	expect(places(await settled())).toEqual(['a.py:6:10']);
	expect(servers.unchecked()).toMatchObject(unchecked);

	execFileSync('python3', ['-m', 'venv', '--without-pip', project.path('.venv')]);
	const site = `.venv/lib/${readdirSync(project.path('.venv/lib'))[0]}/site-packages`;
	project.write(`${site}/shop_kit-1.0.dist-info/METADATA`, '');
	project.write(`${site}/kit/py.typed`, '');
	project.write(`${site}/kit/__init__.pyi`, 'from typing import NoReturn\ndef stop() -> NoReturn: ...\n');
	expect(places(await settled())).toEqual(['a.py:6:10']);
	expect(servers.unchecked()).toEqual([]);

	// Only an import that a missing package would explain is held back.
	expect(await after({'a.py': 'import probe\nimport misspelt\n'})).toEqual([expect.stringMatching(/^a.py:2:/)]);
	expect(servers.unchecked()).toMatchObject(unchecked);
});
