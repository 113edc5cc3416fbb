import {test} from 'vitest';
import {expectAgreement, LIMIT, OPENED, repositoryFor} from '../../support/expect-agreement.js';
import {need} from '../../support/servers.js';
import {biome} from '../../support/tool-commands.js';

const WRONG = 'debugger;\n';
const rules = group => JSON.stringify({linter: {rules: group}});

const FILES = {
	'.gitignore': 'generated\nnode_modules\n',
	'biome.json': JSON.stringify({
		extends: ['preset/biome.json', './conf/base.json'],
		vcs: {enabled: true, clientKind: 'git', useIgnoreFile: true},
	}),
	'conf/base.json': rules({correctness: {noUnresolvedImports: 'error'}}),
	'node_modules/preset/package.json': '{"name": "preset", "exports": {"./biome.json": "./rules.json"}}',
	'node_modules/preset/rules.json': rules({suspicious: {noDoubleEquals: 'off'}}),
	'app/a.js': "import { n } from '../beside.js';\nexport const same = n == 1;\n",
	'app/generated/b.js': WRONG,
	'beside.js': 'export const n = 1;\n',
};

const CHANGES = [
	{what: 'a new source', path: 'app/new/c.js', to: WRONG},
	{what: 'a source beside the folder', path: 'beside.js', to: 'export const m = 1;\n'},
	{what: 'a source beside the folder deleted', path: 'beside.js', to: null},
	{what: 'an installed base config', path: 'node_modules/preset/rules.json', to: '{}'},
	{what: 'a base config that it refuses', path: 'conf/base.json', to: '{"nonsense": 1}'},
	{what: 'the ignore file', path: '.gitignore', to: 'node_modules\n'},
];

test.for([OPENED])(
	'Biome, opened at "%s", agrees with its command after each change to an input',
	LIMIT,
	async (opened, context) => {
		need(context, 'biome');
		await expectAgreement(repositoryFor('biome', FILES), {changes: CHANGES, reference: biome, opened});
	},
);

const KINDS = {
	'.gitignore': 'built\n',
	'package.json': '{ "scripts": { "lint": "biome ci app" } }\n',
	'biome.json': '{"formatter": {"useEditorconfig": true}}',
	'app/tsconfig.json': '// Shared settings.\n{}\n',
	'app/env.d.ts': 'interface ImportMeta {\n\treadonly mode: string;\n}\n',
	'app/a.module.css': ':global(.a) {\n\tcolor: red;\n}\n',
	'app/App.vue': '<script setup lang="ts">\nconsole.log(1);\n</script>\n',
	'app/built/page.html': '<img alt="a" src="a">\n',
	'app/a.js': 'import "./b.js";\n\nexport const a = 1;\n',
	'beside.js': WRONG,
};

const KIND_CHANGES = [
	{what: 'a component', path: 'app/App.vue', to: text => text.replace('console.log(1)', 'debugger')},
	{what: 'an ignored page', path: 'app/built/page.html', to: '<img src="a">\n'},
	{what: 'a new picture', path: 'app/a.svg', to: '<svg><g/></svg>\n'},
	{what: 'a new query in a new folder', path: 'app/new/a.graphql', to: 'query {\n'},
	{what: 'the format', path: 'app/a.js', to: text => text.replace(' = ', '=')},
	{what: 'an assist', path: 'app/a.js', to: 'export { b } from "./b.js";\nexport { a } from "./a.js";\n'},
	{what: 'an .editorconfig', path: '.editorconfig', to: '[*]\nindent_style = space\n'},
];

test('Biome agrees with the script that calls it, for each kind of file', LIMIT, async context => {
	need(context, 'biome');
	const reference = (project, cwd) => biome(project, cwd, ['ci', 'app']);
	await expectAgreement(repositoryFor('biome', KINDS), {changes: KIND_CHANGES, reference});
});
