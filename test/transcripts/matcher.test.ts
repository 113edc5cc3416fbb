import fc from 'fast-check';
import {expect, test} from 'vitest';
import {Matcher} from '../../source/transcripts/matcher.js';

test('the look at the bytes never rules out a line that holds the text, however it is escaped', () => {
	const unit = fc.oneof(
		fc.constantFrom(...'aB "\\/\n\t<&.*[ÉéΣςЖж价🛒'),
		fc.string({unit: 'grapheme', maxLength: 1}),
	);
	const escapeAll = json =>
		json.replace(/[^ -~]|[<&]/g, each => `\\u${each.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`);
	const words = fc.array(unit, {minLength: 1}).map(units => units.join(''));
	fc.assert(
		fc.property(words, fc.boolean(), (text, isLowered) => {
			const matcher = new Matcher(isLowered ? text.toLowerCase() : text);
			fc.pre(matcher.snippetOf({kind: 'reply', text}) !== undefined);
			const json = JSON.stringify({text});
			for (const spelling of [json, escapeAll(json), json.replaceAll('/', '\\/')]) {
				expect(matcher.mayBeIn({start: 0, length: 0, bytes: Buffer.from(spelling)})).toBe(true);
			}
		}),
		{numRuns: 500},
	);
});
