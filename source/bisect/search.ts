/**
 * Narrows a failure down to one edit, given a way to try a tree.
 * Invariant: only whole moments are tried as they were. Between two of those, edits are taken back from the later one,
 * and only a pass counts as evidence, since work that is half done fails too.
 */

import type {Trial, Verdict} from '../model/bisect.js';
import type {Edit} from '../model/edits.js';
import {groupBy} from '../system/collections.js';

/** So many edits are taken back one by one, when halving them has led nowhere. */
const MOST_TRIED_SINGLY = 6;

type Judge = (trial: Trial) => Promise<Verdict>;
type Searched = Pick<Edit, 'id' | 'burst' | 'introduced' | 'introducedWarnings' | 'fixed'>;

export interface Narrowed<Each> {
	/** The last moment that passed, and the first that failed. */
	passing: number;
	failing: number;
	/** Those between the two. */
	edits: Each[];
	/** The moments between them at which the command could not decide. */
	undecided: Map<number, Verdict>;
}

const idsOf = (edits: readonly Searched[]): number[] => edits.map(({id}) => id);

/** `edits` are those after `good`, up to `bad`. `broken` are the stretches of moments that did not compile. */
export async function halveMoments<Each extends Searched>(
	{good, bad, edits, broken}: {good: number; bad: number; edits: Each[]; broken: readonly [number, number][]},
	judge: Judge,
): Promise<Narrowed<Each>> {
	const isWhole = ({id, burst}: Each, at: number) =>
		edits[at + 1]?.burst !== burst && !broken.some(([first, last]) => first <= id && id <= last);
	const whole = idsOf(edits.filter(isWhole));
	const undecided = new Map<number, Verdict>();
	let [passing, failing] = [good, bad];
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
	const between = edits.filter(({id}) => id > passing && id <= failing);
	return {passing, failing, edits: between, undecided: new Map([...undecided].filter(([id]) => isBetween(id)))};
}

/** The fewest of the edits without which the failing moment is known to pass. */
export async function narrowEdits<Each extends Searched>(
	{failing, edits}: Narrowed<Each>,
	judge: Judge,
): Promise<Each[]> {
	const passesWithout = async (some: Each[]) => (await judge({editId: failing, without: idsOf(some)})) === 'passed';

	/** Where one half does not mend it, the other is taken on trust, so the end of the search has to be tried. */
	async function halve(known: Each[]): Promise<Each[]> {
		let [proven, likely] = [known, known];
		while (likely.length > 1) {
			const later = likely.slice(Math.floor(likely.length / 2));
			if (await passesWithout(later)) [proven, likely] = [later, later];
			else likely = likely.slice(0, -later.length);
		}
		return proven === likely || (await passesWithout(likely)) ? likely : proven;
	}

	// An edit that neither broke nor mended the build can be taken back alone, and the rest still compiles.
	const byKind = groupBy(edits, edit => edit.introduced > edit.introducedWarnings || edit.fixed > 0);
	const [apart = [], entangled = []] = [byKind.get(false), byKind.get(true)];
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
