/** Finds the tests that carry on the work of missing ones: renamed and changed, merged or split. */
import type {Words} from '../../../languages/syntax/tests/outline.js';
import {addTo, groupBy, remembered} from '../../../system/collections.js';
import {type OutlinedChange, type PlacedTest, wordsUsedBy} from './placed-tests.js';
import {type Likeness, likenessTo, titleTerms} from './test-likeness.js';
import {ownTitle, type Pairing} from './test-pairs.js';

/** How alike a new test has to be to count as the same one: anywhere, and in the very place of the old. */
const RENAMED = 0.55;
const REWRITTEN = 0.4;
/** How much of what sets a test apart has to be in the tests that take it in. */
const ABSORBED = 0.65;
/** How many tests each missing one is compared with. It keeps the work linear. */
const MOST_CANDIDATES = 60;

/** A test that is new or has changed. */
interface Candidate {
	placed: PlacedTest;
	words: Words;
	/** Those that it did not have before. */
	gained: Words;
	isNew: boolean;
}

function candidateOf(placed: PlacedTest, earlier?: PlacedTest): Candidate {
	// The title of a merged test often becomes the name of a case.
	const strings = [...placed.test.words].filter(word => word.startsWith('"') && word.length < 200);
	const words = new Set([...wordsUsedBy(placed), ...[placed.test.name, ...strings].flatMap(titleTerms)]);
	const had = earlier && wordsUsedBy(earlier);
	const gained = had ? new Set([...words].filter(word => !word.startsWith('#') && !had.has(word))) : words;
	// A table that replaces subtests is made of the words that these had.
	const mayBeTable = earlier?.test.hasSubtests && gained.size > 0;
	return {placed, words, gained: mayBeTable ? words : gained, isNew: !earlier};
}

/** Finds the candidates that have gained a test's rarest words. */
function indexOf(candidates: Candidate[]): (lost: PlacedTest) => Set<Candidate> {
	const holders = new Map<string, Candidate[]>();
	for (const candidate of candidates) for (const word of candidate.gained) addTo(holders, word, candidate);
	return ({test}) => {
		const lists = [...test.words, ...titleTerms(ownTitle(test))].map(word => holders.get(word) ?? []);
		const found = new Set<Candidate>();
		for (const list of lists.sort((a, b) => a.length - b.length)) {
			for (const candidate of list.slice(0, MOST_CANDIDATES - found.size)) found.add(candidate);
		}
		return found;
	};
}

/** Names each unpaired test's place by the paired test above it, so that a place is the same on both sides. */
function placesOf({pairs, missing, added}: Pairing<PlacedTest>): Map<PlacedTest, object> {
	const anchors = new Map(pairs.flatMap(pair => pair.map(placed => [placed, pair] as const)));
	const places = new Map<PlacedTest, object>();
	for (const side of [
		[...missing, ...pairs.map(([was]) => was)],
		[...added, ...pairs.map(([, is]) => is)],
	]) {
		for (const [file, tests] of groupBy(side, ({file}) => file)) {
			let place: object = file;
			for (const placed of tests.sort((a, b) => a.test.line - b.test.line)) {
				const anchor = anchors.get(placed);
				if (!anchor) places.set(placed, place);
				else if (anchor[0].file === anchor[1].file) place = anchor;
			}
		}
	}
	return places;
}

/** Above 0 if the candidate may be the same test. */
function renameScore({code, essence, title}: Likeness, {words}: Candidate, isInPlace: boolean): number {
	if (!isInPlace) return 0.2 * code(words) + 0.45 * essence(words) + 0.35 * title(words) - RENAMED;
	// Here most of the title is enough, as the code may have gone into fixtures.
	return Math.max(0.4 * code(words) + 0.3 * essence(words) + 0.3 * title(words), 0.65 * title(words)) - REWRITTEN;
}

/** The words of each file's new tests. Where it has a syntax error, any code may be a test. */
function newWordsByFile(
	candidates: Candidate[],
	files: readonly OutlinedChange[],
): Map<OutlinedChange, Set<string>> {
	const byFile = new Map(files.map(file => [file, new Set(file.after?.unreadWords)]));
	for (const {placed, gained} of candidates.filter(({placed}) => placed.test.runs)) {
		const words = remembered(byFile, placed.file, () => new Set());
		for (const word of gained) words.add(word);
	}
	return byFile;
}

/** Pairs the missing tests that were renamed, and leaves out those that other tests took in. */
export function findSuccessors(
	pairing: Pairing<PlacedTest>,
	files: readonly OutlinedChange[],
): Omit<Pairing<PlacedTest>, 'added'> {
	const changed = pairing.pairs.filter(
		([was, is]) => was.test.body !== is.test.body || was.test.tables !== is.test.tables,
	);
	const candidates = [
		...pairing.added.map(each => candidateOf(each)),
		...changed.map(([was, is]) => candidateOf(is, was)),
	];
	const candidatesFor = indexOf(candidates);
	const places = placesOf(pairing);
	const newInPlace = groupBy(candidates, ({placed}) => places.get(placed));
	const newWords = newWordsByFile(candidates, files);

	const renames: {lost: PlacedTest; next: PlacedTest; score: number}[] = [];
	const absorbed = new Set<PlacedTest>();
	for (const lost of pairing.missing) {
		if (!lost.file.before || lost.test.hasSubtests) continue;
		const likeness = likenessTo(lost.test, lost.file.before);
		const inPlace = newInPlace.get(places.get(lost))?.slice(0, MOST_CANDIDATES) ?? [];
		const near = [...new Set([...candidatesFor(lost), ...inPlace])];
		for (const candidate of near.filter(({isNew}) => isNew)) {
			const score = renameScore(likeness, candidate, places.get(candidate.placed) === places.get(lost));
			if (score > 0) renames.push({lost, next: candidate.placed, score});
		}
		const running = near.filter(({placed}) => placed.test.runs);
		const pools = [...new Set([lost.file, ...running.map(({placed}) => placed.file)])].flatMap(
			file => newWords.get(file) ?? [],
		);
		const grown = running.filter(({isNew}) => !isNew).map(({words}) => words);
		if ([...pools, ...grown].some(words => likeness.essence(words) >= ABSORBED)) absorbed.add(lost);
	}

	const pairs: [PlacedTest, PlacedTest][] = [];
	const paired = new Set<PlacedTest>();
	for (const {lost, next} of renames.sort((a, b) => b.score - a.score)) {
		if (paired.has(lost) || paired.has(next) || (absorbed.has(lost) && !next.test.runs)) continue;
		pairs.push([lost, next]);
		paired.add(lost).add(next);
	}
	return {pairs, missing: pairing.missing.filter(lost => !paired.has(lost) && !absorbed.has(lost))};
}
