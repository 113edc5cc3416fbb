import fc from 'fast-check';
import stringWidth from 'string-width';
import {expect, test} from 'vitest';
import {parseInput} from '../../source/ui/terminal/input.js';
import {diffLines} from '../../source/ui/text/diff-lines.js';
import {clip, fit} from '../../source/ui/text/fit.js';
import {textOf} from '../../source/ui/text/line.js';
import {wrap} from '../../source/ui/text/wrap.js';

const piece = fc.constantFrom(
	'word',
	' ',
	'日本',
	'🎉',
	'👨‍👩‍👧',
	'e\u0301',
	'\t',
	'\x1b[31m',
	'\n',
	'\x9b',
	'\u202e',
	'\ud83d',
	'x'.repeat(90),
);
const line = fc.array(
	fc.array(piece).map(pieces => ({text: pieces.join('')})),
	{maxLength: 4},
);

test('a fitted line is exactly as wide as asked, and holds no control character', () => {
	fc.assert(
		fc.property(line, fc.integer({min: 1, max: 60}), (spans, width) => {
			const fitted = fit(spans, width);
			expect(fitted.reduce((sum, span) => sum + stringWidth(span.text), 0)).toBe(width);
			expect(textOf(fitted)).not.toMatch(/[\p{Cc}\u202e]/u);
		}),
	);
});

test('wrapping loses nothing but spaces, and no row is too wide', () => {
	const letters = rows =>
		rows
			.map(row => textOf(clip(row, 10_000)))
			.join('')
			.replaceAll(' ', '');
	fc.assert(
		fc.property(line, fc.integer({min: 4, max: 60}), (spans, width) => {
			const rows = wrap(spans, width);
			for (const row of rows) expect(stringWidth(textOf(clip(row, 10_000)))).toBeLessThanOrEqual(width);
			expect(letters(rows)).toBe(letters([spans]));
		}),
	);
});

test('a diff picks out the words that changed', () => {
	const lines = ['-total(sum, 1)', '+total(sum, rate)'];
	const rows = diffLines([{oldStart: 1, oldLines: 1, newStart: 1, newLines: 1, lines}], 40);
	expect(rows.map(row => textOf(row.filter(span => span.tint?.endsWith('word'))))).toEqual(['1', 'rate']);
});

test('input gives the same keys however it is cut into chunks', () => {
	const typed = 'jj\r\x1b[A\x1bOB\x1b[6~é\x1b[<64;3;5M\x1b[200~z\r\x1b[201~\x1bq\x03';
	const {inputs: whole} = parseInput(typed);
	expect(whole.map(input => input.name ?? input.kind)).toEqual([
		'j',
		'j',
		'enter',
		'up',
		'down',
		'pgdn',
		'é',
		'wheel',
		'paste',
		'esc',
		'q',
		'ctrl-c',
	]);
	for (let cut = 0; cut < typed.length; cut++) {
		const first = parseInput(typed.slice(0, cut));
		expect([...first.inputs, ...parseInput(first.rest + typed.slice(cut)).inputs]).toEqual(whole);
	}
});

test('a paste with no end is given up as text, and so is a tail that comes after that', () => {
	const {inputs, rest} = parseInput('j\x1b[200~z\r');
	expect(inputs).toMatchObject([{name: 'j'}]);
	expect(parseInput(rest, true)).toEqual({inputs: [{kind: 'paste', text: 'z\r'}], rest: ''});
	expect(parseInput('z\r\x1b[201~q').inputs).toMatchObject([{kind: 'paste', text: 'z\r'}, {name: 'q'}]);
});
