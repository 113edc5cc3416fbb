import fc from 'fast-check';
import {expect, test} from 'vitest';
import {merge} from '../../../source/history/diff/merge.js';
import {countLines, lineChanges} from '../../../source/system/line-changes.js';
import {LAYOUTS, scenarios} from './block-files.js';

const lines = text => text.replaceAll(' ', '\n');

function merged(versions, encode = text => Buffer.from(lines(text))) {
	const outcome = merge(...versions.map(encode));
	return outcome.kind === 'merged' ? outcome.bytes : 'conflict';
}

test.each([
	['changes on adjacent lines', 'a b ', 'A b ', 'a B ', 'A B '],
	['a line added right after one that goes', 'a x c ', 'a x y c ', 'a c ', 'a y c '],
	['a line put back beside a changed one', 'a c ', 'a C ', 'a b c ', 'a b C '],
	['the same change on both sides', 'a b c ', 'A b C ', 'A b c ', 'A b C '],
	['no newline at the end', 'a b c', 'A b c', 'a b C', 'A b C'],
	['unique lines among repeated ones', 'a - - b - - c ', 'a - - x - - c ', '1 - - b - - 3 ', '1 - - x - - 3 '],
	['two changes to one line', 'a b ', 'a X ', 'a Y ', 'conflict'],
	['two insertions at one place', 'a c ', 'a x c ', 'a y c ', 'conflict'],
	['an insertion inside what goes', 'a b c d ', 'a b x c d ', 'a d ', 'conflict'],
	['a line added after one that loses its newline', 'a b ', 'a b c ', 'a B', 'conflict'],
	['a binary file', '\0 a b c ', '\0 A b c ', '\0 a b C ', 'conflict'],
])('%s', (_, base, present, target, expected) => {
	expect(merged([base, present, target]).toString()).toBe(lines(expected));
	expect(merged([base, target, present]).toString()).toBe(lines(expected));
});

test.each([
	['Latin-1 with CRLF', text => Buffer.from(text.replaceAll(' ', '\r\n'), 'latin1')],
	['UTF-16LE', text => Buffer.from(`\ufeff\u010a${lines(text)}`, 'utf16le')],
	['UTF-16BE', text => Buffer.from(`\ufeff\u010a${lines(text)}`, 'utf16le').swap16()],
])('%s is merged byte for byte', (_, encode) => {
	expect(merged(['é b ü ', 'è b ü ', 'é b ö '], encode)).toEqual(encode('è b ö '));
});

test('changes to different lines all survive', () => {
	const fate = fc.record({side: fc.nat(1), becomes: fc.constantFrom('same', 'same', 'gone', 'one', 'two')});
	fc.assert(
		fc.property(fc.array(fate, {maxLength: 30}), fates => {
			const version = sides =>
				fates
					.map(({side, becomes}, at) => {
						const texts = {same: `${at} `, gone: '', one: `${at}a `, two: `${at}a ${at}b `};
						return texts[sides.includes(side) ? becomes : 'same'];
					})
					.join('');
			expect(merged([version([]), version([0]), version([1])]).toString()).toBe(lines(version([0, 1])));
		}),
	);
});

test('line changes lead from one version to the other', () => {
	const version = fc.array(fc.constantFrom(...'abcdefg'), {maxLength: 40});
	fc.assert(
		fc.property(version, version, (before, after) => {
			const result = [...before];
			for (const {oldStart, oldEnd, newStart, newEnd} of lineChanges(before, after).toReversed()) {
				result.splice(oldStart, oldEnd - oldStart, ...after.slice(newStart, newEnd));
			}
			expect(result).toEqual(after);
		}),
	);
});

test('huge rewrites and shuffles are counted', () => {
	const numbered = label => Array.from({length: 200_000}, (_, at) => `${label}${at}`);
	expect(countLines(numbered('a'), numbered('b'))).toEqual({added: 200_000, removed: 200_000});
	expect(countLines(numbered('a'), [...numbered('a').reverse(), 'x'])).toEqual({added: 1, removed: 0});
});

const mergedText = ({base, present, target}) =>
	merged([base, present, target], text => Buffer.from(text)).toString();

test.each(Object.keys(LAYOUTS))('among near-identical blocks (%s), no merge is wrong and most go through', name => {
	let [merges, refused] = [0, 0];
	for (const scenario of scenarios(7, LAYOUTS[name])) {
		const text = mergedText(scenario);
		if (text === 'conflict') refused++;
		else expect(scenario.isRight(text), JSON.stringify({...scenario, text})).toBe(true);
		if (++merges === 500) break;
	}
	expect(refused / merges).toBeLessThan(name.startsWith('plain') ? 0.5 : 0.27);
});

const fn = (name, ...body) => LAYOUTS.functions(name, body).join('\n');

test('a line goes back into its own function when those round it come and go', () => {
	const [target, base] = [fn('old', 'legacy') + fn('save', 'auth'), fn('old', 'legacy') + fn('save')];
	expect(mergedText({target, base, present: fn('save') + fn('ping', 'pong')})).toBe(
		fn('save', 'auth') + fn('ping', 'pong'),
	);
});

test('a function whose name has changed is the same one only if its body says so', () => {
	const renamed = (...body) => ({
		target: fn('load') + fn('save', ...body, 'auth'),
		base: fn('load') + fn('save', ...body),
		present: fn('load') + fn('store', ...body),
	});
	expect(mergedText(renamed('open'))).toBe('conflict');
	expect(mergedText(renamed('open', 'write', 'close'))).toBe(
		fn('load') + fn('store', 'open', 'write', 'close', 'auth'),
	);
});

test('a function that has gained a parameter is still the same one', () => {
	const withParameter = text => text.replace('save()', 'save(options)');
	const [target, base] = [fn('load') + fn('save', 'auth'), fn('load') + fn('save')];
	expect(mergedText({target, base, present: withParameter(base)})).toBe(withParameter(target));
});

test('a block that has been moved since is not taken for one that is gone', () => {
	const [a, b, c, added] = ['a', 'b', 'c', 'added'].map(name => fn(name));
	expect(mergedText({target: a + b + c, base: added + a + b + c, present: a + b + c + added})).toBe('conflict');
});

test('a conflict is shown in a few lines, however long the file and its lines are', () => {
	const version = letter => Buffer.from(`${letter.repeat(100_000)}\nsame\n`.repeat(50));
	expect(merge(version('a'), version('b'), version('c')).text.length).toBeLessThan(5000);
});
