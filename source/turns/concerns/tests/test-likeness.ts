/** Measures how much of one test is in others. What its neighbours have too counts for little. */
import type {TestCase, TestOutline, Words} from '../../../languages/syntax/tests/outline.js';
import {memoized} from '../../../system/collections.js';
import {ownTitle} from './test-pairs.js';

/** The words of a title, each behind a `#`. */
export function titleTerms(title: string): string[] {
	const spaced = title.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
	const terms = spaced.match(/[\p{L}\d]+/gu) ?? [];
	return terms.filter(term => term !== 'test').map(term => `#${term.replace(/(?<=..)s$/, '')}`);
}

const ownTerms = (test: TestCase) => new Set(titleTerms(ownTitle(test)));

/** How many of a file's tests have each word and term. */
const frequenciesIn = memoized((outline: TestOutline) => {
	const counts = new Map<string, number>();
	for (const test of outline.tests.filter(({hasSubtests}) => !hasSubtests)) {
		for (const word of [...test.words, ...ownTerms(test)]) counts.set(word, (counts.get(word) ?? 0) + 1);
	}
	return counts;
}, new WeakMap());

/** Each is a share from 0 to 1. */
export interface Likeness {
	/** Of its words, all counting alike. */
	code(other: Words): number;
	/** Of the words that set it apart. */
	essence(other: Words): number;
	title(other: Words): number;
}

function shareOf(words: Words, weightOf: (word: string) => number): (other: Words) => number {
	const weighted = [...words].map(word => ({word, weight: weightOf(word)}));
	const total = weighted.reduce((sum, {weight}) => sum + weight, 0) || 1;
	return other => weighted.reduce((sum, {word, weight}) => (other.has(word) ? sum + weight : sum), 0) / total;
}

export function likenessTo(test: TestCase, outline: TestOutline): Likeness {
	const counts = frequenciesIn(outline);
	const rarity = (word: string) => 1 / (counts.get(word) ?? 1);
	return {
		code: shareOf(test.words, () => 1),
		essence: shareOf(test.words, word => rarity(word) ** 1.5),
		title: shareOf(ownTerms(test), rarity),
	};
}
