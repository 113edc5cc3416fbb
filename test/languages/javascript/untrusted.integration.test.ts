import {expect, test} from 'vitest';
import {withClone} from '../../support/untrusted.js';
import {startWeb, tsconfig} from '../../support/web-project.js';

const FOLDER = 'libs/their [repo] (é)';
const RULES = "{rules: {'no-debugger': 'error'}}";
const esm = (mark, value) =>
	`import {writeFileSync} from 'node:fs';\nwriteFileSync(${mark}, '');\nexport default ${value};\n`;
const cjs = (mark, value) => `require('node:fs').writeFileSync(${mark}, '');\nmodule.exports = ${value};\n`;
const OXLINT = {'.oxlintrc.json': '{"rules": {"no-debugger": "error"}}'};
const PLUGIN = "{meta: {name: 'theirs'}, rules: {}}";

const project = (context, part, files, clone) =>
	withClone(options => startWeb(context, part, files, {...options, disabled: ['typescript']}), FOLDER, clone);
const filesOf = problems => problems.map(problem => problem.split(':')[0]);

test.for([
	[
		'ESLint 10',
		'web',
		{'eslint.config.js': `export default [${RULES}];`},
		mark => ({'eslint.config.js': esm(mark, `[${RULES}]`)}),
	],
	[
		'ESLint 8',
		'web-older',
		{'.eslintrc.cjs': `module.exports = ${RULES};`},
		mark => ({'.eslintrc.cjs': cjs(mark, RULES)}),
	],
	[
		'oxlint',
		'web',
		OXLINT,
		mark => ({
			'.oxlintrc.json': `{"jsPlugins": ["./plugin.js"], "rules": {"no-debugger": "error"}}`,
			'plugin.js': esm(mark, PLUGIN),
		}),
	],
])('%s leaves a clone and its config out until it is trusted', async ([, part, config, cloneConfig], context) => {
	const {settled, after, clone, trust, hasRun, reasons} = project(context, part, {...config, 'a.js': ''}, mark => ({
		...cloneConfig(mark),
		'top.js': '',
		'src/b.js': 'debugger;\n',
	}));
	await settled();
	clone();
	expect([filesOf(await after({'new.js': 'debugger;\n'})), reasons(), hasRun()]).toEqual([['new.js'], [], false]);
	trust();
	expect([filesOf(await settled()), hasRun()]).toEqual([[`${FOLDER}/src/b.js`, 'new.js'], true]);
});

test.for([
	['ESLint, by import', {'eslint.config.js': `import '${`./${FOLDER}/plugin.js`}';\nexport default [];`}],
	[
		'ESLint, by require',
		{'eslint.config.cjs': `try { require('./${FOLDER}/plugin.cjs'); } catch {}\nmodule.exports = [];`},
	],
	['oxlint', {'.oxlintrc.json': JSON.stringify({jsPlugins: [`./${FOLDER}/plugin.js`]})}],
])("a config that loads a clone's code does not run: %s", async ([, config], context) => {
	const {settled, clone, trust, hasRun, expectRefusal} = project(context, 'web', {...config, 'a.js': ''}, mark => ({
		'plugin.js': esm(mark, PLUGIN),
		'plugin.cjs': cjs(mark, PLUGIN),
	}));
	clone();
	await expectRefusal();
	trust();
	await settled();
	expect(hasRun()).toBe(true);
});

test("svelte-check, which would find the clone's config, waits until the clone is trusted", async context => {
	const files = {'tsconfig.json': tsconfig({}, {include: ['**/*']}), 'src/App.svelte': '<p>Hello</p>\n'};
	const {settled, clone, trust, hasRun, expectRefusal} = project(context, 'web', files, mark => ({
		'svelte.config.js': esm(mark, '{}'),
		'Their.svelte': '<p>Hello</p>\n',
	}));
	clone();
	await expectRefusal();
	trust();
	await settled();
	expect(hasRun()).toBe(true);
});

test('Vue goes on beside a clone', async context => {
	const files = {
		'tsconfig.json': tsconfig(),
		'src/App.vue': '<script setup lang="ts">\nconst n: number = "";\n</script>\n',
	};
	const {settled, clone, reasons} = project(context, 'web', files, () => ({'README.md': ''}));
	clone();
	expect([await settled(), reasons()]).toEqual([['src/App.vue:2:7 2322'], []]);
});
