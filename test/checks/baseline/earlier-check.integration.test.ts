/** Edits that come before a server's first results, in set-ups that a plain copy of the project would see otherwise. */
import {utimesSync} from 'node:fs';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {makePythonEnvironment} from '../../support/python-environment.js';
import {writeFiles} from '../../support/scratch.js';
import {need} from '../../support/servers.js';
import {writeConfig} from '../../support/user-config.js';
import {tsconfig} from '../../support/web-project.js';

const SERVERS = ['typescript', 'pyright', 'ty', 'ruff', 'mypy'];

/** Records the edits while the server is off, and gives the errors as it then sees them. */
async function errorsAfterEarlyEdits(project, server, edits) {
	writeConfig(project, {disabledServers: SERVERS});
	await startWatch(project, {ready: 'ready'});
	writeFiles(project.root, edits);
	await sidelight(project, ['log']);
	await sidelight(project, ['stop']);
	writeConfig(project, {disabledServers: SERVERS.filter(name => name !== server)});
	await startWatch(project, {ready: 'ready'});
	const {problems} = await sidelightJson(project, ['check', '--all']);
	const errors = problems.filter(({severity}) => severity === 'error');
	return errors.map(({path, line, isNew}) => `${path}:${line} ${isNew ? 'new' : 'old'}`);
}

test('an old error in an installed package stays old, and one that the edit causes there is new', async () => {
	const project = testProject({
		'.gitignore': 'node_modules\n',
		'tsconfig.json': tsconfig({skipLibCheck: false, lib: ['es5']}, {include: ['src']}),
		'node_modules/dep/index.d.ts': 'export const data: Missing;\nexport const name: Name;\n',
		'src/a.ts': "export * from 'dep';\n",
		'src/env.d.ts': 'type Name = string;\n',
	});
	expect(await errorsAfterEarlyEdits(project, 'typescript', {'src/env.d.ts': 'type Label = string;\n'})).toEqual([
		'node_modules/dep/index.d.ts:1 old',
		'node_modules/dep/index.d.ts:2 new',
	]);
});

test('old errors stay old when a script gains a flag, and those that the flag brings are new', async () => {
	const project = testProject({
		'package.json': '{"scripts": {"types": "tsc"}}',
		'tsconfig.json': tsconfig({lib: ['es5']}),
		'src/a.ts': 'export const old: number = "";\nconst unused = 1;\n',
	});
	const edits = {'package.json': '{"scripts": {"types": "tsc --noUnusedLocals"}}'};
	expect(await errorsAfterEarlyEdits(project, 'typescript', edits)).toEqual(['src/a.ts:1 old', 'src/a.ts:2 new']);
});

test('generated types are as fresh in the copy as in the project', async () => {
	const project = testProject({
		'.gitignore': '.nuxt\n',
		'package.json': '{"dependencies": {"nuxt": "4"}}',
		'nuxt.config.ts': 'export {};\n',
		'tsconfig.json': '{"extends": "./.nuxt/tsconfig.json"}',
		'.nuxt/tsconfig.json': tsconfig({}, {include: ['../app']}),
		'app/a.ts': 'export const old: number = "";\n',
	});
	utimesSync(project.path('nuxt.config.ts'), 1000, 1000);
	const edits = {'app/a.ts': `${project.read('app/a.ts')}export const fresh: number = "";\n`};
	expect(await errorsAfterEarlyEdits(project, 'typescript', edits)).toEqual(['app/a.ts:1 old', 'app/a.ts:2 new']);
});

test.for([
	['pyright', 'venv', '.venv'],
	['pyright', 'venv', '../outside'],
	['pyright', 'conda', '.venv'],
	['pyright', 'conda', '../outside'],
	['mypy', 'venv', '.venv'],
	['mypy', 'venv', '../outside'],
	['mypy', 'conda', '.venv'],
	['mypy', 'conda', '../outside'],
	['ty', 'venv', '../outside'],
	['ty', 'conda', '.venv'],
	['ty', 'conda', '../outside'],
])(
	'%s: old errors stay old with an ignored module, and an editable install in a %s environment at %s',
	async ([server, kind, place], context) => {
		need(context, server === 'pyright' ? 'pyright-langserver' : server);
		need(context, 'a conda environment', process.env.SIDELIGHT_TOOLS);
		const project = testProject({
			'.gitignore': '.venv\n_version.py\n',
			'app/pyproject.toml': `[tool.${server}]\n${server === 'mypy' ? 'files = ["lib", "tests"]\n' : ''}`,
			'app/lib/shop/__init__.py': 'import absent\nfrom ._version import version\n\nprice: int = 1\n',
			'app/lib/shop/_version.py': 'from . import price\n\nversion: int = 1\n',
			'app/tests/cart.py': 'import absent\nfrom shop import price\n\ndue: int = price\n',
		});
		const {site, variables} = makePythonEnvironment(kind, project.path(place));
		writeFiles(site, {'shop.pth': `${project.path('app/lib')}\n`});
		if (place === '../outside') Object.assign(project.env, variables(project.env.PATH));
		const edited = 'app/lib/shop/__init__.py';
		const edits = {[edited]: project.read(edited).replace('int = 1', 'str = ""')};
		expect(await errorsAfterEarlyEdits(project, server, edits)).toEqual([
			'app/lib/shop/__init__.py:1 old',
			'app/tests/cart.py:1 old',
			'app/tests/cart.py:4 new',
		]);
	},
);
