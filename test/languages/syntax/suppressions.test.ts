import {expect, test} from 'vitest';
import {
	LONGEST_SUPPRESSING_TEXT,
	readSuppressions,
} from '../../../source/languages/syntax/suppressions/suppressions.js';

const writtenIn = async (path, text) => (await readSuppressions(path, text)).filter(({isAbsence}) => !isAbsence);
const labelsIn = async (path, text) => (await writtenIn(path, text)).map(({label}) => label);

test.each([
	['a.ts', "const s = ['// @ts-ignore', `x as any`, /x as any/];"],
	['a.ts', '// Never write @ts-ignore, or x as any.\nif (!a && b != c) f(a as unknown);'],
	['a.ts', 'type F<T extends (...all: any[]) => any> = T extends any ? T : never;'],
	['a.ts', "/** @type {any} */\nlet a;\ndeclare module '*.css';"],
	['a.tsx', 'const p = <p>// @ts-ignore</p>;'],
	['a.js', '/* eslint no-var: "error" */'],
	['a.vue', '<template><p title="a as any">a as any!</p></template>\n<style>a {color: red!important}</style>'],
	['a.svelte', '<p>// @ts-ignore</p>\n<style>a {color: red!important}</style>'],
	['a.py', 'from typing import Any\n"""# type: ignore"""\ndef f(*args: Any, **more: Any): return cast(int, "Any")'],
	['a.py', '# mypy: disallow-untyped-defs\n# pyright: reportUnusedImport=error'],
	['a.go', '//go:build windows\n\npackage p\n\nvar s = "//nolint"\n\nfunc f() { _, ok := any(s).(int); v.(int) }'],
	['a.rs', '// #[allow(unused)]\n#[cfg(not(test))]\n#[deny(unused)]\nconst S: &str = "#[allow(unused)]";'],
	['a.md', '// @ts-ignore'],
])('%s has none: %s', async (path, text) => {
	expect(await labelsIn(path, text)).toEqual([]);
});

test.each([
	['a.ts', '// deno-lint-ignore no-var\nvar a;', 'deno-lint', 'no-var', 'deno-lint-ignore'],
	['a.go', 'package p\n\n//nolint:errcheck // why\nfunc f() {}', 'errcheck', undefined, '//nolint'],
	['a.go', 'package p\n\n//lint:ignore U1000 why\nfunc f() {}', 'staticcheck', 'U1000', '//lint:ignore'],
	['a.rs', '#[allow(clippy::ptr_arg)]\nfn f() {}', 'clippy', 'ptr_arg', '#[allow]'],
])('a named server obeys its own directive in %s: %s', async (path, text, source, code, label) => {
	const [found] = await writtenIn(path, text);
	expect(found.label).toBe(label);
	expect(text.slice(found.covers.start, found.covers.end)).toBe(text.split('\n').at(-1));
	expect(found.hides({source, code, message: ''}, found.rules)).toBe(true);
	expect(found.hides({source, code, message: ''}, ['other'])).toBe(false);
});

test.each([
	['ignore', 'DuplicateDecl', false],
	['ignore', 'UndeclaredName', true],
	['integration', 'UndeclaredName', false],
])('the build tag %s over %s hides it: %s', async (tag, code, expected) => {
	const [found] = await writtenIn('a.go', `//go:build ${tag}\n\npackage p\n`);
	expect(found.hides({source: 'compiler', code, message: ''}, [])).toBe(expected);
});

test('a very deep tree is read, and a text over the limit is not', async () => {
	expect(await labelsIn('a.ts', `${'['.repeat(10_000)}a as any${']'.repeat(10_000)}`)).toEqual(['as any']);
	expect(await labelsIn('a.ts', 'a as any;'.padEnd(LONGEST_SUPPRESSING_TEXT + 1))).toEqual([]);
});
