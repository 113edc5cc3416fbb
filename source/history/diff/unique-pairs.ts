/** The first step of a patience diff. */

type Pair = readonly [oldAt: number, newAt: number];

const REPEATED = -1;

function placesOf(lines: readonly string[]): Map<string, number> {
	const places = new Map<string, number>();
	for (const [at, line] of lines.entries()) places.set(line, places.has(line) ? REPEATED : at);
	return places;
}

/** The most lines that occur once in each version and are in the same order in both. */
export function uniquePairs(before: readonly string[], after: readonly string[]): Pair[] {
	type Chain = {pair: Pair; previous: Chain | undefined};
	const newPlaces = placesOf(after);
	/** For each length, the chain of that length which ends earliest. */
	const chains: Chain[] = [];
	for (const [line, oldAt] of placesOf(before)) {
		const newAt = newPlaces.get(line) ?? REPEATED;
		if (oldAt === REPEATED || newAt === REPEATED) continue;
		let [low, high] = [0, chains.length];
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
