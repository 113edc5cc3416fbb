/** What must hold with every version of TypeScript. */
import {execFileSync} from 'node:child_process';
import {expect, test} from 'vitest';
import {TSCONFIG} from '../../support/project.js';
import {linkPackage, need, startServers} from '../../support/servers.js';

export const PRICE = 'export function total(sum: number) {\n\treturn sum;\n}\n';
export const BROKEN_PRICE = PRICE.replace('sum: number', 'sum: number, _tax: number');
export const CART = "import {total} from './price';\nexport const due = total(1);\n";
export const SHOP = {'tsconfig.json': TSCONFIG, 'src/price.ts': PRICE, 'src/cart.ts': CART};
const config = (compilerOptions, rest = {}) =>
	JSON.stringify({compilerOptions: {...JSON.parse(TSCONFIG).compilerOptions, ...compilerOptions}, ...rest});

export function describeVersion(version) {
	function start(context, files, options = {}) {
		const own = process.env[`SIDELIGHT_TYPESCRIPT_${version}`];
		need(context, `TypeScript ${version}`, version === 'bundled' || !!own);
		const prepare = project => own && linkPackage(project, 'node_modules/typescript', own);
		return startServers(files, {prepare, ...options});
	}

	test('a break shows in a file that nobody opened, and clears when fixed', async context => {
		const {settled, after, servers, events} = start(context, SHOP);
		expect(servers.isBusy()).toBe(true);
		expect(await settled()).toEqual([]);
		expect(await after({'src/price.ts': BROKEN_PRICE})).toEqual(['src/cart.ts:2:20 2554']);
		expect(await after({'src/price.ts': PRICE})).toEqual([]);
		expect(events.filter(({kind}) => kind === 'checked').map(({revision}) => revision)).toEqual([0, 1, 2]);
		expect(servers.statuses()).toMatchObject([{id: 'typescript:', state: 'settled', files: 2}]);
		expect(servers.isBusy()).toBe(false);
	});

	test.for(['shop', 'my shop #1 100% [id] é😀'])(
		'follows created, deleted and renamed files in %s',
		async (name, context) => {
			const {settled, after} = start(context, SHOP, {name});
			await settled();
			const odd = 'src/[id]/a b#%20é(@+).ts';
			expect(await after({[odd]: 'export const n: number = "";\n'})).toEqual([`${odd}:1:14 2322`]);
			expect(await after({[odd]: 'export const n: number = 1;\n'})).toEqual([]);
			expect(await after({'src/price.ts': null, 'src/cost.ts': PRICE})).toEqual(['src/cart.ts:1:21 2307']);
			expect(await after({'src/price.ts': BROKEN_PRICE})).toEqual(['src/cart.ts:2:20 2554']);
			expect(await after({'src/cart.ts': null})).toEqual([]);
		},
	);

	test('positions count UTF-16 units, whatever the line ends, and a BOM takes no column', async context => {
		const text = '\ufeffexport const a: number = "";\r\n/* é😀 */ export const b: number = "";\r\n';
		const {settled, after, diagnostics} = start(context, {'tsconfig.json': TSCONFIG, 'a.ts': text, 'b.ts': text});
		const expected = ['a.ts:1:14 2322', 'a.ts:2:24 2322', 'b.ts:1:14 2322', 'b.ts:2:24 2322'];
		expect(await settled()).toEqual(expected);
		expect(await after({'a.ts': `${text}\r\n`, 'b.ts': `${text}\r\n`})).toEqual(expected);
		expect(diagnostics()[1].range).toEqual({start: {line: 1, character: 23}, end: {line: 1, character: 24}});
	});

	test('follows tsconfig.json and what it extends, and reports errors in it', async context => {
		const {settled, after} = start(context, {
			'tsconfig.json': '{"extends": "./base.json"}',
			'base.json': config({strict: false}),
			'a.ts': 'export const f = x => x;\n',
		});
		expect(await settled()).toEqual([]);
		expect(await after({'base.json': config({})})).toEqual(['a.ts:1:18 7006']);
		const wrong = '{"extends": "./base.json",\n"compilerOptions": {"nonsense": 1, "strict": false}}';
		expect(await after({'tsconfig.json': wrong})).toEqual(['tsconfig.json:2:21 5023']);
		expect(await after({'tsconfig.json': config({strict: false, types: ['absent']})})).toEqual([
			'tsconfig.json:1:1 2688',
		]);
		expect(await after({'tsconfig.json': config({strict: false})})).toEqual([]);
	});

	test('an edited file outside every tsconfig is listed as unchecked', async context => {
		const wrong = 'export const n: number = "";\n';
		const {settled, after, servers} = start(context, {...SHOP, 'tools/x.ts': wrong});
		expect(await settled()).toEqual(['tools/x.ts:1:14 2322']);
		expect(await after({'tsconfig.json': config({}, {include: ['src']})})).toEqual([]);
		expect(servers.unchecked()).toEqual([]);
		expect(await after({'tools/x.ts': `${wrong}\n`})).toEqual([]);
		const reason = 'not part of any tsconfig.json or jsconfig.json';
		expect(servers.unchecked()).toEqual([
			{language: 'typescript', files: 1, firstPath: 'tools/x.ts', reason, incomplete: false},
		]);
		expect(['tools/x.ts', 'src/cart.ts', 'README.md'].map(servers.whyUnchecked)).toEqual([
			reason,
			undefined,
			undefined,
		]);
	});

	test('an installed package and a generated file are picked up, though nobody reports them', async context => {
		const {settled, project} = start(context, {
			'tsconfig.json': TSCONFIG,
			'a.ts': "import {n} from 'dep';\nexport const s: string = n;\n",
		});
		expect(await settled()).toEqual(['a.ts:1:17 2307']);
		project.write('node_modules/dep/index.d.ts', 'export const n: number;\n');
		project.write('generated/api.ts', 'export {};\n');
		expect(await settled()).toEqual(['a.ts:2:14 2322']);
		project.write('generated/api.ts', 'export const n: number = "";\n');
		expect(await settled()).toEqual(['a.ts:2:14 2322', 'generated/api.ts:1:14 2322']);
	});

	test('follows a solution-style tsconfig and references that were never built', async context => {
		const part = rest => config({noEmit: false, composite: true, outDir: 'dist'}, rest);
		const {settled, after, servers, project} = start(context, {
			'tsconfig.json': JSON.stringify({files: [], references: [{path: './app/tsconfig.app.json'}]}),
			'app/tsconfig.app.json': part({references: [{path: '../lib'}]}),
			'app/cart.ts': CART.replace('./price', '../lib/price'),
			'lib/tsconfig.json': part(),
			'lib/price.ts': PRICE,
		});
		expect(await settled()).toEqual([]);
		expect(await after({'lib/price.ts': `${BROKEN_PRICE}export const n: number = "";\n`})).toEqual([
			'app/cart.ts:2:20 2554',
			'lib/price.ts:4:14 2322',
		]);
		expect(await after({'lib/price.ts': PRICE})).toEqual([]);
		expect(servers.statuses()).toHaveLength(1);
		expect(execFileSync('find', [project.root, '-name', 'dist', '-o', '-name', '*.tsbuildinfo']).length).toBe(0);
	});

	test('sees a workspace package through its link and its unbuilt declarations', async context => {
		const part = rest => config({noEmit: false, composite: true, outDir: 'dist', rootDir: 'src'}, rest);
		const {settled, after, project} = start(context, {
			'app/tsconfig.json': part({references: [{path: '../lib'}]}),
			'app/src/cart.ts': CART.replace('./price', 'lib'),
			'lib/package.json': '{"name": "lib", "types": "dist/price.d.ts"}',
			'lib/tsconfig.json': part(),
			'lib/src/price.ts': PRICE,
		});
		linkPackage(project, 'node_modules/lib', project.path('lib'));
		expect(await settled()).toEqual([]);
		expect(await after({'lib/src/price.ts': BROKEN_PRICE})).toEqual(['app/src/cart.ts:2:20 2554']);
	});

	// The language server of an older TypeScript 7 has no way to say it.
	if (version !== '7')
		test('reports a global type that an edit starts to need', async context => {
			const {settled, after} = start(context, {
				'tsconfig.json': TSCONFIG,
				'a.ts': 'export function f(): void {}\n',
			});
			await settled();
			const using = await after({'a.ts': 'export function f(): void {\n\tusing _ = {};\n}\n'});
			expect(using.filter(problem => problem.endsWith(' 2318'))).not.toEqual([]);
			expect(await after({'a.ts': 'export function f(): void {}\n'})).toEqual([]);
		});

	test('reports errors in imported JSON and in a base config', async context => {
		const {settled, after} = start(context, {
			'tsconfig.json': '{"extends": "./base.json"}',
			'base.json': config({}),
			'data.json': '{"x": 1 "z": 2}',
			'a.ts': "import data from './data.json';\nexport const x: number = data.x;\n",
		});
		expect(await settled()).toEqual(['data.json:1:9 1005']);
		expect(await after({'data.json': '{"x": 1}'})).toEqual([]);
		expect(await after({'base.json': config({}).replace('{"strict', '{\n"nonsense":1,"strict')})).toEqual([
			'base.json:2:1 5023',
		]);
		expect(await after({'base.json': config({})})).toEqual([]);
	});

	test('follows a config above the project, and reports errors in it and in its other files', async context => {
		const {settled, after, project} = start(context, {'price.ts': PRICE});
		project.write('../cart.ts', `${CART.replace('./price', './shop/price')}let unused: 1;\n`);
		project.write('../tsconfig.json', '{\n"compilerOptions": {"nonsense": 1}}');
		expect(await settled()).toEqual(['../tsconfig.json:2:21 5023']);
		project.write('../tsconfig.json', config({}));
		expect(await settled(5)).toEqual([]);
		expect(await after({'price.ts': BROKEN_PRICE})).toEqual(['../cart.ts:2:20 2554']);
		project.write('../tsconfig.json', config({}, {include: ['shop']}));
		expect(await settled()).toEqual([]);
	});

	test("checks an imported file outside the config's folder under that config", async context => {
		const lenient = 'export const same = a => a;\nexport const n: number = 1;\n';
		const {settled, after} = start(context, {
			'app/tsconfig.json': config({strict: false}),
			'app/a.ts': "import '../shared';\n",
			'shared.ts': lenient,
		});
		expect(await settled()).toEqual([]);
		expect(await after({'shared.ts': lenient.replace('1', '""')})).toEqual(['shared.ts:2:14 2322']);
		expect(await after({'shared.ts': lenient})).toEqual([]);
	});

	test('reports errors that only declarations have', async context => {
		const files = {
			'tsconfig.json': config({declaration: true}),
			'a.ts': 'export const make = () => new (class {\n\tprivate x = 1;\n})();\n',
		};
		expect(await start(context, files).settled()).toEqual(['a.ts:1:14 4094']);
	});
}
