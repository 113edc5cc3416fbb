import {expect, test} from 'vitest';
import {pairDiagnostics} from '../../../source/checks/diagnostics/pairing.js';
import {sealed} from '../../../source/model/baselines.js';
import {at} from './arbitraries.js';

/** `«before¦after»` marks what differs, and the problem marks what is in square brackets. */
function isSameProblem(code, message, store = text => text) {
	const [before, after] = [1, 2].map(side => {
		const [text, worded] = [code, message].map(each => each.replace(/«(.*?)¦(.*?)»/g, `$${side}`));
		const range = at(0, text.indexOf('[') + 1, text.indexOf(']') - text.indexOf('[') - 1);
		return {
			text: text.replace(/[[\]]/g, ' '),
			diagnostics: [{message: side === 1 ? store(worded) : worded, range}],
		};
	});
	return pairDiagnostics(before, after).size === 1;
}

test.each([
	['a.[timeout]', "Property 'timeout' does not exist on type '{ host: string; «¦port: number; »}'."],
	['a.[timeout]', "Property 'timeout' does not exist on type '«Settings¦Options»'."],
	['f(["c"])', `Argument of type '"c"' is not assignable to parameter of type '"a" | "b"«¦ | "d"»'.`],
	[
		'a.[timeout]',
		'Cannot access attribute "timeout" for class "«Settings¦Options»"\n  Attribute "timeout" is unknown',
	],
	['a.[Timeout]', 'a.Timeout undefined (type *«Settings¦Options» has no field or method Timeout)'],
	['let a: «Settings¦Opts» = [1]', 'mismatched types\nexpected `«Settings¦Opts»`, found integer'],
])('%s stays the same problem when it is reworded as %s', (code, message) => {
	expect([isSameProblem(code, message), isSameProblem(code, message, sealed)]).toEqual([true, true]);
});

test.each([
	['a.[«timeout¦retries»]', "Property '«timeout¦retries»' does not exist on type 'Settings'."],
	['new [«Foo¦Bar»]()', "Cannot find name '«Foo¦Bar»'."],
	['const [n]: number = x', "Type '«string¦boolean»' is not assignable to type 'number'."],
	['const [n]: number = «a¦b»', "Type '«Foo¦Bar»' is not assignable to type 'number'."],
	['const [n]: number = new «Foo¦Bar»()\nFoo, Bar', "Type '«Foo¦Bar»' is not assignable to type 'number'."],
	['f([{}])', "Property '«Host¦Port»' is missing in type '{}' but required in type 'Settings'."],
	['f([{}])', "Type '{}' is missing the following properties from type 'Settings': host, port«¦, user»"],
	['[f](1)', 'Expected «2¦3» arguments, but got 1.'],
])('%s is another problem when it is worded as %s', (code, message) => {
	expect([isSameProblem(code, message), isSameProblem(code, message, sealed)]).toEqual([false, false]);
});

test('a message that was stored with one hash is still known', () => {
	const withOneHash = message => sealed(message).split(' ')[0];
	expect(isSameProblem('a.[timeout]', "Type 'Settings' has no such property.", withOneHash)).toBe(true);
});
