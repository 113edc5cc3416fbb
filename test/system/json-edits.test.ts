import {expect, test} from 'vitest';
import {withoutJsonValue} from '../../source/system/json-edits.js';

test.for([
	['[1, 2, 3]', 0, '[ 2, 3]'],
	['[1, 2, 3]', 1, '[1, 3]'],
	['[1 /* a, */ , /* b */ 2]', 1, '[1 /* a, */  /* b */]'],
	['[1, // a\n2]', 1, '[1 // a\n]'],
	['[\n  1 // a\n  , 2\n]', 0, '[ // a\n   2\n]'],
	['[\n  1\n]', 0, '[]'],
])('from %j, member %i goes with one comma and no comment', ([text, at, left]) => {
	expect(withoutJsonValue(text, [at])).toBe(left);
});
