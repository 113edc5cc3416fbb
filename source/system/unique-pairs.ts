/** The first step of a patience diff. */

type Pair = readonly [oldAt: number, newAt: number];

const UNSEEN = -1;
const REPEATED = -2;

/** For each line of `before`, its place in `after`. Negative unless it occurs once in each. */
function newPlacesOf(before: readonly string[], after: readonly string[]): Int32Array {
	const newPlaces = new Int32Array(before.length).fill(UNSEEN);
	const oldPlaces = new Map<string, number>();
	before.forEach((line, at) => {
		const first = oldPlaces.get(line);
		if (first === undefined) oldPlaces.set(line, at);
		else {
			newPlaces[first] = REPEATED;
			newPlaces[at] = REPEATED;
		}
	});
	let next = 0;
	after.forEach((line, at) => {
		// Most lines follow the same line as before, and comparing one is quicker than hashing it.
		const oldAt = line === before[next] ? next : oldPlaces.get(line);
		if (oldAt === undefined) return;
		newPlaces[oldAt] = newPlaces[oldAt] === UNSEEN ? at : REPEATED;
		next = oldAt + 1;
	});
	return newPlaces;
}

/** The most lines that occur once in each version and are in the same order in both. */
export function uniquePairs(before: readonly string[], after: readonly string[]): Pair[] {
	type Chain = {pair: Pair; previous: Chain | undefined};
	/** For each length, the chain of that length which ends earliest. */
	const chains: Chain[] = [];
	for (const [oldAt, newAt] of newPlacesOf(before, after).entries()) {
		if (newAt < 0) continue;
		let low = 0;
		let high = chains.length;
		while (low < high) {
			const middle = (low + high) >> 1;
			if ((chains[middle] as Chain).pair[1] < newAt) low = middle + 1;
			else high = middle;
		}
		chains[low] = {pair: [oldAt, newAt], previous: chains[low - 1]};
	}
	const pairs: Pair[] = [];
	for (let chain = chains.at(-1); chain; chain = chain.previous) pairs.push(chain.pair);
	return pairs.reverse();
}
