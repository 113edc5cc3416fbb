import {execFileSync} from 'node:child_process';
import {readdirSync} from 'node:fs';
import {join} from 'node:path';
import {test, vi} from 'vitest';
import {expectAgreement, LIMIT, OPENED, repositoryFor} from '../../support/expect-agreement.js';
import {rounds} from '../../support/rounds.js';
import {linkPackage, need} from '../../support/servers.js';
import {mypy, pyright, ruff, ty} from '../../support/tool-commands.js';

const [INT, STR] = ['n: int = 1\n', 'n: str = ""\n'];
const USED = ['own', 'sub.lib', 'generated.api', 'linked', 'sibling', 'installed', 'installed.part', 'editable'];

const FILES = {
	'.gitignore': '.venv\napp/generated\n',
	'app/user.py': USED.map((from, index) => `from ${from} import n as n${index}\nv${index}: int = n${index}\n`).join(
		'',
	),
	'app/own.py': INT,
	'app/sub/lib.py': INT,
	'app/generated/api.py': INT,
	'app/old/wrong.py': 'n: int = ""\n',
	'libs/sibling.py': INT,
	'../outside/int/__init__.py': INT,
	'../outside/str/__init__.py': STR,
	'../checkout/editable.py': INT,
};

const CONFIGS = {
	pyright: {
		'pyrightconfig.json': '{"extends": "conf/base.json", "extraPaths": ["app", "libs"]}',
		'conf/base.json': '{"include": ["../app"], "exclude": ["../app/old"]}',
	},
	ty: {'ty.toml': '[environment]\nextra-paths = ["app", "libs"]\n[src]\nexclude = ["app/old"]\n'},
};

test.for([
	['pyright', OPENED, 'pyright'],
	['pyright-oldest', '', 'pyright'],
	['ty', '', 'ty'],
])(
	'%s, opened at "%s", agrees with its command after each change to an input',
	LIMIT,
	async ([part, opened, name], context) => {
		if (part !== name) {
			need(context, part, process.env.SIDELIGHT_TOOLS);
			vi.stubEnv('PATH', `${join(process.env.SIDELIGHT_TOOLS, part, 'node_modules/.bin')}:${process.env.PATH}`);
		}
		need(context, name === 'ty' ? name : 'pyright-langserver');
		need(context, 'python3');
		const project = repositoryFor(name, {...FILES, ...CONFIGS[name]}, ['app/sub']);
		execFileSync('python3', ['-m', 'venv', '--without-pip', project.path('.venv')]);
		const site = `.venv/lib/${readdirSync(project.path('.venv/lib'))[0]}/site-packages`;
		for (const file of ['__init__', 'part']) project.write(`${site}/installed/${file}.py`, INT);
		project.write(`${site}/editable.pth`, `${project.path('../checkout')}\n`);
		linkPackage(project, 'app/linked', '../../outside/int');
		const config = Object.keys(CONFIGS[name]).at(-1);
		const changes = [
			{what: 'a source in a nested repository', path: 'app/sub/lib.py', to: STR},
			{what: 'a new source', path: 'app/new/deep.py', to: 'n: int = ""\n'},
			{what: 'a deleted source', path: 'app/own.py', to: null},
			{what: 'an ignored source', path: 'app/generated/api.py', to: STR},
			{what: 'a source beside the folder', path: 'libs/sibling.py', to: STR},
			{what: 'a stub that hides it', path: 'libs/sibling.pyi', to: 'n: str\n'},
			{what: 'a file behind a link', path: '../outside/int/__init__.py', to: STR},
			{what: 'a link that leads elsewhere', path: 'app/linked', to: {link: '../../outside/str'}},
			{what: 'a config', path: config, to: text => text.replace('old', 'other')},
			{what: 'a broken config', path: config, to: '[[['},
			{what: 'an installed file', path: `${site}/installed/__init__.py`, to: STR},
			{what: 'an installed module deleted', path: `${site}/installed/part.py`, to: null},
			{what: 'an editable package', path: '../checkout/editable.py', to: STR},
			{what: 'an editable package uninstalled', path: `${site}/editable.pth`, to: null},
		];
		const python = project.path('.venv/bin/python');
		const reference = name === 'ty' ? ty : (_, cwd) => pyright(project, cwd, python);
		await expectAgreement(project, {changes, reference, opened});
	},
);

const PLUGIN = `from mypy.plugin import Plugin

def plugin(version):
    kind = open("kind.txt").read()
    class Own(Plugin):
        def get_function_hook(self, name):
            return (lambda call: call.api.named_generic_type(kind, [])) if name == "own.made" else None
    return Own
`;

