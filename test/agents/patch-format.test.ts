import {structuredPatch} from 'diff';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {explains} from '../../source/agents/authors/call-effect.js';
import {patchedFiles, patchWork} from '../../source/agents/patch-format.js';
import {patch} from '../support/other-clients.js';

const text = each => ({kind: 'text', text: each});
const workOf = (...lines) => patchWork(patchedFiles(patch(...lines)));
const isExplained = (before, after, ...lines) =>
	explains(workOf('*** Update File: a', ...lines).effect.effects[0], {before: text(before), after: text(after)});

test('each file has an effect of its own, and a move has two', () => {
	const {paths, effect} = workOf(
		...['*** Add File: a b.txt', '+one', '+*** End Patch'],
		'*** Delete File: gone',
		...[
			'*** Update File: old',
			'*** Move to: new',
			'@@ class A',
			' *** Delete File: kept',
			'',
			'-x',
			'*** End of File',
		],
	);
	expect(paths).toEqual(['a b.txt', 'gone', 'old', 'new']);
	expect(effect.effects).toEqual([
		{kind: 'lines', text: 'one\n*** End Patch\n'},
		{kind: 'deletion'},
		{kind: 'deletion'},
		{
			kind: 'hunks',
			movedFrom: 'old',
			hunks: [{below: 'class A', lines: [' *** Delete File: kept', ' ', '-x'], isAtEnd: true}],
		},
	]);
});

test.for([
	['the first place that fits', 'x\nx\n', 'y\nx\n', ['-x', '+y']],
	['the place below a line', 'x\nf\nx\n', 'x\nf\ny\n', ['@@ f', '-x', '+y']],
	['the end of the file', 'x\nx\n', 'x\ny\n', ['@@', '-x', '+y', '*** End of File']],
	['lines that are only added, at the end', 'a\n', 'a\nb\n', ['@@', '+b']],
	['context with other spaces, which stays', '\ta \nb\n', '\ta \nc\n', ['@@', ' a', '-b', '+c']],
	["context with other spaces, which becomes the patch's", '\ta \nb\n', 'a\nc\n', ['@@', ' a', '-b', '+c']],
	['a dash for another', 'a – b\n', 'c\n', ['@@', '-a - b', '+c']],
	['a blank line for the last line break', 'a\n', 'b\n', ['@@', '-a', '+b', ' ']],
	['CRLF and a byte order mark', '\ufeffa\r\nb\r\n', '\ufeffc\r\nb\r\n', ['@@', '-a', '+c']],
])('hunks explain %s, and nothing more', ([, before, after, lines]) => {
	expect(isExplained(before, after, ...lines)).toBe(true);
	expect(isExplained(before, `mine\n${after}`, ...lines)).toBe(false);
	expect(isExplained(before, before, ...lines)).toBe(false);
});

test('a patch made from a diff explains that change', () => {
	const lines = fc.uniqueArray(fc.nat(30), {minLength: 1}).map(all => all.map(n => `line ${n}\n`).join(''));
	const property = fc.property(lines, lines, (before, after) => {
		const {hunks} = structuredPatch('a', 'a', before, after, '', '', {context: 2});
		expect(isExplained(before, after, ...hunks.flatMap(hunk => ['@@', ...hunk.lines]))).toBe(true);
	});
	fc.assert(property, {seed: Number(process.env.SIDELIGHT_SEED ?? 1)});
});
