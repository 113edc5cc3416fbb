/**
 * A block of changed lines can slide along lines that equal its own. This puts each one where git does.
 * Invariant: the unchanged lines read the same afterwards, and there are as many of them.
 */
import {costOfBlock, isNoWorse} from './split-cost.js';

/** Changed lines of one version. */
export interface ChangedBlock {
	/** How many unchanged lines lie above it. A block of the other version with as many stands beside it. */
	gap: number;
	size: number;
}

const MOST_PLACES_WEIGHED = 100;

/** How far up from its lowest place, which is `start`, a block is best put. It has `room` to go up by. */
function bestRise(
	lines: readonly string[],
	start: number,
	{gap, size}: ChangedBlock,
	room: number,
	others: Set<number>,
) {
	for (let rise = 0; rise <= room; rise++) if (others.has(gap - rise)) return rise;
	let best = Math.min(room, size + 1, MOST_PLACES_WEIGHED);
	if (best === 0) return 0;
	let leastCost = costOfBlock(lines, start - best, start - best + size);
	for (let rise = best - 1; rise >= 0; rise--) {
		const cost = costOfBlock(lines, start - rise, start - rise + size);
		if (!isNoWorse(cost, leastCost)) continue;
		best = rise;
		leastCost = cost;
	}
	return best;
}

/** Blocks that can meet are joined. Each then goes beside one of the other version's, or else to the best split. */
export function slideBlocks(
	lines: readonly string[],
	blocks: readonly ChangedBlock[],
	others: readonly ChangedBlock[],
): ChangedBlock[] {
	const otherGaps = new Set(others.map(({gap}) => gap));
	const placed: ChangedBlock[] = [];
	let changedAbove = 0;
	for (let next = 0; next < blocks.length; ) {
		let {gap, size} = blocks[next++] as ChangedBlock;
		const lineAt = (offset: number) => lines[changedAbove + gap + offset];
		let highest = gap;
		for (let sizeBefore = 0; sizeBefore < size; ) {
			sizeBefore = size;
			while (gap > 0 && lineAt(-1) === lineAt(size - 1)) {
				gap--;
				const met = placed.at(-1)?.gap === gap ? (placed.pop() as ChangedBlock).size : 0;
				changedAbove -= met;
				size += met;
			}
			highest = gap;
			while (lineAt(0) === lineAt(size)) {
				gap++;
				if (blocks[next]?.gap === gap) size += (blocks[next++] as ChangedBlock).size;
			}
		}
		const rise = bestRise(lines, changedAbove + gap, {gap, size}, gap - highest, otherGaps);
		placed.push({gap: gap - rise, size});
		changedAbove += size;
	}
	return placed;
}
