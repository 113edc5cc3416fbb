import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {bundledTypeScript} from '../../../source/languages/typescript/installations.js';
import {linkPackage, need, startServers} from '../../support/servers.js';
import {BROKEN_PRICE, describeVersion, SHOP} from './version-suite.js';

describe.for(['5', '6', '7'])('TypeScript %s', describeVersion);

test('a TypeScript 7 whose program API is not what its version says is asked file by file', async context => {
	const older = process.env.SIDELIGHT_TYPESCRIPT_7;
	need(context, 'TypeScript 7', !!older);
	const prepare = project => {
		project.write('node_modules/typescript/package.json', JSON.stringify({version: bundledTypeScript().version}));
		linkPackage(project, 'node_modules/@typescript', join(older, '../@typescript'));
	};
	const {settled, after} = startServers(SHOP, {prepare});
	expect(await settled()).toEqual([]);
	expect(await after({'src/price.ts': BROKEN_PRICE})).toEqual(['src/cart.ts:2:20 2554']);
});

test('each package of a monorepo is checked by its own TypeScript', async context => {
	const own = process.env.SIDELIGHT_TYPESCRIPT_5;
	need(context, 'TypeScript 5', !!own);
	// `strict` is the default from TypeScript 6 on.
	const inPackage = name => ({
		[`${name}/tsconfig.json`]: '{}',
		[`${name}/a.ts`]: "import {n} from '../shared';\nexport const f = x => x + n;\n",
	});
	const {settled, after, servers} = startServers(
		{...inPackage('old'), ...inPackage('new'), 'shared.ts': 'export const n = 1;\n'},
		{prepare: project => linkPackage(project, 'old/node_modules/typescript', own)},
	);
	expect(await settled()).toEqual(['new/a.ts:2:18 7006']);
	expect(servers.statuses().map(({id}) => id)).toEqual(['typescript:old', 'typescript:']);
	expect(await after({'shared.ts': 'export {};\n'})).toEqual([
		'new/a.ts:1:9 2305',
		'new/a.ts:2:18 7006',
		'old/a.ts:1:9 2305',
	]);
});
