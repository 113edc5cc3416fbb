import {describe, expect, test, vi} from 'vitest';
import {TSCONFIG, testProject} from '../../support/project.js';
import {startServers} from '../../support/servers.js';
import {BROKEN_PRICE, CART, describeVersion, PRICE, SHOP} from './version-suite.js';

describe('the bundled TypeScript', () => describeVersion('bundled'));

test('a project with no tsconfig is checked, until it gets one', async () => {
	const {settled, after} = startServers({
		'price.ts': PRICE,
		'cart.ts': CART,
		'dist/x.js': '(',
		'tool.js': 'let a = 1;\n',
	});
	expect(await settled()).toEqual([]);
	expect(await after({'price.ts': BROKEN_PRICE})).toEqual(['cart.ts:2:20 2554']);
	expect(await after({'new.js': 'let a = ;\n'})).toEqual(['cart.ts:2:20 2554', 'new.js:1:9 1109']);
	expect(await after({'tsconfig.json': TSCONFIG})).toEqual(['cart.ts:2:20 2554']);
	expect(await after({'tsconfig.json': null, 'cart.ts': null})).toEqual(['new.js:1:9 1109']);
});

test('a long TMPDIR does no harm', async () => {
	const long = testProject({}, 'x'.repeat(150)).root;
	const prepare = () => void vi.stubEnv('TMPDIR', long);
	const {settled} = startServers({...SHOP, 'src/price.ts': BROKEN_PRICE}, {prepare});
	expect(await settled()).toEqual(['src/cart.ts:2:20 2554']);
});

test('a stray script in a Python project starts nothing', async () => {
	const {after, servers} = startServers(
		{'app.py': '', 'static/menu.js': ''},
		{disabled: ['pyright', 'ty', 'ruff']},
	);
	expect(await after({'static/menu.js': '('})).toEqual([]);
	expect(servers.statuses()).toEqual([]);
	expect(servers.unchecked()).toMatchObject([{language: 'typescript', files: 1, incomplete: false}]);
});

test('knows which files a change can affect', async () => {
	const {settled, servers} = startServers({
		...SHOP,
		'src/other.ts': 'export {};\n',
		'src/all.d.ts': 'declare const g: 1;\n',
	});
	await settled();
	const affectsCart = changed => servers.canAffect('typescript:', changed, 'src/cart.ts');
	expect(['src/price.ts', 'src/all.d.ts', 'tsconfig.json', 'src/gone.ts'].map(affectsCart)).not.toContain(false);
	expect(['src/other.ts', 'README.md', 'notes.json'].map(affectsCart)).toEqual([false, false, false]);
});
