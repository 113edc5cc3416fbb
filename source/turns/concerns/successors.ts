/** Finds the tests that carry on the work of missing ones: renamed and changed, merged or split. */
import {isTestPath} from '../../model/test-paths.js';
import {addTo, memoized} from '../../system/collections.js';
import {type OutlinedChange, type PlacedTest, wordsUsedBy} from './placed-tests.js';
import {ownTitle, type Pairing} from './test-pairs.js';

/** How much of a test has to be in another for it to be the same, renamed. */
const RENAMED = 0.5;
/** A word in more tests than this leads to none of them. */
const MOST_HOLDERS = 50;

const termsIn = (text: string) =>
	text
		.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
		.toLowerCase()
		.match(/[\p{L}\d]+/gu) ?? [];
const featuresOf = ({test}: PlacedTest) =>
	new Set([...test.words, ...termsIn(ownTitle(test)).map(term => `#${term}`)]);

/** How many of a file's earlier tests have each feature. */
function frequenciesIn(file: OutlinedChange): Map<string, number> {
	const counts = new Map<string, number>();
	for (const test of file.before?.tests ?? []) {
		if (test.hasSubtests) continue;
		for (const feature of featuresOf({test, file})) counts.set(feature, (counts.get(feature) ?? 0) + 1);
	}
	return counts;
}

export function successorsOf({missing, added}: Pairing<PlacedTest>): Map<PlacedTest, PlacedTest> {
	const frequencies = memoized(frequenciesIn);
	const gains = new Map<PlacedTest, Set<string>>();
	const usedBy = ({test, file}: PlacedTest, side: 'before' | 'after') =>
		wordsUsedBy(test, file[side], isTestPath(file.change.path));
	for (const each of added) gains.set(each, new Set([...featuresOf(each), ...usedBy(each, 'after')]));
	const holders = new Map<string, PlacedTest[]>();
	for (const [test, features] of gains) for (const feature of features) addTo(holders, feature, test);
	const successors = new Map<PlacedTest, PlacedTest>();
	for (const lost of missing) {
		const counts = frequencies(lost.file);
		const features = [...featuresOf(lost)];
		const weigh = (some: string[]) => some.reduce((sum, feature) => sum + 1 / (counts.get(feature) ?? 1), 0);
		const candidates = new Set(
			features
				.map(feature => holders.get(feature) ?? [])
				.filter(some => some.length <= MOST_HOLDERS)
				.flat(),
		);
		for (const candidate of candidates) {
			const share = weigh(features.filter(feature => gains.get(candidate)?.has(feature))) / weigh(features);
			if (share >= RENAMED) successors.set(lost, candidate);
		}
	}
	return successors;
}
