import {expect, test} from 'vitest';
import {abridged} from '../../../source/history/diff/abridged.js';
import {merge} from '../../../source/history/diff/merge.js';
import {seeded} from '../../support/random-edits.js';

const block = n => [`function step${n}(value) {\n`, '\tlog(value);\n', `\treturn value + ${n};\n`, '}\n', '\n'];
const BASE = Array.from({length: 6000}, (_, n) => block(n)).flat();
const bytesOf = lines => Buffer.from(lines.join(''));
const mergeOf = (present, target, base = BASE) => merge(bytesOf(base), bytesOf(present), bytesOf(target));

test('most of a long file is left out of a merge, and put back whole', () => {
	const texts = [BASE, BASE.with(2, 'first\n'), BASE.toSpliced(29_990, 0, 'last\n')].map(lines => lines.join(''));
	const {texts: short, restore} = abridged(texts, '\n');
	expect(short[0].length).toBeLessThan(texts[0].length / 5);
	expect(short.map(restore)).toEqual(texts);
});

test('changes all over a long file are merged', () => {
	const random = seeded(1);
	for (let round = 0; round < 20; round++) {
		const places = [...new Set(Array.from({length: 8}, () => random(2000) * 15))].sort((a, b) => b - a);
		const changes = places.map(
			at =>
				[
					lines => lines.toSpliced(at, 5),
					lines => lines.toSpliced(at, 0, ...block(`new${at}`)),
					lines => lines.with(at + 2, `\treturn ${at};\n`),
				][random(3)],
		);
		const apply = side => changes.reduce((lines, change, n) => (side(n) ? change(lines) : lines), BASE);
		const {kind, bytes} = mergeOf(
			apply(n => n % 2 === 0),
			apply(n => n % 2 === 1),
		);
		expect([kind, bytes?.equals(bytesOf(apply(() => true)))]).toEqual(['merged', true]);
	}
});

test('a conflict in a long file has its real line number', () => {
	const {text} = mergeOf(BASE.with(20_002, 'mine\n').toSpliced(5, 5), BASE.with(20_002, 'theirs\n'));
	expect(text).toBe('<<<<<<< now, line 19998\nmine\n=======\ntheirs\n>>>>>>> to be put back\n');
});

test('a line that repeats only in what is left out still counts as repeated', () => {
	const texts = [BASE, BASE.with(2, 'first\n'), BASE].map(lines => lines.with(15_502, block(1)[2]).join(''));
	expect(abridged(texts, '\n').repeated).toContain(block(1)[2]);
});
