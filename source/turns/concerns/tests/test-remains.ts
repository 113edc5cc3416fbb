/** What is left in a text of a test that is no longer found there. */
import type {TestOutline} from '../../../languages/syntax/tests/outline.js';
import {memoized} from '../../../system/collections.js';
import type {OutlinedChange, PlacedTest} from './placed-tests.js';
import {ownTitle} from './test-pairs.js';

export const UNCOLLECTED = 'no longer collected';

const runsOfLetters = (text: string) => text.match(/[\p{L}\d_]+/gu) ?? [];
/** The same for `test_free`, `_test_free` and `skip_test_free`. */
const bareName = (name: string) => name.replace(/^.*?test_?/i, '').toLowerCase();

const commentWordsOf = memoized((outline: TestOutline) => new Set(runsOfLetters(outline.comments)), new WeakMap());
const bareNamesOf = memoized(
	(outline: TestOutline) => new Set([...outline.definitions.keys()].map(bareName)),
	new WeakMap(),
);

function isCommentedOut({test}: PlacedTest, outline: TestOutline): boolean {
	const names = [...test.words].filter(word => !word.startsWith('"'));
	return runsOfLetters([ownTitle(test), ...names].join(' ')).every(word => commentWordsOf(outline).has(word));
}

export function howRemoved(lost: PlacedTest): string {
	const {change, before, after} = lost.file;
	if (change.after === undefined) return 'deleted';
	if (!after || !before || change.after === change.before) return UNCOLLECTED;
	if (isCommentedOut(lost, after)) return 'commented out';
	const name = bareName(ownTitle(lost.test));
	return bareNamesOf(after).has(name) && !bareNamesOf(before).has(name) ? UNCOLLECTED : 'deleted';
}

/** Whether a syntax error in the file may hide the test, or the file is only half written. */
export function mayBeUnread(lost: PlacedTest, {change, after}: OutlinedChange): boolean {
	if (!after || change.after === undefined) return false;
	if (change === lost.file.change && change.before?.startsWith(change.after.trimEnd())) return true;
	// Escapes and placeholders are spelt otherwise in the text.
	const pieces = ownTitle(lost.test).split(/["'`\n]|\$\{.*?\}/);
	return pieces.every(piece => change.after?.includes(piece)) && !isCommentedOut(lost, after);
}
