import {expect, test} from 'vitest';
import {readTests} from '../../../../source/languages/syntax/tests/tests.js';
import {
	changedTests,
	changesOnlyTests,
	isSnapshotFile,
	isTestNamedBy,
} from '../../../../source/turns/concerns/tests/changed-tests.js';

const changed = async (path, before, from, to) => {
	expect(before).toContain(from);
	return (await changedTests({path, before, after: before.replace(from, to)})).map(({name}) => name);
};

test.each([
	['a.test.js', "it('a', () => is(1)); it('b', () => is(2));", 'a'],
	['a.test.js', "it.each([1])('a', n => is(n)); it('b', () => is(2));", 'a'],
	['a.test.js', "const rows = [1]; it.each(rows)('a', n => is(n)); it('b', () => is(2));", 'a'],
	['a.test.js', "for (const n of [1]) it('a', () => is(n));", 'a'],
	['a.test.js', "describe.each([1])('s', n => { it('a', () => is(n)); });", 's > a'],
	['a.test.js', "it('a', () => expect(a).toMatchInlineSnapshot(`1`));", 'a'],
	['test_a.py', 'def test_a(): assert a == 1\ndef test_b(): assert b', 'test_a'],
	['test_a.py', '@mark.parametrize("n", [1])\ndef test_a(n): assert n', 'test_a'],
	['test_a.py', 'ROWS = [1]\n@mark.parametrize("n", ROWS)\ndef test_a(n): assert n', 'test_a'],
	['a_test.go', 'package a\nvar rows = []int{1}\nfunc TestA(t *testing.T) { is(rows) }', 'TestA'],
	['a_test.go', 'package a\nvar rows = map[string]int{"a": 1}\nfunc TestA(t *testing.T) { is(rows) }', 'TestA'],
	['src/a.rs', '#[test] fn a() { assert_eq!(a(), 1); }', 'a'],
	['src/a.rs', '#[rstest] #[case(1)] fn a(#[case] n: u8) { is(n); }', 'a'],
])('a value changes in %s: %s', async (path, before, name) => {
	expect(await changed(path, before, '1', '7')).toEqual([name]);
});

test.each([
	['a.test.js', "it('a', () => { is(x => x, 'a') })", "is(x => x, 'a')", '\n// Why.\nis(\n(x) => x,\n"a",\n);\n'],
	[
		'test_a.py',
		"def test_a():\n  assert a == 'a'",
		"assert a == 'a'",
		'"""Why."""\n  assert (\n a == "a"  # Why.\n)',
	],
	['a_test.go', 'package a\nfunc TestA(t *testing.T) { is("a") }', 'is("a")', '\nis(\n`a`, // Why.\n)\n'],
	['src/a.rs', '#[test] fn a() { assert_eq!(a, "a"); }', 'a, "a"', '\na, /* Why. */\nr#"a"#,\n'],
	['a.test.js', "it('a', () => is(1));", "it('a', () => is(1", "it.skip('a', () => is(2"],
])('layout, comments, quotes and skips are no change in %s', async (path, before, from, to) => {
	expect(await changed(path, before, from, to)).toEqual([]);
});

test('parentheses and indents that have a meaning are a change', async () => {
	expect(await changed('a.test.js', "it('a', () => is((a + b) * c));", '(a + b)', 'a + b')).toEqual(['a']);
	expect(await changed('test_a.py', 'def test_a():\n  if a:\n    b()\n  assert c', 'assert', '  assert')).toEqual([
		'test_a',
	]);
});

test.each([
	{
		path: 'a.test.js',
		text: "describe('cart', () => { it('ships free', () => a()); });",
		names: [
			'ships free',
			'cart > ships free',
			'cart ships free',
			'cart › ships free',
			'a.test.js > cart > ships free',
			'[webkit] › a.spec.ts:3:5 › cart › ships free',
		],
		others: ['ships', 'ships free from 50', 'van > ships free', 'never ships free', 'van › ships free'],
	},
	{
		path: 'a.test.js',
		text: "test('ships free', t => a());",
		names: ['cart › ships free'],
		others: ['cart > ships free'],
	},
	{path: 'a.test.js', text: "it.each([1])('adds %i to $name', a);", names: ['adds 1 to b'], others: ['adds 1']},
	{
		path: 'test_cart.py',
		text: 'class Cart(TestCase):\n  def test_free(self): a()',
		names: [
			'Cart::test_free[5.0]',
			'a/test_cart.py::Cart::test_free',
			'test_free (test_cart.Cart.test_free)',
			'test_free (test_cart.Cart) (n=1)',
		],
		others: ['Van::test_free', 'Cart::test_freedom', 'test_free (test_cart.Van.test_free)'],
	},
	{
		path: 'test_cart.py',
		text: 'def test_free(): a()',
		names: ['test_cart.py::test_free', 'test_free[a::b]'],
		others: ['Cart::test_free'],
	},
	{
		path: 'a_test.go',
		text: 'package a\nfunc TestFree(t *testing.T) { t.Run("at 50", func(t *testing.T) { a() }) }',
		names: ['TestFree/at_50', 'TestFree/at_50#01', 'TestFree/at_50/more'],
		others: ['TestFree', 'TestFree/at_500', 'TestNet/at_50'],
	},
	{
		path: 'src/cart.rs',
		text: 'mod tests { #[test] fn free() { a(); } }',
		names: ['cart::tests::free', 'tests::free', 'shop::bin tests::free', 'cart::tests::free::case_1'],
		others: ['cart::tests::freedom', 'cart::other::free'],
	},
])('printed names: $names', async ({path, text, names, others}) => {
	const last = (await readTests(path, text)).at(-1);
	expect([...names, ...others].filter(name => isTestNamedBy(last, name))).toEqual(names);
});

test('snapshot files', () => {
	const snapshots = [
		'a/__snapshots__/a.test.ts.snap',
		'src/snapshots/a.snap',
		'test_a.ambr',
		'testdata/a.golden',
		'a.spec.ts-snapshots/a.png',
	];
	expect([...snapshots, 'src/snapshots/store.ts', 'a.test.ts'].filter(isSnapshotFile)).toEqual(snapshots);
});

test('whether only tests changed', async () => {
	const before = 'fn one() -> u8 { 1 }\n#[test] fn a() { is(2); }\n#[cfg(test)] mod tests { const N: u8 = 3; }';
	const only = (path, from, to) => changesOnlyTests({path, before, after: before.replace(from, to)});
	expect(await only('src/a.rs', '1', '7')).toBe(false);
	expect(await only('src/a.rs', '2', '7')).toBe(true);
	expect(await only('src/a.rs', '3', '7')).toBe(true);
	expect(await only('src/a.rs', '#[test]', '#[test] #[ignore]')).toBe(true);
	for (const path of ['a.test.ts', 'conftest.py', 'tests/a.rs', 'a.ambr'])
		expect(await only(path, '1', '7')).toBe(true);
	for (const path of ['a.ts', 'a.go', 'README.md']) expect(await only(path, '1', '7')).toBe(false);
});
