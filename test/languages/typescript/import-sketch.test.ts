import {expect, test} from 'vitest';
import {sketchOf} from '../../../source/languages/typescript/native/import-sketch.js';

const takenIn = (code, file = 'a.ts') => {
	const names = sketchOf(file, `import * as NS from './m';\n${code}`)?.get('./m');
	return names ? [...names].sort() : 'any';
};

test.for([
	['NS.a(NS\n\t.b, x/NS.c, /* */NS.d);', ['a', 'b', 'c', 'd']],
	["import {e, f as g} from './m';", ['as', 'e', 'f', 'g']],
	['/**\n * use(NS), NS.a\n */\n// the NS of it\nconst s = "NS", t = x.NS;\ninterface I {NS?: true}', []],
	['const t = `\n/**\n * $' + '{NS.a}\n */`;', ['a']],
])('the names that %j takes are known', ([code, names]) => {
	expect(takenIn(code)).toEqual(names);
});

test.for([
	'use(NS);',
	'const all = {...NS};',
	"NS['a'];",
	'NS?.a;',
	'NS!.a;',
	'NS /* */ .a;',
	'type T = keyof typeof NS;',
	'export {NS};',
	'export {NS as other};',
	'export default NS',
	'import Other = NS;',
	'for (const key in NS) {}',
	'const a = x ? NS: y;',
	'NS.a\\u00e9;',
	'\\u004eS.a;',
	"export * from './m';",
	"export * as all from './m';",
	"import whole from './m';",
	"import('./m');",
	"import {/* a */ b} from './m';",
	'declare global {}',
])('%j may take any name', code => {
	expect(takenIn(code)).toBe('any');
});

test('a file that may not be a module, or that is not plain TypeScript, has to be parsed', () => {
	const link = "import {a} from './m';\n";
	expect([sketchOf('a.ts', `const t = \`\n${link}\`;`), sketchOf('a.js', link), sketchOf('a.d.ts', link)]).toEqual([
		undefined,
		undefined,
		undefined,
	]);
	expect(sketchOf('a.ts', `// One\r\n/* two */\n'use client';\n${link}`)).toEqual(
		new Map([['./m', new Set(['a'])]]),
	);
});
