import fc from 'fast-check';

export const at = (line, character, length = 1) => ({
	start: {line, character},
	end: {line, character: character + length},
});

/** From a small space, so that equal diagnostics come up often. */
export const diagnostic = fc.record(
	{
		message: fc.constantFrom('a', 'b', 'c\nd'),
		severity: fc.constantFrom(1, 2, 3, 4, 9),
		range: fc.nat(8).map(line => at(line, 0)),
		code: fc.constantFrom(0, '0'),
		source: fc.constant('ts'),
	},
	{requiredKeys: ['message']},
);
