/**
 * Narrows a failure down to one edit, given a way to try a tree.
 * Invariant: only whole moments are tried as they were. Between two of those, edits are taken back from the later one,
 * and only a pass counts as evidence, since work that is half done fails too.
 */

import type {Stretch, Trial, Verdict} from '../model/bisect.js';
import type {Edit} from '../model/edits.js';
import {groupBy} from '../system/collections.js';

/** So many edits are taken back one by one, when halving them has led nowhere. */
const MOST_TRIED_SINGLY = 6;

export type Judge = (trial: Trial) => Promise<Verdict>;
export type SearchedEdit = Pick<Edit, 'id' | 'burst' | 'introduced' | 'introducedWarnings' | 'fixed'>;

export interface SearchRange<Each> {
	good: number;
	bad: number;
	/** Up to `bad`. They may begin before `good`. */
	edits: Each[];
	/** The stretches of moments that did not compile. */
	broken: readonly Stretch[];
}

export interface Narrowed<Each> {
	/** The last moment that passed, and the first that failed. */
	passing: number;
	failing: number;
	/** Those between the two. */
	edits: Each[];
	/** The moments between them at which the command could not decide. */
	undecided: Map<number, Verdict>;
}

export const idsOf = (edits: readonly SearchedEdit[]): number[] => edits.map(({id}) => id);

/** Those that end a burst, and compiled. */
export function wholeMoments({edits, broken}: SearchRange<SearchedEdit>): number[] {
	const compiled = (id: number) => !broken.some(([first, last]) => first <= id && id <= last);
	return idsOf(edits.filter(({id, burst}, at) => edits[at + 1]?.burst !== burst && compiled(id)));
}

export async function halveMoments<Each extends SearchedEdit>(
	range: SearchRange<Each>,
	judge: Judge,
): Promise<Narrowed<Each>> {
	const whole = wholeMoments(range);
	const undecided = new Map<number, Verdict>();
	let passing = range.good;
	let failing = range.bad;
	const isBetween = (id: number) => id > passing && id < failing;
	for (;;) {
		const open = whole.filter(id => isBetween(id) && !undecided.has(id));
		const editId = open[Math.floor(open.length / 2)];
		if (editId === undefined) break;
		const verdict = await judge({editId, without: []});
		if (verdict === 'passed') passing = editId;
		else if (verdict === 'failed') failing = editId;
		else undecided.set(editId, verdict);
	}
	const between = range.edits.filter(({id}) => id > passing && id <= failing);
	return {passing, failing, edits: between, undecided: new Map([...undecided].filter(([id]) => isBetween(id)))};
}

/** The fewest of the edits without which the failing moment is known to pass. */
export async function narrowEdits<Each extends SearchedEdit>(
	{failing, edits}: Narrowed<Each>,
	judge: Judge,
): Promise<Each[]> {
	const passesWithout = async (some: Each[]) => (await judge({editId: failing, without: idsOf(some)})) === 'passed';

	/** Where one half does not mend it, the other is taken on trust, so the end of the search has to be tried. */
	async function halve(known: Each[]): Promise<Each[]> {
		let proven = known;
		let likely = known;
		while (likely.length > 1) {
			const later = likely.slice(Math.floor(likely.length / 2));
			const mends = await passesWithout(later);
			if (mends) proven = later;
			likely = mends ? later : likely.slice(0, -later.length);
		}
		return proven === likely || (await passesWithout(likely)) ? likely : proven;
	}

	// An edit that neither broke nor mended the build can be taken back alone, and the rest still compiles.
	const byKind = groupBy(edits, edit => edit.introduced > edit.introducedWarnings || edit.fixed > 0);
	const apart = byKind.get(false) ?? [];
	const entangled = byKind.get(true) ?? [];
	let suspects = edits;
	if (apart.length > 0 && entangled.length > 0) {
		if (await passesWithout(apart)) suspects = apart;
		else if (await passesWithout(entangled)) suspects = entangled;
	}
	suspects = await halve(suspects);
	if (suspects.length === 1 || suspects.length > MOST_TRIED_SINGLY) return suspects;
	for (const edit of suspects.toReversed()) if (await passesWithout([edit])) return [edit];
	return suspects;
}
