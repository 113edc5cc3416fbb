import {expect, test} from 'vitest';
import {pythonOutlineOf} from '../../../source/languages/python/outline.js';

const method = (...body) =>
	`class A:\n    def f(\n        self, a=")",\n    ) -> int:  # why\n${body.map(line => `        ${line}\n`).join('')}x = 1\n`;

test.each([
	'b = self.c + 1',
	'self.items.append(f(key=self.c))',
	'self.items[a] = 2',
	'if self.c == 2 or self.d >= 3: pass',
	'for b in self.items: pass',
	's = """\nself.c = (\n"""',
	'# a comment with a " and a (',
])('%j in a typed body leaves the outline as it is', async line => {
	expect(await pythonOutlineOf(method(line, 'return 1'))).toBe(await pythonOutlineOf(method('return 2')));
	expect(await pythonOutlineOf(`\ufeff${method(line, 'return 1').replaceAll('\n', '\r\n')}`)).toBe(
		await pythonOutlineOf(method('return 2')),
	);
});

test.each([
	'self.c = b',
	'self.c: int',
	'self.é += b',
	'b, (self.c, d) = b',
	'if b: self.c = b',
	'for self.c in b: pass',
	'with b as self.c: pass',
	'global x',
	'self._db = b',
	'self . __db = b',
	'b = self.c = 1',
	'[*self.c] = b',
	'(self).c = b',
	'type(self).c = b',
	'del self.c',
	'[b for self.c in b]',
	'with (b as (d, self.c)): pass',
	'def g() -> None: self.c = b',
	'import os',
	'# pyright: strict',
	'raise Unfinished',
	'print((yield b))',
])('with %j, every line of the body counts', async line => {
	expect(await pythonOutlineOf(method('b = 1', line))).not.toBe(await pythonOutlineOf(method('b = ""', line)));
});

test('so does a body with no written type or no work, and what follows a body', async () => {
	expect(await pythonOutlineOf('def f():\n  return 1\n')).not.toBe(
		await pythonOutlineOf('def f():\n  return ""\n'),
	);
	expect(await pythonOutlineOf(method('"""Text."""', '...'))).not.toBe(await pythonOutlineOf(method('return 1')));
	expect(await pythonOutlineOf(method('return 1'))).not.toBe(
		await pythonOutlineOf(method('return 1').replace('x = 1', 'x = ""')),
	);
	expect([await pythonOutlineOf(method('f(')), await pythonOutlineOf(method('"open'))]).toEqual([
		undefined,
		undefined,
	]);
});

test('a function inside another counts as part of it', async () => {
	const counter = (value, type = '') =>
		`def f()${type}:\n  n = 0\n  def g() -> None:\n    nonlocal n\n    n = ${value}\n  return lambda: n\n`;
	expect(await pythonOutlineOf(counter('1'))).not.toBe(await pythonOutlineOf(counter('None')));
	const typed = value => counter(value, ' -> object').replace('nonlocal n', 'pass');
	expect(await pythonOutlineOf(typed('"é😀"'))).toBe(await pythonOutlineOf(typed('None')));
});
