/** Edits that come before a server's first results, in set-ups that a plain copy of the project would see otherwise. */
import {execFileSync} from 'node:child_process';
import {readdirSync, utimesSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../../support/command.js';
import {testProject} from '../../support/project.js';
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
	['pyright', '.venv'],
	['pyright', '../outside'],
	['ty', '../outside'],
])(
	'%s: old errors stay old with an editable install in %s and an ignored module',
	async ([server, place], context) => {
		need(context, server === 'ty' ? 'ty' : 'pyright-langserver');
		const project = testProject({
			'.gitignore': '.venv\n_version.py\n',
			'pyproject.toml': `[tool.${server}]\n`,
			'lib/shop/__init__.py': 'import absent\nfrom ._version import version\n\nprice: int = 1\n',
			'lib/shop/_version.py': 'from . import price\n\nversion: int = 1\n',
			'tests/cart.py': 'import absent\nfrom shop import price\n\ndue: int = price\n',
		});
		const environment = project.path(place);
		execFileSync('python3', ['-m', 'venv', '--without-pip', environment]);
		const [python] = readdirSync(join(environment, 'lib'));
		writeFiles(environment, {[`lib/${python}/site-packages/shop.pth`]: `${project.path('lib')}\n`});
		Object.assign(project.env, {VIRTUAL_ENV: environment, PATH: `${environment}/bin:${project.env.PATH}`});
		const edits = {'lib/shop/__init__.py': project.read('lib/shop/__init__.py').replace('int = 1', 'str = ""')};
		expect(await errorsAfterEarlyEdits(project, server, edits)).toEqual([
			'lib/shop/__init__.py:1 old',
			'tests/cart.py:1 old',
			'tests/cart.py:4 new',
		]);
	},
);
