/**
 * Pairs deleted files with the created ones that were made from them: first by equal content, then by a name and
 * enough content, then by content alone. Invariant: the work is bounded. Past a bound, fewer files pair.
 */
import QuickLRU from 'quick-lru';
import {groupBy, memoized} from '../../system/collections.js';
import {nameOf} from '../../system/paths.js';
import {hashOf, isPlainFile, isUnstored, type State, sizeOf} from '../state.js';
import type {Load} from './file-diff.js';
import {type ContentPrint, contentPrintOf, similarityOf} from './similarity.js';

/** A file that came or went, with what it held. */
export interface End {
	path: string;
	state: State;
}

/** These two are git's. */
const LEAST_SIMILARITY = 0.5;
const LEAST_FOR_NAMESAKES = 0.75;
const MOST_BYTES_READ = 8 * 2 ** 20;
const MOST_PAIRS = 10_000;
const MOST_BYTES_COMPARED = 128 * 2 ** 20;
const MOST_PIECES_KEPT = 2000;

/** By the hash of the content. A review pairs its files again after each edit. */
const prints = new QuickLRU<string, ContentPrint>({maxSize: 1000});

function printOf(state: State, load: Load): ContentPrint | undefined {
	const known = prints.get(hashOf(state));
	const bytes = known ? undefined : load(state);
	if (!bytes) return known;
	const print = contentPrintOf(bytes);
	if (print.pieces.length <= MOST_PIECES_KEPT) prints.set(hashOf(state), print);
	return print;
}

const totalSize = (ends: readonly End[]): number => ends.reduce((sum, {state}) => sum + sizeOf(state), 0);
const hasContent = ({state}: End): boolean => isPlainFile(state) && !isUnstored(state) && sizeOf(state) > 0;

function mayCompareAll(deleted: readonly End[], created: readonly End[]): boolean {
	const compared = totalSize(deleted) * created.length + totalSize(created) * deleted.length;
	const isFew = deleted.length * created.length <= MOST_PAIRS && compared <= MOST_BYTES_COMPARED;
	return isFew && totalSize([...deleted, ...created]) <= MOST_BYTES_READ;
}

export function findRenames<Gone extends End, Made extends End>(
	deleted: readonly Gone[],
	created: readonly Made[],
	load: Load,
): [Gone, Made][] {
	const gone = new Set(deleted.filter(hasContent));
	const made = new Set(created.filter(hasContent));
	const pairs: [Gone, Made][] = [];
	function pair(from: Gone | undefined, to: Made): void {
		if (!from || !gone.has(from) || !made.has(to)) return;
		gone.delete(from);
		made.delete(to);
		pairs.push([from, to]);
	}
	const size = memoized(sizeOf);
	const print = memoized((state: State) => printOf(state, load));
	function similarity(from: End, to: End): number {
		const sizes = [size(from.state), size(to.state)];
		if (Math.min(...sizes) < LEAST_SIMILARITY * Math.max(...sizes)) return 0;
		const before = print(from.state);
		const after = print(to.state);
		return before && after ? similarityOf(before, after) : 0;
	}

	const content = ({state}: End) => hashOf(state);
	const name = ({path}: End) => nameOf(path);
	for (const keyOf of [(end: End) => `${content(end)}/${name(end)}`, content]) {
		const alike = groupBy([...gone].reverse(), keyOf);
		for (const to of made) pair(alike.get(keyOf(to))?.pop(), to);
	}

	const namesakes = groupBy(gone, name);
	let bytesLeft = MOST_BYTES_READ;
	for (const [each, [to, rival]] of groupBy(made, name)) {
		const [from, other] = namesakes.get(each) ?? [];
		if (!from || !to || other || rival || totalSize([from, to]) > bytesLeft) continue;
		bytesLeft -= totalSize([from, to]);
		if (similarity(from, to) >= LEAST_FOR_NAMESAKES) pair(from, to);
	}

	if (!mayCompareAll([...gone], [...made])) return pairs;
	const scored = [...gone].flatMap(from => Array.from(made, to => ({from, to, score: similarity(from, to)})));
	const similar = scored.filter(({score}) => score >= LEAST_SIMILARITY);
	for (const {from, to} of similar.sort((a, b) => b.score - a.score)) pair(from, to);
	return pairs;
}
