/** Finds what has become of each test, where its name or its body says so. */
import type {TestCase} from '../../../languages/syntax/tests/tests.js';
import {groupBy} from '../../../system/collections.js';

export interface Pairing<Item> {
	pairs: [before: Item, after: Item][];
	missing: Item[];
	added: Item[];
}

export const ownTitle = (test: TestCase): string => test.titles.at(-1) ?? '';

export const byNameAndBody = (test: TestCase): string => `${test.body}${test.name}`;
export const byName = (test: TestCase): string => test.name;
export const byTitleAndBody = (test: TestCase): string => `${test.body}${ownTitle(test)}`;
export const byBody = (test: TestCase): string => test.body;

/** Pairs one with one, by each key in turn. */
export function pairTests<Item extends {test: TestCase}>(
	before: readonly Item[],
	after: readonly Item[],
	keys: readonly ((test: TestCase) => string)[],
): Pairing<Item> {
	const pairs: [Item, Item][] = [];
	const missing = new Set(before);
	const added = new Set(after);
	for (const keyOf of keys) {
		const waiting = groupBy([...added].reverse(), ({test}) => keyOf(test));
		for (const item of missing) {
			const match = waiting.get(keyOf(item.test))?.pop();
			if (!match) continue;
			pairs.push([item, match]);
			missing.delete(item);
			added.delete(match);
		}
	}
	return {pairs, missing: [...missing], added: [...added]};
}
