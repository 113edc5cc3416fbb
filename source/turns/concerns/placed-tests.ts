/** A changed file with its tests, as the search for weakened tests passes it around. */
import type {TestCase, TestOutline, Words} from '../../languages/syntax/tests-outline.js';
import type {ChangedText} from './changed-text.js';

export interface OutlinedChange {
	change: ChangedText;
	before: TestOutline | undefined;
	after: TestOutline | undefined;
}

export interface PlacedTest {
	test: TestCase;
	file: OutlinedChange;
}

/** How many words of helpers count for one test. It keeps the work linear where all tests share a large helper. */
const MOST_WORDS = 2000;

/** The words of a test, and of the helpers and tables in its file that it uses. */
export function wordsUsedBy(test: TestCase, outline: TestOutline | undefined, isTestFile: boolean): Words {
	const words = new Set(test.words);
	const most = words.size + MOST_WORDS;
	for (const word of words) {
		for (const definition of outline?.definitions.get(word) ?? []) {
			if (words.size > most) return words;
			if (isTestFile || definition.isForTests) for (const each of definition.words) words.add(each);
		}
	}
	return words;
}
