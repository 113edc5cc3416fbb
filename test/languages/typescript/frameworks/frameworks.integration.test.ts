import {execFileSync} from 'node:child_process';
import {describe, expect, test} from 'vitest';
import {linkPackage} from '../../../support/servers.js';
import {packagesOf} from '../../../support/tool-packages.js';
import {saved, startWeb, tsconfig} from '../../../support/web-project.js';

const LIMIT = {timeout: 240_000};
const GREET = 'export const greet = (name: string) => name;\n';
const COMPONENTS = {
	vue: (script, shown) =>
		`<script setup lang="ts">\n${script}\n</script>\n<template>\n<p>{{${shown}}}</p>\n</template>\n`,
	svelte: (script, shown) => `<script lang="ts">\n${script}\n</script>\n\n<p> {${shown}}</p>\n`,
	astro: (script, shown) => `---\n${script}\n---\n\n<p> {${shown}}</p>\n`,
};

const shop = name => ({
	'tsconfig.json': tsconfig({jsx: 'preserve'}),
	'src/greet.ts': GREET,
	'src/main.ts': `import App from './App.${name}';\nexport default App;\n`,
	[`src/App.${name}`]: COMPONENTS[name]("import {greet} from './greet';", "greet('you')"),
});

describe.for([
	['vue', 'web'],
	['vue', 'web-older'],
	['svelte', 'web'],
	['svelte', 'web-older'],
	['astro', 'astro'],
])('%s, from the packages "%s"', ([name, part]) => {
	test(
		'sees a break from another file, follows files that come and go, and writes nothing',
		LIMIT,
		async context => {
			const {settled, after, running, written} = startWeb(context, part, shop(name));
			const [app, other] = [`src/App.${name}`, `src/v1.2 [id]/Other.${name}`];
			expect(await settled()).toEqual([]);
			expect(running()).toEqual([`${name}:`]);
			expect(await after({'src/greet.ts': GREET.replace('string', 'number')})).toEqual([`${app}:5:12 2345`]);
			expect(await after({'src/greet.ts': GREET})).toEqual([]);

			const wrong = saved(COMPONENTS[name]('/* é😀 */ const n: number = "";', 'n'));
			expect(await after({[other]: wrong})).toEqual([`${other}:2:17 2322`]);
			expect(await after({[other]: null, 'src/greet.ts': null})).toEqual([`${app}:2:21 2307`]);
			expect(await after({'src/greet.ts': GREET})).toEqual([]);
			expect(written()).toEqual(['src/greet.ts']);
		},
	);
});

describe('Vue', () => {
	test(
		'checks every config that a solution refers to, and leaves other packages to TypeScript',
		LIMIT,
		async context => {
			const inApp = Object.entries(shop('vue')).map(([path, text]) => [`app/${path}`, text]);
			const wrong = 'export const n: number = "";\n';
			const {settled, running, servers} = startWeb(context, 'web', {
				...Object.fromEntries(inApp),
				'app/tsconfig.json':
					'{"files": [], "references": [{"path": "./tsconfig.app.json"}, {"path": "./tsconfig.node.json"}]}',
				'app/tsconfig.app.json': tsconfig(),
				'app/tsconfig.node.json': tsconfig({}, {include: ['vite.config.ts']}),
				'app/vite.config.ts': wrong,
				'server/tsconfig.json': tsconfig(),
				'server/src/a.ts': wrong,
			});
			expect(await settled()).toEqual(['app/vite.config.ts:1:14 2322', 'server/src/a.ts:1:14 2322']);
			expect(running()).toEqual(['typescript:', 'vue:app']);
			const affectsApp = changed => servers.canAffect('vue:app', changed, 'app/src/App.vue');
			expect(['app/src/greet.ts', 'app/tsconfig.app.json', 'server/src/a.ts'].map(affectsApp)).toEqual([
				true,
				true,
				false,
			]);
		},
	);

	test(
		'without vue-tsc, scripts are still checked, and an import of a component is no error',
		LIMIT,
		async context => {
			const files = {...shop('vue'), 'src/wrong.ts': 'export const n: number = "";\n'};
			const {settled, running, reasons, project} = startWeb(context, 'web', files, {without: ['vue-tsc']});
			expect(await settled()).toEqual(['src/wrong.ts:1:14 2322']);
			expect(running()).toEqual(['typescript:', 'vue: missing']);
			expect(reasons()).toEqual([expect.stringMatching(/imports components.*vue-tsc/)]);

			linkPackage(project, 'node_modules/vue-tsc', `${packagesOf('web')}/vue-tsc`);
			expect(await settled()).toEqual(['src/wrong.ts:1:14 2322']);
			expect([running(), reasons()]).toEqual([['vue:'], []]);
		},
	);

	test('is never clean with a config that has an error', LIMIT, async context => {
		const {settled, after} = startWeb(context, 'web', shop('vue'));
		await settled();
		expect(await after({'tsconfig.json': '{"extends": "./gone.json", "include": ["src"]}'})).toContain(
			'tsconfig.json:1:1 5083',
		);
	});
});

