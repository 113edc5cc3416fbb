import {expect, test} from 'vitest';
import {isReformatting} from '../../../source/languages/syntax/formatting.js';
import {relaidPieces} from '../../../source/system/relaid-lines.js';

test.each([
	['a.ts', "const a = f('it\\'s', x => x)", 'const a = f(\n\t"it\'s",\n\t(x) => x,\n);\n'],
	[
		'a.ts',
		"type A = 'a' | 'b'\ninterface B {a: 1, b: 2}",
		'type A =\n  | "a"\n  | "b";\ninterface B {\n  a: 1;\n  b: 2;\n}\n',
	],
	['a.tsx', 'const a = () => <p>Some words</p>', 'const a = () => (\n  <p>\n    Some words\n  </p>\n);\n'],
	['a.js', 'a = b && c || d\n', '\ufeffa = (b && c) || d;\r\n'],
	['a.py', "def f(a,b):\n  return g(a,'x')\n", 'def f(a, b):\n    return g(\n        a,\n        "x",\n    )\n'],
	['a.go', 'package a\nfunc f(a int)int{return a+1}\n', 'package a\n\nfunc f(a int) int {\n\treturn a + 1\n}\n'],
	['a.rs', 'fn f(a:u8)->u8{g(a,1)}', 'fn f(a: u8) -> u8 {\n    g(\n        a,\n        1,\n    )\n}\n'],
	['a.json', '{"a":[1,2]}', '{\n  "a": [1, 2]\n}\n'],
	['a.txt', 'one  \r\ntwo', 'one\ntwo\n'],
])('only the layout of %s differs: %j', async (path, before, after) => {
	expect(await isReformatting(path, before, after)).toBe(true);
});

test.each([
	['a.ts', 'a = (b + c) * d', 'a = b + c * d'],
	['a.ts', "a = 'b c'", "a = 'bc'"],
	['a.ts', 'a = `b  c`', 'a = `b c`'],
	['a.ts', 'a = b', "a = 'b'"],
	['a.ts', 'a = b || c', 'a = b | c'],
	['a.ts', 'f(a)', 'f(a)()'],
	['a.ts', 'a = [b,,]', 'a = [b,]'],
	['a.ts', 'a = (b?.c).d', 'a = b?.c.d'],
	['a.ts', 'function f() { return a }', 'function f() { return\na }'],
	['a.ts', 'if (a) b()', 'if (a); b()'],
	['a.ts', 'a = (', 'a =  ('],
	['a.py', 'if a:\n    b()\n    c()\n', 'if a:\n    b()\nc()\n'],
	['a.py', 'a = (b,)\n', 'a = (b)\n'],
	['a.py', 'a = b[c,]\n', 'a = b[c]\n'],
	['a.py', "a = r'\\''\n", 'a = r"\'"\n'],
	['a.rs', 'fn f() -> u8 { g() }', 'fn f() -> u8 { g(); }'],
	['a.go', 'package a\nvar a = "b c"\n', 'package a\nvar a = "b  c"\n'],
	['a.json', '{"a": "b c"}', '{"a": "b  c"}'],
	['a.yml', 'a:\n  b: 1\n', 'a:\nb: 1\n'],
])('more than the layout of %s differs: %j', async (path, before, after) => {
	expect(await isReformatting(path, before, after)).toBe(false);
});

test('lines pair up from both ends as far as they have the same letters', () => {
	const pieces = relaidPieces(["f('a', b)", 'old', 'g(', 'c)'], ['f(', '"a", b', ');', 'new', 'newer', 'g(c);']);
	expect(pieces.map(Object.values)).toEqual([
		[0, 1, 0, 3, true],
		[1, 2, 3, 5, false],
		[2, 4, 5, 6, true],
	]);
});
