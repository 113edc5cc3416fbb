import {statSync} from 'node:fs';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {linesBackward, linesOf} from '../../../source/transcripts/files/lines.js';
import {testProject} from '../../support/project.js';

test('reading backwards gives the same lines as reading forwards', () => {
	const {path, write} = testProject();
	const texts = lines => Array.from(lines, line => [line.start, String(line.bytes)]);
	const lengths = fc.array(fc.oneof(fc.nat(3), fc.integer({min: 16_380, max: 16_386}), fc.nat(300_000)), {
		minLength: 1,
	});
	fc.assert(
		fc.property(lengths, sizes => {
			write('a', `${sizes.map((size, line) => String(line).repeat(size)).join('\n')}!`);
			expect(texts(linesBackward(path('a'), statSync(path('a')).size)).reverse()).toEqual(
				texts(linesOf(path('a'))),
			);
		}),
		{numRuns: 40},
	);
});
