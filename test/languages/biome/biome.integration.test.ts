import {describe, expect, test} from 'vitest';
import {places, startOnly} from '../../support/one-server.js';
import {saved} from '../../support/web-project.js';

describe('biome', () => {
	const config = linter => JSON.stringify({files: {includes: ['**', '!skipped']}, linter});
	const files = {
		'biome.json': config({rules: {correctness: {noUnresolvedImports: 'error'}}}),
		'price.js': 'export const total = 1;\n',
		'cart.js': "import { total } from './price.js';\nexport const due = total;\n",
		'skipped/a.js': 'debugger;\n',
		'package-lock.json': '{}',
	};

	test('sees a break from another file, and sees it clear', async context => {
		const {settled, after, written} = startOnly(context, 'biome', files);
		expect(await settled()).toEqual([]);
		for (let again = 0; again < 3; again++) {
			expect(places(await after({'price.js': 'export const sum = 1;\n'}))).toEqual(['cart.js:1:10']);
			expect(await after({'price.js': files['price.js']})).toEqual([]);
		}
		expect(places(await after({'a.js': saved('debugger;\n/* é😀 */ debugger;\n')}))).toEqual([
			'a.js:1:1',
			'a.js:2:11',
		]);
		expect(await after({'biome.json': config({rules: {suspicious: {noDebugger: 'off'}}})})).toEqual([]);
		expect(written()).toEqual(['a.js']);
	});

	test('is never clean with a configuration it cannot read', async context => {
		const {servers} = startOnly(context, 'biome', {...files, 'biome.json': '{"nonsense": 1}'});
		await servers.whenChecked(0);
		expect(servers.unchecked()).toMatchObject([{incomplete: true}]);
	});
});
