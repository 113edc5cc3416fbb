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
])('%j in a typed body leaves the outline as it is', line => {
	expect(pythonOutlineOf(method(line, 'return 1'))).toBe(pythonOutlineOf(method('return 2')));
	expect(pythonOutlineOf(`\ufeff${method(line, 'return 1').replaceAll('\n', '\r\n')}`)).toBe(
		pythonOutlineOf(method('return 2')),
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
	'print((yield b))',
])('with %j, every line of the body counts', line => {
	expect(pythonOutlineOf(method('b = 1', line))).not.toBe(pythonOutlineOf(method('b = ""', line)));
});

test('so does a body with no written type or no work, and what follows a body', () => {
	expect(pythonOutlineOf('def f():\n  return 1\n')).not.toBe(pythonOutlineOf('def f():\n  return ""\n'));
	expect(pythonOutlineOf(method('"""Text."""', '...'))).not.toBe(pythonOutlineOf(method('return 1')));
	expect(pythonOutlineOf(method('return 1'))).not.toBe(
		pythonOutlineOf(method('return 1').replace('x = 1', 'x = ""')),
	);
	expect([pythonOutlineOf(method('f(')), pythonOutlineOf(method('"open'))]).toEqual([undefined, undefined]);
});
