/**
 * Finds the break that is still there. Halving finds some step from passing to failing, which may have been mended since.
 * Invariant: a break is given up only for a later moment that is seen to pass, or a later break whose undo is enough.
 */
import type {Trial} from '../model/bisect.js';
import {
	halveMoments,
	idsOf,
	type Judge,
	type Narrowed,
	narrowEdits,
	type SearchedEdit,
	type SearchRange,
} from './search.js';

export interface Break<Each> {
	/** Oldest first. */
	edits: Each[];
	between: Narrowed<Each>;
	/** The edits that were taken back at both of its moments. */
	without: number[];
	/** The search for a later one was given up. */
	mayBeMended?: boolean;
}

interface Means {
	judge: Judge;
	lastMomentWithout(editId: number): Promise<number | null>;
	/** Whether there are runs left to look for a later break. */
	mayGoOn(): boolean;
}

/** The first break after `good` that halving finds, with some edits taken back throughout. */
async function breakAfter<Each extends SearchedEdit>(
	range: SearchRange<Each>,
	judge: Judge,
	without: number[] = [],
) {
	async function judgeWithout(trial: Trial) {
		const verdict = await judge({...trial, without: [...without, ...trial.without]});
		// An edit to the same lines may be the one that mended them, so the search has to stop at it.
		return verdict === 'conflict' ? 'failed' : verdict;
	}
	const between = await halveMoments(range, judgeWithout);
	return {edits: await narrowEdits(between, judgeWithout), between, without};
}

export async function findStandingBreak<Each extends SearchedEdit>(
	range: SearchRange<Each>,
	{judge, lastMomentWithout, mayGoOn}: Means,
): Promise<Break<Each>> {
	const passes = async (editId: number, without: number[] = []) => (await judge({editId, without})) === 'passed';
	const undoOf = (breaks: readonly Break<Each>[]) => breaks.flatMap(({edits}) => idsOf(edits));
	const startOver = (good: number) => findStandingBreak({...range, good}, {judge, lastMomentWithout, mayGoOn});

	const first = await breakAfter(range, judge);
	/** Each was found with those before it taken back. */
	const chain: Break<Each>[] = [first];
	for (let last = first; ; chain.push(last)) {
		if (await passes(range.bad, idsOf(last.edits))) {
			// The same change may have been taken back, and made again.
			const gone = last.edits[0] && (await lastMomentWithout(last.edits[0].id));
			return gone && (await passes(gone)) ? startOver(gone) : last;
		}
		if (await passes(range.bad, undoOf(chain))) break;
		if (last.between.failing === range.bad) return first;
		if (!mayGoOn()) return {...first, mayBeMended: true};

		last = await breakAfter({...range, good: last.between.failing}, judge, undoOf(chain));
		for (const moment of [last.between.failing, last.between.passing])
			if (await passes(moment)) return startOver(moment);
	}

	// Several breaks stand together. The answer is the earliest that has to be taken back.
	for (let at = chain.length - 2; at > 0; at--)
		if (await passes(range.bad, undoOf(chain.slice(at)))) return chain[at] as Break<Each>;
	return first;
}
