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

	test('names the folder of its call when that is not there', async context => {
		const manifest = JSON.stringify({scripts: {lint: 'mkdir out && cd out && biome lint ..'}});
		const {servers, project} = startOnly(context, 'biome', {...files, 'package.json': manifest});
		await servers.whenChecked(0);
		const reason = expect.stringContaining(`${project.path('out')}, is not there`);
		expect(servers.unchecked()).toMatchObject([{incomplete: true, reason}]);
	});

	test('knows of a rule that reads types, whatever its name', async context => {
		const {settled, after} = startOnly(context, 'biome', {
			'biome.json': config({rules: {suspicious: {useArraySortCompare: 'error'}}}),
			'list.ts': 'export const list = { sort() {} };\n',
			'user.ts': "import { list } from './list.ts';\nlist.sort();\n",
		});
		expect(await settled()).toEqual([]);
		expect(places(await after({'list.ts': 'export const list: number[] = [];\n'}))).toEqual(['user.ts:2:1']);
	});

	test('lints only the edited file where no rule reads others, and says which files it leaves out', async context => {
		const {settled, after, servers} = startOnly(context, 'biome', {
			...files,
			'biome.json': config({rules: {suspicious: {noConsole: 'error'}}}),
		});
		await settled();
		expect(servers.canAffect('biome:', 'price.js', 'cart.js')).toBe(false);
		const wrong = 'a { colr: red }\n';
		expect(places(await after({'a.css': wrong, 'skipped/b.css': wrong}))).toEqual(['a.css:1:5']);
		expect(['a.css', 'skipped/b.css'].map(path => !!servers.whyUnchecked(path))).toEqual([false, true]);
		expect(await after({'a.css': null})).toEqual([]);
	});

	test("follows the script's paths, flags and config, and writes nothing", async context => {
		const script = lint => ({'package.json': JSON.stringify({scripts: {lint}})});
		const {settled, after, edit, servers, project} = startOnly(context, 'biome', {
			...script('biome check --write src'),
			'conf/biome.json': config({rules: {suspicious: {noDebugger: 'off', noConsole: 'error'}}}),
			'src/a.js': 'debugger;\nlet   unused = 1;\nconsole.log(1)',
			'other.js': 'debugger;\n',
		});
		await servers.whenChecked(0);
		const codes = async lint => (await after(script(lint))).map(each => each.replace(/:.*[ /]/, ' '));
		expect(await codes('biome lint src --config-path conf')).toEqual(['src/a.js noConsole']);
		edit({'conf/biome.json': null});
		expect(await codes('biome check --write src')).toEqual(['src/a.js noDebugger']);
		expect(await codes('biome lint src --error-on-warnings --skip=suspicious --skip style')).toEqual([
			'src/a.js noUnusedVariables',
		]);
		expect(await codes('biome lint src --only=noConsole --diagnostic-level=error')).toEqual([]);
		expect(await settled(5)).toEqual([]);
		expect(await codes('biome lint other.js gone')).toEqual(['other.js noDebugger']);
		expect(servers.unchecked()).toMatchObject([{reason: expect.stringContaining('gone'), incomplete: true}]);
		expect(project.read('src/a.js')).toContain('let   unused');
	});
});
