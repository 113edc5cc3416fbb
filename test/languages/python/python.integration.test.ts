import {describe, expect, test} from 'vitest';
import {places, startOnly} from '../../support/one-server.js';
import {saved} from '../../support/web-project.js';

describe.for([
	['pyright', 'pyright-langserver'],
	['ty', 'ty'],
])('%s', ([name, program]) => {
	const price = 'def total(amount: int) -> int:\n    return amount\n';
	const files = {'pyproject.toml': '', 'price.py': price, 'cart.py': 'from price import total\n\ndue = total(1)\n'};

	test('sees a break from another file, and sees it clear', async context => {
		const {settled, after, written} = startOnly(context, name, files, program);
		expect(await settled()).toEqual([]);
		expect(places(await after({'price.py': price.replace('int)', 'int, tax: int)')}))).toEqual(['cart.py:3:7']);
		expect(await after({'price.py': price})).toEqual([]);
		expect(written()).toEqual([]);
	});

	test('follows created and deleted files', async context => {
		const {settled, after} = startOnly(context, name, files, program);
		await settled();
		expect(places(await after({'new/deep/a b.py': 'n: int = ""\n'}))).toEqual(['new/deep/a b.py:1:10']);
		expect(places(await after({'new/deep/a b.py': null, 'price.py': null}))).toEqual(['cart.py:1:6']);
		expect(await after({'price.py': price})).toEqual([]);
	});

	test('counts columns in UTF-16 units, and none for a BOM', async context => {
		const {settled} = startOnly(context, name, {'a.py': saved('n: int = ""\ns = "é😀"; m: int = ""\n')}, program);
		expect(places(await settled())).toEqual(['a.py:1:10', 'a.py:2:21']);
	});

	test('owns up to an excluded file, and knows which files a change can affect', async context => {
		const excluding = `[tool.${name === 'ty' ? 'ty.src' : name}]\nexclude = ["old"]\n`;
		const all = {...files, 'pyproject.toml': excluding, 'old/a.py': '', 'other.py': '', 'due.py': 'import cart\n'};
		const {settled, after, servers} = startOnly(context, name, all, program, 'shop');
		await settled();
		await after({'old/a.py': 'n: int = ""\n'});
		expect(['old/a.py', 'other.py'].map(servers.whyUnchecked)).toEqual([
			expect.stringMatching(/excluded/),
			undefined,
		]);
		const affectsDue = changed => servers.canAffect(`${name}:`, changed, 'due.py');
		expect(['price.py', 'pyproject.toml', 'other.py', 'notes.json'].map(affectsDue)).toEqual([
			true,
			true,
			false,
			false,
		]);
	});

	test('follows its configuration, and is never clean with one it cannot read', async context => {
		const {settled, after, edit, servers} = startOnly(
			context,
			name,
			{...files, 'old/a.py': 'n: int = ""\n'},
			program,
			'shop',
		);
		expect(places(await settled())).toEqual(['old/a.py:1:10']);
		const excluding = `[tool.${name === 'ty' ? 'ty.src' : name}]\nexclude = ["old"]\n`;
		expect(await after({'pyproject.toml': excluding})).toEqual([]);
		await servers.whenChecked(edit({'pyproject.toml': `${excluding}[[[`}));
		expect(servers.unchecked()).toMatchObject([{incomplete: true}]);
		expect(places(await after({'pyproject.toml': ''}))).toEqual(['old/a.py:1:10']);
	});
});

test('pyright follows an imported file that it does not check itself', async context => {
	const {settled, after, servers} = startOnly(
		context,
		'pyright',
		{
			'pyrightconfig.json': '{"include": ["app"]}',
			'app/cart.py': 'from price import rate\n\ndue: int = rate\n',
			'price.py': 'rate = 1\nwrong: int = ""\n',
		},
		'pyright-langserver',
	);
	expect(await settled()).toEqual([]);
	for (const [rate, expected] of [
		['""', ['app/cart.py:3:12']],
		['1', []],
		['""', ['app/cart.py:3:12']],
	]) {
		expect(places(await after({'price.py': `rate = ${rate}\n`}))).toEqual(expected);
	}
	expect(servers.whyUnchecked('price.py')).toMatch(/excluded/);
});

test('ruff checks each file, and all again when its configuration changes', async context => {
	const {settled, after, written} = startOnly(context, 'ruff', {
		'ruff.toml': '',
		'a.py': 'x = 1\n',
		'b.py': 'import os\n',
	});
	expect(await settled()).toEqual(['b.py:1:8 F401']);
	expect(await after({'a.py': saved('x = y\ns = "é😀" + z\n')})).toEqual([
		'a.py:1:5 F821',
		'a.py:2:13 F821',
		'b.py:1:8 F401',
	]);
	expect(await after({'a.py': 'x = 1\n', 'ruff.toml': 'lint.ignore = ["F401"]\n'}, 3)).toEqual([]);
	expect(written()).toEqual([]);
});
