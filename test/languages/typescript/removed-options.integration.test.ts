import {describe, expect, test} from 'vitest';
import {incompleteReasons, startServers} from '../../support/servers.js';
import {tsconfig} from '../../support/web-project.js';

describe('with no TypeScript installed', () => {
	test.for([{baseUrl: '.'}, {baseUrl: '.', module: 'commonjs', moduleResolution: 'node', target: 'es5'}])(
		'options that 7 has removed still work: %j',
		async options => {
			const {settled, after} = startServers({
				'tsconfig.json': '{"extends": "./base.json"}',
				'base.json': tsconfig(options),
				'src/one.ts': 'export const one = 1;\n',
				'src/main.ts': "import {one} from 'src/one';\nexport const n: number = one;\n",
			});
			expect(await settled()).toEqual([]);
			expect(await after({'src/one.ts': 'export const one = "";\n'})).toEqual(['src/main.ts:2:14 2322']);
			expect(await after({'base.json': tsconfig()})).toEqual(['src/main.ts:1:19 2307']);
		},
	);

	test('an option that 6 lacks too leaves the project unchecked, and says so', async () => {
		const started = startServers({
			'tsconfig.json': tsconfig({suppressImplicitAnyIndexErrors: true}),
			'src/a.ts': '',
		});
		await started.servers.whenChecked(0);
		expect(incompleteReasons(started)).toEqual([
			expect.stringMatching(/"suppressImplicitAnyIndexErrors".*install the TypeScript/),
		]);
	});
});
