/**
 * Looks for a moment that passes, where the good end does not, or does so only because it lacks a newer test.
 * Such a test fails before its feature is there as well as after the break, so halving would not find the stretch between.
 */
import type {HeldTests} from '../model/bisect.js';
import {type Edit, pathsOf} from '../model/edits.js';
import {idsOf, type Judge, type SearchRange, wholeMoments} from './search.js';

/** Beyond log₂ n, for the first choice of tests. The second gets half as many moments, and so on. */
const SPARE_PROBES = 6;

export interface Start {
	good: number;
	held?: HeldTests;
}

/** An edit to a held test changes nothing. */
export const rangeFrom = (range: SearchRange<Edit>, {good, held}: Start): SearchRange<Edit> => ({
	...range,
	good,
	edits: range.edits.filter(edit => !pathsOf(edit).every(path => held?.paths.includes(path))),
});

/** The good end, then whole moments from the latest back in doubling steps, then all that were stepped over. */
function likelyToPass(range: SearchRange<Edit>, earliest: number, before: number): number[] {
	const latestFirst = (ids: number[]) => ids.filter(id => id < before).reverse();
	const moments = latestFirst(wholeMoments(range));
	const doubling = moments.filter((_, at) => Number.isInteger(Math.log2(at + 1)));
	return [...new Set([range.good, ...doubling, earliest, ...moments, ...latestFirst(idsOf(range.edits))])];
}

/** Tries each choice of tests to hold, of which undefined holds none, at moments from `earliest` to just `before`. */
export async function findPassingStart(
	range: SearchRange<Edit>,
	choices: readonly (HeldTests | undefined)[],
	{earliest, before}: {earliest: number; before: number},
	judge: Judge,
): Promise<Start | undefined> {
	const probes = Math.log2(range.edits.length + 1) + SPARE_PROBES;
	for (const [at, held] of choices.entries()) {
		if ((await judge({editId: range.bad, without: [], held})) !== 'failed') continue;
		const moments = likelyToPass(rangeFrom(range, {good: range.good, held}), earliest, before);
		for (const good of moments.slice(0, Math.ceil(probes / (at + 1))))
			if ((await judge({editId: good, without: [], held})) === 'passed') return {good, held};
	}
	return undefined;
}
