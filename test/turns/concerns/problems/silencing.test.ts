import {describe, expect, test, vi} from 'vitest';
import * as syntaxTrees from '../../../../source/system/syntax-trees.js';
import {
	addedSuppressions,
	followSuppression,
	suppressionHiding,
} from '../../../../source/turns/concerns/problems/silencing.js';
import {asOnWindows, markedEdit, markedProblem} from '../../../support/marked-edit.js';

const placeOf = found => found && `${found.line} ${found.label}`;
const added = async change => (await addedSuppressions(change)).map(placeOf);
const FILLER = 'one();\ntwo();\nthree();\nfour();\n';

describe('added suppressions', () => {
	test.each([
		['moved', 'a.ts', `«// @ts-ignore\nf(a as any);\n¦»${FILLER}«¦// @ts-ignore\nf(a as any);»`],
		['wrapped', 'a.ts', 'f(«\'a\' as any, b!¦\n\t"a" as any,\n\tb!,\n»);'],
		['over a line that is edited', 'a.ts', '// @ts-ignore\n«f(a)¦other(b, c)»;'],
		['round a value that is renamed', 'a.ts', 'f(«a¦b» as any);'],
		['given a reason', 'a.ts', '// eslint-disable-line no-var«¦ -- why»'],
		['narrowed', 'a.py', 'import os  # noqa«¦: F401»'],
		['carried to the last line', 'a.py', 'x = f(«a, b¦\n    a,\n    b,\n»)  # type: ignore'],
		['reordered', 'a.rs', '#[allow(«dead_code, unused¦unused, dead_code»)]\nfn f() {}'],
	])('one that is %s is not new', async (_, path, marked) => {
		expect(await added(markedEdit(path, marked))).toEqual([]);
	});

	test('a copy is new, and so is one that loses its list of rules', async () => {
		expect(await added(markedEdit('a.ts', `f(a as any);\n${FILLER}«¦f(a as any);»`))).toEqual(['6 as any']);
		expect(await added(markedEdit('a.py', 'import os  # noqa«: E501¦»'))).toEqual(['1 # noqa']);
	});

	test('a comment that comes to stand over the next line is new', async () => {
		expect(await added(markedEdit('a.ts', '«// @ts-ignore\nf(a);¦f(a);\n// @ts-ignore»\ng(b);'))).toEqual([
			'2 @ts-ignore',
		]);
	});

	test('a widened one hides only its further rules', async () => {
		const marked = 'import ‸os  # noqa: E501«¦, F401»';
		const hiding = code =>
			suppressionHiding(markedProblem('a.py', marked, ['Ruff', code]), markedEdit('a.py', marked));
		expect([await hiding('F401'), await hiding('E501')].map(placeOf)).toEqual(['1 # noqa', undefined]);
	});

	test('files that come, go, move or change their line endings', async () => {
		const text = '// @ts-ignore\nf();\n';
		expect(await added({path: 'a.js', before: undefined, after: text})).toEqual(['1 @ts-ignore']);
		expect(await added({path: 'a.js', before: `// @ts-check\n${text}`, after: undefined})).toEqual([]);
		expect(await added({path: 'b.ts', fromPath: 'a.js', before: text, after: text})).toEqual([]);
		expect(await added({path: 'a.ts', before: text, after: asOnWindows(text)})).toEqual([]);
	});

	test('an ordinary fix is not parsed', async () => {
		const readSyntaxTree = vi.spyOn(syntaxTrees, 'readSyntaxTree');
		expect(await added(markedEdit('a.ts', `f(a as any);\n${FILLER}if (a «==¦!==» b && !c) g();`))).toEqual([]);
		expect(await added(markedEdit('a.rs', 'fn f() { a.«unwrap()¦expect("a")»; }'))).toEqual([]);
		expect(readSyntaxTree).not.toHaveBeenCalled();
	});
});

test('a problem is found though other edits came in between', async () => {
	const problem = markedProblem('a.ts', "const ‸y: number = 'x';", ['ts', 2322]);
	const edit = markedEdit('a.ts', `${FILLER}const y: number = 'x'«¦ as any»;`);
	expect(placeOf(await suppressionHiding(problem, edit))).toBe('5 as any');
});

test('each of thousands of problems gets its own suppression, from one parse of each text', async () => {
	const lines = Array.from({length: 2000}, (_, at) => `const y${at}: number = x«¦ as any»;`);
	const edit = markedEdit('a.ts', lines.join('\n'));
	const readSyntaxTree = vi.spyOn(syntaxTrees, 'readSyntaxTree');
	const found = lines.map((_, line) => {
		const diagnostic = {source: 'ts', code: 2322, message: '', range: {start: {line, character: 6}}};
		return suppressionHiding({path: 'a.ts', text: edit.before, diagnostic}, edit);
	});
	expect((await Promise.all(found)).map(each => each?.line)).toEqual(lines.map((_, at) => at + 1));
	expect(readSyntaxTree).toHaveBeenCalledTimes(2);
});

describe('following a suppression', () => {
	test.each([
		['lines come above it', 'as any', '«¦g();\n»f(a as any);', '2 as any'],
		['it moves', '@ts-ignore', `«// @ts-ignore\nf(a);\n¦»${FILLER}«¦// @ts-ignore\nf(a);»`, '5 @ts-ignore'],
		['it is wrapped', 'as any', 'f(«b, a as any¦\n\tb,\n\ta as any,\n»);', '3 as any'],
		['a comment gives way to a cast', '@ts-ignore', '«// @ts-ignore\n¦»f(a«¦ as any»);', '1 as any'],
		['a cast gives way to a comment', 'as any', '«¦// @ts-expect-error\n»f(a« as any¦»);', '1 @ts-expect-error'],
		['a cast gives way to another', 'as any', 'f(a as «any¦unknown as B»);', '1 as unknown as'],
		['it is removed, and another stays', 'as any', 'f(a« as any¦.length»);\ng(b as any);', undefined],
		['it is removed, and another comes', 'as any', 'f(a« as any¦.length»);\ng(b«¦ as any»);', undefined],
		['its code is deleted', '@ts-ignore', '«// @ts-ignore\nf(a);\n¦»g();', undefined],
		['checks are still not asked for', 'removed @ts-check', 'f(«a¦b»);', '1 removed @ts-check'],
		['checks are asked for again', 'removed @ts-check', '«¦// @ts-check\n»f(a);', undefined],
	])('%s', async (_, label, marked, expected) => {
		const edit = markedEdit(label === 'removed @ts-check' ? 'a.js' : 'a.ts', marked);
		expect(placeOf(await followSuppression({line: 1, label}, edit))).toBe(expected);
	});

	test('a column tells apart those on one line', async () => {
		const edit = markedEdit('a.ts', 'f(a« as any¦», b as any);');
		const followed = column => followSuppression({line: 1, label: 'as any', column}, edit);
		expect([await followed(8), await followed(18)].map(placeOf)).toEqual([undefined, '1 as any']);
	});

	test('without the earlier text, the nearest with its label stands for it', async () => {
		const change = {path: 'a.ts', before: undefined, after: `a as any;\n${FILLER}b as any;\n`};
		expect(placeOf(await followSuppression({line: 5, label: 'as any'}, change))).toBe('6 as any');
		expect(await followSuppression({line: 5, label: '@ts-ignore'}, change)).toBeUndefined();
	});
});
