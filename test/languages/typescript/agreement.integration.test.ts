import {test} from 'vitest';
import {expectAgreement, LIMIT, OPENED, repositoryFor} from '../../support/expect-agreement.js';
import {linkPackage, need} from '../../support/servers.js';
import {tsc} from '../../support/tool-commands.js';

const [NUMBER, STRING] = ['number', 'string'].map(type => `export declare const n: ${type};\n`);
const BROKEN = 'export const n: number = "";\n';
const USED = [
	'./own',
	'./sub/lib',
	'./generated/api',
	'./linked',
	'../../beside',
	'installed',
	'@shop/linked',
	'client',
];
const options = {module: 'preserve', lib: ['es5'], strict: false, resolveJsonModule: true, types: ['globals']};

const FILES = {
	'.gitignore': 'generated\nnode_modules\ndist\n',
	'base.jsonc': '{"extends": "preset/strict.json"}',
	'node_modules/preset/strict.json': JSON.stringify({compilerOptions: options}),
	'app/tsconfig.json': '{"extends": "../base.jsonc", "include": ["src"]}',
	'app/src/user.ts': [
		...USED.map(
			(from, index) => `import {n as n${index}} from '${from}'; export const v${index}: number = n${index};`,
		),
		"import data from './data.json'; export const d: number = data.n;",
		'export const g: number = GLOBAL;',
		'export const same = a => a;',
	].join('\n'),
	'app/src/data.json': '{"n": 1}',
	'app/src/own.ts': NUMBER,
	'app/src/sub/lib.ts': NUMBER,
	'app/src/generated/api.ts': NUMBER,
	'../outside/number/index.ts': NUMBER,
	'../outside/string/index.ts': STRING,
	'beside.ts': NUMBER,
	'lib/package.json': '{"name": "@shop/linked", "types": "dist/index.d.ts"}',
	'lib/dist/index.d.ts': NUMBER,
	'node_modules/installed/package.json': '{"types": "a.d.ts"}',
	'node_modules/installed/a.d.ts': NUMBER,
	'node_modules/installed/b.d.ts': STRING,
	'node_modules/client/index.d.ts': "export * from '.generated/client';\n",
	'node_modules/.generated/client/index.d.ts': NUMBER,
	'node_modules/@types/globals/index.d.ts': 'declare const GLOBAL: number;\n',
};

const CHANGES = [
	{what: 'a source in a nested repository', path: 'app/src/sub/lib.ts', to: STRING},
	{what: 'a new source', path: 'app/src/new/deep.ts', to: BROKEN},
	{what: 'an ignored folder deleted', path: 'app/src/generated', to: null},
	{what: 'imported JSON', path: 'app/src/data.json', to: '{"n": ""}'},
	{what: 'a source beside the config', path: 'beside.ts', to: STRING},
	{what: 'an error beside the config', path: 'beside.ts', to: BROKEN},
	{what: 'a file behind a link', path: '../outside/number/index.ts', to: STRING},
	{what: 'a link that leads elsewhere', path: 'app/src/linked', to: {link: '../../../outside/string'}},
	{
		what: 'a base config',
		path: 'base.jsonc',
		to: text => text.replace('}', ', "compilerOptions": {"strict": true}}'),
	},
	{what: 'an installed base config deleted', path: 'node_modules/preset', to: null},
	{what: 'an installed package deleted', path: 'node_modules/installed', to: null},
	{what: "an installed package's manifest", path: 'node_modules/installed/package.json', to: '{"types": "b.d.ts"}'},
	{what: 'a nearer copy of a package', path: 'app/node_modules/installed/index.d.ts', to: STRING},
	{what: 'a generated package', path: 'node_modules/.generated/client/index.d.ts', to: STRING},
	{
		what: 'installed global types',
		path: 'node_modules/@types/globals/index.d.ts',
		to: 'declare const GLOBAL: string;',
	},
	{what: "a linked package's build", path: 'lib/dist/index.d.ts', to: STRING},
	{what: "a linked package's build deleted", path: 'lib/dist', to: null},
];

test.for([
	['bundled', ''],
	['5', OPENED],
	['7', OPENED],
])(
	'TypeScript %s, opened at "%s", agrees with tsc after each change to an input',
	LIMIT,
	async ([version, opened], context) => {
		const own = process.env[`SIDELIGHT_TYPESCRIPT_${version}`];
		need(context, `TypeScript ${version}`, version === 'bundled' || !!own);
		const project = repositoryFor('typescript', FILES, ['app/src/sub']);
		if (own) linkPackage(project, 'node_modules/typescript', own);
		linkPackage(project, 'app/src/linked', '../../../outside/number');
		linkPackage(project, 'node_modules/@shop/linked', '../../lib');
		const reference = (_, cwd) => tsc(project, cwd, ['--project', project.path('app')]);
		await expectAgreement(project, {changes: CHANGES, reference, opened});
	},
);