test(
	"svelte-check takes the config with the components, and TypeScript the solution's others",
	LIMIT,
	async context => {
		const {settled, running} = startWeb(context, 'web', {
			...shop('svelte'),
			'tsconfig.json':
				'{"files": [], "references": [{"path": "./tsconfig.node.json"}, {"path": "./tsconfig.app.json"}]}',
			'tsconfig.app.json': tsconfig(),
			'tsconfig.node.json': tsconfig({}, {include: ['tool.ts']}),
			'tool.ts': 'export const n: number = "";\n',
			'src/Image.svelte': '<img src="a.png" />\n',
		});
		expect(await settled(3)).toEqual(['src/Image.svelte:1:1 a11y_missing_attribute', 'tool.ts:1:14 2322']);
		expect(running()).toEqual(['typescript:', 'svelte:']);
	},
);

test(
	'SvelteKit: types that are missing or stale bring a command to run, and no false error',
	LIMIT,
	async context => {
		const page = `<script lang="ts">\nimport type {PageProps} from './$types';\nconst {data}: PageProps = $props();\n</script>\n{data.title}\n`;
		const load = name =>
			`import type {PageLoad} from './$types';\nexport const load: PageLoad = () => ({${name}: ''});\n`;
		const {settled, after, edit, servers, reasons, project, written} = startWeb(context, 'web', {
			'package.json': '{"type": "module", "devDependencies": {"@sveltejs/kit": "2"}}',
			'tsconfig.json':
				'{"extends": "./.svelte-kit/tsconfig.json", "compilerOptions": {"strict": true, "skipLibCheck": true}}',
			'vite.config.js':
				"import {sveltekit} from '@sveltejs/kit/vite';\nexport default {plugins: [sveltekit({})]};\n",
			'src/app.html': '%sveltekit.head%%sveltekit.body%',
			'src/routes/+page.svelte': page,
			'src/routes/+page.ts': load('title'),
		});
		const sync = () => execFileSync(project.path('node_modules/.bin/svelte-kit'), ['sync'], {cwd: project.root});
		const asksForSync = what => [
			expect.stringMatching(new RegExp(`generated types ${what}.*"npx svelte-kit sync"`)),
		];
		await servers.whenChecked(0);
		expect(reasons()).toEqual(asksForSync('are missing'));
		expect(written()).toEqual([]);
		sync();
		expect([await settled(), reasons()]).toEqual([[], []]);

		const route = {'src/routes/cart/+page.svelte': page, 'src/routes/cart/+page.ts': load('title')};
		expect(await after({...route, 'src/wrong.ts': 'export const n: number = "";\n'})).toEqual([
			'src/wrong.ts:1:14 2322',
		]);
		expect(reasons()).toEqual(asksForSync('are older than a change to src/routes/cart'));
		expect(written().filter(path => path.includes('cart'))).toEqual(Object.keys(route));
		edit({'src/wrong.ts': null});
		sync();
		expect([await settled(), reasons()]).toEqual([[], []]);

		expect(await after({'src/routes/cart/+page.ts': load('name')})).toEqual([]);
		expect(reasons()).toEqual(asksForSync('are older'));
		sync();
		expect([await settled(), reasons()]).toEqual([['src/routes/cart/+page.svelte:5:7 2339'], []]);
	},
);

test('Astro: types that are missing or stale bring a command to run', LIMIT, async context => {
	const collections = names =>
		`import {defineCollection} from 'astro:content';\nconst one = defineCollection({loader: () => []});\nexport const collections = {${names}};\n`;
	const {settled, after, servers, reasons, project} = startWeb(context, 'astro', {
		'package.json': '{"type": "module", "dependencies": {"astro": "5"}}',
		'tsconfig.json': '{"extends": "astro/tsconfigs/strict", "include": [".astro/types.d.ts", "src"]}',
		'src/content.config.ts': collections('blog: one'),
		'src/pages/index.astro':
			"---\nimport {getCollection} from 'astro:content';\nawait getCollection('blog');\n---\n",
	});
	const env = {...project.env, ASTRO_TELEMETRY_DISABLED: '1'};
	const sync = () => execFileSync(project.path('node_modules/.bin/astro'), ['sync'], {cwd: project.root, env});
	await servers.whenChecked(0);
	expect(reasons()).toEqual(['The generated types are missing; run "npx astro sync"']);
	sync();
	expect([await settled(), reasons()]).toEqual([[], []]);
	await after({'src/content.config.ts': collections('news: one')});
	expect(reasons()).toEqual([
		'the generated types are older than a change to src/content.config.ts; run "npx astro sync"',
	]);
	sync();
	expect([await settled(), reasons()]).toEqual([['src/pages/index.astro:3:21 2769'], []]);
});

test(
	'components that no config takes in leave a check incomplete only once one is edited',
	LIMIT,
	async context => {
		const {'tsconfig.json': config, 'src/greet.ts': greet, 'src/App.vue': app} = shop('vue');
		const {settled, after, reasons} = startWeb(context, 'web', {
			'tsconfig.json': config,
			'src/greet.ts': greet,
			'docs/App.vue': app,
		});
		expect([await settled(), reasons()]).toEqual([[], []]);
		await after({'docs/App.vue': `${app}\n`});
		expect(reasons()).toEqual(['No tsconfig.json or jsconfig.json includes these vue files']);
	},
);
