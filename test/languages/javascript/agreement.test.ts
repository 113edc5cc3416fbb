import {test} from 'vitest';
import {expectAgreement, LIMIT, OPENED, repositoryFor} from '../../support/expect-agreement.js';
import {need} from '../../support/servers.js';
import {runTool} from '../../support/tool-commands.js';
import {linkPackages} from '../../support/tool-packages.js';
import {astroCheck, compilerCommand, eslint, oxlint, placeOf, svelteCheck} from '../../support/web-commands.js';
import {needPackages, tsconfig} from '../../support/web-project.js';

const returning = type => `export declare function get(): ${type};\n`;
const COMPONENTS = {
	vue: script => `<script setup lang="ts">\n${script}\n</script>\n<template><p/></template>\n`,
	svelte: script => `<script lang="ts">\n${script}\n</script>\n`,
	astro: script => `---\n${script}\n---\n`,
};
const SOURCES = ['./generated/api', '../../beside', 'installed'];
const using = use =>
	SOURCES.map((from, n) => `import {get as get${n}} from '${from}';\n${use(`get${n}()`)};`).join('\n');

const TYPED = {
	'.gitignore': 'generated\nnode_modules\n',
	'package.json': '{"type": "module"}',
	'base.json': tsconfig({}, {include: undefined}),
	'app/tsconfig.json': '{"extends": "../base.json", "include": ["src"]}',
	'app/src/generated/api.ts': returning('number'),
	'beside.ts': returning('number'),
	'node_modules/installed/index.d.ts': returning('number'),
};
const typeChanges = type => [
	{what: 'an ignored source', path: 'app/src/generated/api.ts', to: returning(type)},
	{what: 'a source beside the config', path: 'beside.ts', to: returning(type)},
	{what: 'an installed package', path: 'node_modules/installed/index.d.ts', to: returning(type)},
];

function projectWith(context, server, part, files) {
	needPackages(context, part);
	const project = repositoryFor(server, files);
	linkPackages(project, part);
	return project;
}

test.for([
	['vue', 'web', compilerCommand('vue-tsc')],
	['svelte', 'web', svelteCheck('--tsconfig', 'tsconfig.json')],
	['astro', 'astro', astroCheck('--noSync')],
])('%s agrees with its command after each change to an input', LIMIT, async ([name, part, reference], context) => {
	const script = `${using(call => `${call}.toFixed()`)}\nconst nothing: number = null; console.log(nothing);`;
	const project = projectWith(context, name, part, {...TYPED, [`app/src/App.${name}`]: COMPONENTS[name](script)});
	const changes = [
		...typeChanges('boolean'),
		{what: 'a base config', path: 'base.json', to: text => text.replace('"strict":true', '"strict":false')},
	];
	await expectAgreement(project, {changes, reference, opened: 'app', place: placeOf});
});

test('ESLint agrees with its command after each change to an input', LIMIT, async context => {
	const project = projectWith(context, 'eslint', 'web', {
		...TYPED,
		'eslint.config.js': `import {readFileSync} from 'node:fs';
import preset from 'preset';
import ts from 'typescript-eslint';
import rules from './generated/rules.js';
const banned = {create: context => ({
	Identifier: node => readFileSync(import.meta.dirname + '/words.txt', 'utf8').includes(node.name) && context.report({node, message: 'banned'}),
})};
export default [{ignores: ['**/generated', '*.*']}, {...ts.configs.base, files: ['**/*.ts']}, {
	files: ['**/*.ts'],
	plugins: {own: {rules: {banned}}},
	languageOptions: {parserOptions: {projectService: true}},
	rules: {...preset, ...rules, 'own/banned': 2, '@typescript-eslint/no-floating-promises': 2},
}];\n`,
		'words.txt': '',
		'generated/rules.js': 'export default {};\n',
		'node_modules/preset/package.json': '{"type": "module", "main": "index.js"}',
		'node_modules/preset/index.js': 'export default {};\n',
		'app/src/user.ts': `${using(call => call)}\nvar same = 1 == 1;\n`,
	});
	const changes = [
		...typeChanges('Promise<number>'),
		{what: 'a module of the config', path: 'generated/rules.js', to: 'export default {eqeqeq: 2};\n'},
		{what: 'a module of the config that it refuses', path: 'generated/rules.js', to: 'export default {;\n'},
		{what: 'an installed config', path: 'node_modules/preset/index.js', to: "export default {'no-var': 2};\n"},
		{what: 'a file that a rule reads', path: 'words.txt', to: 'same'},
	];
	await expectAgreement(project, {changes, reference: eslint('.'), opened: OPENED, place: placeOf});
});

test('oxlint agrees with its command after each change to an input', LIMIT, async context => {
	const project = projectWith(context, 'oxlint', 'web', {
		'.gitignore': 'generated\nnode_modules\n',
		'.oxlintrc.json':
			'{"extends": ["./generated/base.json"], "categories": {"correctness": "off"}, "plugins": ["import"]}',
		'generated/base.json': '{"rules": {"no-debugger": "error", "import/default": "error"}}',
		'app/a.js': "import n from './b.js';\nconsole.log(n == 1);\n",
		'app/b.js': 'export default 1;\n',
		'app/generated/c.js': 'debugger;\n',
	});
	const changes = [
		{what: 'an imported source', path: 'app/b.js', to: 'export const n = 1;\n'},
		{what: 'a base config', path: 'generated/base.json', to: '{"rules": {"eqeqeq": "error"}}'},
		{what: 'a nested config', path: 'app/.oxlintrc.json', to: '{"rules": {"no-console": "error"}}'},
		{what: 'the ignore file', path: '.gitignore', to: 'node_modules\n'},
	];
	await expectAgreement(project, {changes, reference: oxlint(), opened: OPENED, place: placeOf});
});

test('Deno agrees with its command after each change to an input', LIMIT, async context => {
	need(context, 'deno');
	const project = repositoryFor('deno', {
		'.gitignore': 'generated\n',
		'deno.json': '{"imports": {"api": "./generated/api.ts"}}',
		'generated/api.ts': 'export const n = 1;\n',
		'generated/other.ts': 'export const n = "";\n',
		'app/data.json': '{"n": 1}',
		'app/a.ts':
			"import {n} from 'api';\nimport data from './data.json' with {type: 'json'};\nexport const a: number = n;\nexport const b: number = data.n;\n",
	});
	async function reference(_, cwd) {
		const {stderr} = await runTool(project, cwd, ['deno', 'check', project.path('app/a.ts')], {
			NO_COLOR: '1',
			DENO_NO_UPDATE_CHECK: '1',
		});
		return Array.from(
			stderr.matchAll(/at file:.*\/a\.ts:(\d+)/g),
			([, line]) => `${OPENED ? '' : 'app/'}a.ts:${line}`,
		);
	}
	const changes = [
		{what: 'an ignored source', path: 'generated/api.ts', to: 'export const n = "";\n'},
		{what: 'imported JSON', path: 'app/data.json', to: '{"n": ""}'},
		{what: 'the import map', path: 'deno.json', to: text => text.replace('api.ts', 'other.ts')},
	];
	await expectAgreement(project, {changes, reference, opened: OPENED});
});
