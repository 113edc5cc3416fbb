/** Next.js and Nuxt are too large to install for a test, so their generators' output is written here in outline. */
import {utimesSync} from 'node:fs';
import {expect, test} from 'vitest';
import {startServers} from '../../../support/servers.js';
import {tsconfig} from '../../../support/web-project.js';

function start(files) {
	const started = startServers(files);
	const {servers, project} = started;
	/** Dates the types back, so that whatever is written next is newer. */
	function generate(generated) {
		const paths = [...Object.keys(files), ...Object.keys(generated)];
		for (const [path, text] of Object.entries(generated)) project.write(path, text);
		for (const path of paths) utimesSync(project.path(path), 1000, 1000);
	}
	return {...started, generate, reasons: () => servers.unchecked().map(({reason}) => reason)};
}

test('Next.js: only the errors that its types may cause give way to the command', async () => {
	const page = route => `export default (props: PageProps<'${route}'>) => props;\n`;
	const types = (...routes) => ({
		'next-env.d.ts': 'import "./.next/types/routes.d.ts";\n',
		'.next/types/routes.d.ts': `export type AppRoutes = '${routes.join("' | '")}';\ndeclare global { interface PageProps<Route extends AppRoutes> {route: Route} }\n`,
		'.next/types/validator.ts': routes
			.map((route, n) => `export type P${n} = typeof import("../../app${route}/page.js");`)
			.join('\n'),
	});
	const {settled, after, generate, reasons} = start({
		'package.json': '{"dependencies": {"next": "16"}}',
		'tsconfig.json': tsconfig({}, {include: ['next-env.d.ts', 'app', '.next/types/**/*.ts']}),
		'app/a/page.ts': page('/a'),
		'app/wrong.ts': 'export const n: number = "";\n',
	});
	const real = ['app/wrong.ts:1:14 2322'];
	expect([await settled(), reasons()]).toEqual([real, ['the generated types are missing; run "npx next typegen"']]);
	generate(types('/a'));
	expect([await settled(), reasons()]).toEqual([real, []]);

	expect([await after({'app/b/page.ts': 'export default 1;\n'}), reasons()]).toEqual([real, []]);
	const stale = source => [`the generated types are older than a change to ${source}; run "npx next typegen"`];
	expect([await after({'app/b/page.ts': page('/b')}), reasons()]).toEqual([real, stale('app/b/page.ts')]);
	generate(types('/a', '/b'));
	expect([await settled(), reasons()]).toEqual([real, []]);
	expect([await after({'app/b/page.ts': null}), reasons()]).toEqual([real, stale('app/b/page')]);
});

test('Nuxt: an export that comes or goes makes its types stale, and an edit to a body does not', async () => {
	const composable = 'app/composables/cart.ts';
	const {settled, after, generate, reasons} = start({
		'package.json': '{"dependencies": {"nuxt": "4"}}',
		'tsconfig.json': '{"extends": "./.nuxt/tsconfig.json"}',
		[composable]: 'export const useCart = () => 1;\n',
		'app/user.ts': 'export const n: number = useCart();\n',
	});
	expect([await settled(), reasons()]).toEqual([[], ['the generated types are missing; run "npx nuxt prepare"']]);
	generate({
		'.nuxt/tsconfig.json': tsconfig({}, {include: ['./types/imports.d.ts', '../app']}),
		'.nuxt/types/imports.d.ts': "declare const useCart: typeof import('../../app/composables/cart').useCart;\n",
	});
	expect([await settled(), reasons()]).toEqual([[], []]);
	expect([await after({[composable]: 'export const useCart = () => "";\n'}), reasons()]).toEqual([
		['app/user.ts:1:14 2322'],
		[],
	]);

	const stale = [`the generated types are older than a change to ${composable}; run "npx nuxt prepare"`];
	for (const text of ['export const useCart = () => 1;\nexport const useTax = () => 1;\n', 'export {};\n'])
		expect([await after({[composable]: text}), reasons()]).toEqual([[], stale]);
});

test("Nuxt: missing types are one reason for an app in its module's package, and for a config that extends the app's", async () => {
	const {settled, reasons} = start({
		'package.json': '{"devDependencies": {"nuxt": "4"}}',
		'tsconfig.json': '{"extends": "./play/.nuxt/tsconfig.json", "include": ["src"]}',
		'src/module.ts': "export * from '#app';\n",
		'play/package.json': '{}',
		'play/tsconfig.json': '{}',
		'play/nuxt.config.ts': 'export default defineNuxtConfig({});\n',
	});
	expect([await settled(), reasons()]).toEqual([
		[],
		['the generated types are missing; run "npx nuxt prepare" in play'],
	]);
});

test.each([
	['pnpm-lock.yaml', 'pnpm exec'],
	['yarn.lock', 'yarn'],
	['bun.lock', 'bunx'],
])('beside %s, the command is run with "%s"', async (lock, runner) => {
	const {settled, reasons} = start({
		[lock]: '',
		'package.json': '{"dependencies": {"nuxt": "4"}}',
		'tsconfig.json': '{"extends": "./.nuxt/tsconfig.json"}',
		'app/user.ts': 'export const n: number = useCart();\n',
	});
	await settled();
	expect(reasons()).toContain(`the generated types are missing; run "${runner} nuxt prepare"`);
});
