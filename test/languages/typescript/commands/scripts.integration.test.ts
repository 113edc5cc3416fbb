import {describe, expect, test} from 'vitest';
import {sidelightJson, startWatch} from '../../../support/command.js';
import {testProject} from '../../../support/project.js';
import {mistyped} from '../../../support/shop.js';
import {startWeb, tsconfig} from '../../../support/web-project.js';
import {describeScripts} from './scripts-suite.js';

describe.for(['5', '7'])('TypeScript %s', describeScripts);

test('a side config is quiet, but for what an edit causes there', async () => {
	const project = testProject({
		'package.json': '{"scripts": {"types": "tsc"}}',
		'tsconfig.json': tsconfig(),
		'src/a.ts': 'export const x = 1;\n',
		'play/tsconfig.json': tsconfig(),
		'play/src/a.ts': `import {x} from '../../src/a';\n${mistyped('old')}export const n: number = x;\n`,
		'example/package.json': '{"dependencies": {"zod": "4"}}',
		'example/tsconfig.json': tsconfig(),
		'example/src/a.ts': "export * from 'zod';\n",
	});
	const check = () => sidelightJson(project, ['check', '--all']);
	await startWatch(project);
	expect(await check()).toEqual({status: 'clean', problems: [], unchecked: [], concerns: []});
	project.write('src/a.ts', 'export const x = "";\n');
	expect(await check()).toMatchObject({problems: [{path: 'play/src/a.ts', line: 3, isNew: true}], unchecked: []});
	project.write('example/src/a.ts', "export {z} from 'zod';\n");
	expect((await check()).unchecked).toMatchObject([{reason: expect.stringContaining('"npm install" in example')}]);
});

test("vue-tsc is given its script's config and flags", async context => {
	const {settled} = startWeb(context, 'web', {
		'package.json': '{"scripts": {"types": "vue-tsc -p tsconfig.app.json --noUnusedLocals"}}',
		'tsconfig.app.json': tsconfig({lib: ['es2022']}),
		'src/App.vue': '<script lang="ts">\nconst unused = 1;\nexport default {};\n</script>\n',
	});
	expect(await settled()).toEqual(['src/App.vue:2:7 6133']);
});

test("svelte-check is given its script's config and flags", async context => {
	const flags = '--threshold error --fail-on-warnings --compiler-warnings css_unused_selector:ignore';
	const {settled} = startWeb(context, 'web', {
		'package.json': JSON.stringify({scripts: {check: `svelte-check --tsconfig ./tsconfig.app.json ${flags}`}}),
		'tsconfig.app.json': tsconfig(),
		'src/a.ts': mistyped('a'),
		'src/App.svelte': '<img src="a.png" />\n<style>p { color: red }</style>\n',
	});
	expect(await settled()).toEqual(['src/App.svelte:1:1 a11y_missing_attribute', 'src/a.ts:1:14 2322']);
});

test('tsc still runs beside a svelte-check that leaves out scripts', async context => {
	const check = 'svelte-check --tsconfig ./tsconfig.json --diagnostic-sources "svelte, css" && tsc --noEmit';
	const {settled, running} = startWeb(context, 'web', {
		'package.json': JSON.stringify({scripts: {check}}),
		'tsconfig.json': tsconfig(),
		'src/a.ts': mistyped('a'),
		'src/App.svelte': '<img src="a.png" />\n',
	});
	expect(await settled(3)).toEqual(['src/App.svelte:1:1 a11y_missing_attribute', 'src/a.ts:1:14 2322']);
	expect(running()).toEqual(['typescript:', 'svelte:']);
});

test("astro check is given its script's config and severity", async context => {
	const flags = '--tsconfig tsconfig.app.json --minimumFailingSeverity hint';
	const {settled} = startWeb(context, 'astro', {
		'package.json': JSON.stringify({scripts: {check: `astro check ${flags}`}}),
		'tsconfig.app.json': tsconfig({jsx: 'preserve'}),
		'src/a.astro': '---\nconst unused = 1;\n---\n',
		'other/b.ts': mistyped('b'),
	});
	expect(await settled()).toEqual(['src/a.astro:2:7 6133']);
});
