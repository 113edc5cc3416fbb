import {expect, test} from 'vitest';
import {isReadForTests, mayHoldTests, readTests} from '../../../source/languages/syntax/tests/tests.js';

test('reads the source files of its languages', () => {
	const read = ['a.ts', 'a.tsx', 'a.mjs', 'a.py', 'a.go', 'a.rs'];
	expect([...read, 'a.md', 'a.rb', 'go'].filter(isReadForTests)).toEqual(read);
});

test.each([
	[
		'a.ts',
		'export const isWord = text => /\\w/.test(text); // Use it.',
		"if (import.meta.vitest) it('a', () => a());",
	],
	['a.py', 'def latest(): pass', 'class A(TestCase):\n  def test_a(self): a()'],
	['a.rs', '#[derive(Debug)] struct Latest;', '#[tokio::test] async fn a() { a(); }'],
])('ordinary code in %s needs no parser', async (path, ordinary, withTest) => {
	expect(mayHoldTests(path, ordinary)).toBe(false);
	expect(await readTests(path, withTest)).toHaveLength(1);
});

test('hooks, steps and fixtures are not tests', async () => {
	const text = `import {test as base} from '@playwright/test';
const check = base.extend({page: async () => {}});
check.beforeEach('opens', async () => open());
check.describe('cart', () => {
	check('pays', async () => { await check.step('clicks', () => click(<Pay />)); });
	check.skip('ships', async () => ship());
});`;
	expect(await readTests('a.spec.tsx', text)).toMatchObject([
		{name: 'cart > pays', line: 5, runs: true},
		{name: 'cart > ships', line: 6, runs: false},
	]);
});

test('deep code does not overflow the stack', async () => {
	expect(await readTests('a.test.js', `test('a', () => ${'['.repeat(20_000)}${']'.repeat(20_000)});`)).toHaveLength(
		1,
	);
});