test('mypy agrees with its command after each change to an input', LIMIT, async context => {
	need(context, 'mypy');
	const project = repositoryFor('mypy', {
		...FILES,
		'mypy.ini':
			'[mypy]\nfiles = app\nmypy_path = app:libs\nexplicit_package_bases = true\nexclude = old\nplugins = plugin.py\n',
		'plugin.py': PLUGIN,
		'kind.txt': 'builtins.int',
		'app/own.py': `${INT}def made() -> object:\n    return 1\nm: int = made()\n`,
	});
	execFileSync('python3', ['-m', 'venv', '--without-pip', project.path('.venv')]);
	const site = `.venv/lib/${readdirSync(project.path('.venv/lib'))[0]}/site-packages`;
	for (const file of ['__init__.py', 'part.py', 'py.typed']) project.write(`${site}/installed/${file}`, INT);
	project.write(`${site}/editable.pth`, `${project.path('../checkout')}\n`);
	project.write('../checkout/editable/__init__.py', INT);
	project.write('../checkout/editable/py.typed', '');
	linkPackage(project, 'app/linked', '../../outside/int');
	const changes = [
		{what: 'a source, with its size kept', path: 'app/sub/lib.py', to: 'n: str = 1\n'},
		{what: 'a body', path: 'app/own.py', to: text => text.replace('return 1', 'return nope')},
		{what: 'a new ignored source', path: 'app/generated/new.py', to: 'n: int = ""\n'},
		{what: 'a deleted source', path: 'app/own.py', to: null},
		{what: 'a stub that hides a source', path: 'libs/sibling.pyi', to: 'n: str\n'},
		{what: 'a file behind a link', path: '../outside/int/__init__.py', to: STR},
	];
	// Each of these has mypy start from nothing.
	const restarting = [
		{what: 'an installed file', path: `${site}/installed/__init__.py`, to: STR},
		{what: 'what a plugin reads', path: 'kind.txt', to: 'builtins.str'},
		{what: 'a plugin', path: 'plugin.py', to: text => text.replace('own.made', 'other')},
		{what: 'a missing plugin', path: 'plugin.py', to: null},
		{what: 'a config', path: 'mypy.ini', to: text => text.replace('old', 'other')},
		{what: "a package's mark that it has types", path: `${site}/installed/py.typed`, to: null},
		{what: 'an editable package', path: '../checkout/editable/__init__.py', to: STR},
		{what: 'an editable package uninstalled', path: `${site}/editable.pth`, to: null},
	];
	const reference = (_, cwd) =>
		mypy(project, cwd, ['mypy', '--python-executable', project.path('.venv/bin/python')]);
	await expectAgreement(project, {changes: [...changes, ...restarting.slice(0, rounds(1, Infinity))], reference});
});

test.for([OPENED])(
	'ruff, opened at "%s", agrees with its command after each change to an input',
	LIMIT,
	async (opened, context) => {
		need(context, 'ruff');
		const wrong = 'print(nope)\n';
		const project = repositoryFor('ruff', {
			'.gitignore': 'generated\n',
			'pyproject.toml': '[tool.ruff]\nextend = "../shared.toml"\nextend-exclude = ["old"]\n',
			'../shared.toml': 'builtins = ["known"]\n',
			'app/a.py': 'print(known)\n',
			'app/sub/b.py': 'print(known)\n',
			'app/old/c.py': wrong,
			'app/generated/d.py': wrong,
			'../outside.py': '',
		});
		linkPackage(project, 'app/linked.py', '../../outside.py');
		const changes = [
			{what: 'a source', path: 'app/a.py', to: wrong},
			{what: 'a new source', path: 'app/new/e.py', to: wrong},
			{what: 'a file behind a link', path: '../outside.py', to: wrong},
			{what: 'a base config', path: '../shared.toml', to: ''},
			{what: 'a base config deleted', path: '../shared.toml', to: null},
			{what: 'an exclusion', path: 'pyproject.toml', to: text => text.replace('old', 'other')},
			{what: 'a nested config', path: 'app/sub/ruff.toml', to: ''},
			{what: 'a config that it refuses', path: 'app/sub/ruff.toml', to: 'lint.select = ["NOPE1"]\n'},
			{what: 'the ignore file', path: '.gitignore', to: ''},
		];
		await expectAgreement(project, {changes, reference: ruff, opened});
	},
);
