import {expect, test} from 'vitest';
import {Baseline} from '../../../source/checks/baseline/baseline.js';

const results = new Map([['a.ts', {text: '', diagnostics: [{message: 'Wrong.', severity: 1}]}]]);

test.for([
	[['noteEdited', 'noteChanged'], true],
	[['noteChanged', 'noteEdited'], true],
	[['noteChanged'], false],
	[['noteUncovered', 'noteEdited'], false],
])('after %j, whether the earlier tree can tell which errors are old is %s', ([notes, canTell]) => {
	const baseline = new Baseline(0);
	baseline.noteEdited(['a.ts']);
	for (const note of notes) baseline[note](['tsconfig.json']);
	expect(baseline.needsEarlierCheck({server: 'typescript', results, canAffect: () => true, lacks: []})).toBe(
		canTell,
	);
});
