/** Tests together with the changed file that they are in. */
import type {TestCase, TestOutline, Words} from '../../../languages/syntax/tests/outline.js';
import {isTestPath} from '../../../model/test-paths.js';
import type {ChangedText} from '../changed-text.js';

export interface OutlinedChange {
	change: ChangedText;
	before: TestOutline | undefined;
	after: TestOutline | undefined;
}

export interface PlacedTest {
	test: TestCase;
	file: OutlinedChange;
	side: 'before' | 'after';
}

/** How many words of helpers count for one test. It keeps the work linear where all tests share a large helper. */
const MOST_WORDS = 2000;

export const testsOn = (file: OutlinedChange, side: PlacedTest['side']): PlacedTest[] =>
	file[side]?.tests.map(test => ({test, file, side})) ?? [];

/** The words of a test, and of the helpers and tables in its file that it uses. */
export function wordsUsedBy({test, file, side}: PlacedTest): Words {
	const isTestFile = isTestPath(file.change.path);
	const words = new Set(test.words);
	const most = words.size + MOST_WORDS;
	for (const word of words) {
		for (const definition of file[side]?.definitions.get(word) ?? []) {
			if (words.size > most) return words;
			if (isTestFile || definition.isForTests) for (const each of definition.words) words.add(each);
		}
	}
	return words;
}
