/**
 * Decides which checkers of all instances may start, and which must sleep. Each instance works it out from the same
 * files, and does its own part.
 * Invariant: the budget only delays a check. It never prevents one.
 */
import {awakeCheckers, type CheckerUsage, megabytesOf, type Usage} from './usage.js';

/** Short of the time for which an agent waits at its stop, since room may never come from an instance that has stalled. */
const PATIENCE_MS = 20_000;
/** An edit reaches one checker after another. */
const SAME_EDIT_MS = 1000;

export interface Allotment {
	starting: CheckerUsage[];
	sleeping: CheckerUsage[];
}

export function allot(usages: readonly Usage[], budget: number, now: number): Allotment {
	const inOrder = usages.toSorted((a, b) => a.pid - b.pid);
	const byInstance = inOrder.map(({checkers}) => checkers);
	const running = awakeCheckers(inOrder);
	const queue = byInstance
		.flat()
		.filter(({state}) => state === 'waiting')
		.sort((a, b) => Math.sign(b.usedAt) - Math.sign(a.usedAt) || a.since - b.since);
	let used = megabytesOf(usages);

	/** The checkers that one edit needs would otherwise put each other to sleep at every edit. */
	function canYieldTo(other: CheckerUsage | undefined): CheckerUsage[] {
		const own = byInstance.find(checkers => other && checkers.includes(other)) ?? [];
		const usedFrom = other?.usedAt ? other.usedAt - SAME_EDIT_MS : Number.POSITIVE_INFINITY;
		const isNeededToo = (each: CheckerUsage) => own.includes(each) && each.usedAt >= usedFrom;
		return running.filter(each => !isNeededToo(each));
	}

	const starting: CheckerUsage[] = [];
	let next: CheckerUsage | undefined;
	for (const waiter of queue) {
		const isInTurn = !next && (used + waiter.megabytes <= budget || canYieldTo(waiter).length === 0);
		if (isInTurn || now - waiter.since > PATIENCE_MS) {
			starting.push(waiter);
			running.push(waiter);
			used += waiter.megabytes;
		} else {
			next ??= waiter;
		}
	}

	const byUse = running.toSorted((a, b) => a.usedAt - b.usedAt || a.since - b.since);
	const spare = new Set(canYieldTo(next ?? byUse.at(-1)));
	const sleeping: CheckerUsage[] = [];
	for (const checker of byUse.filter(each => each.state === 'idle' && spare.has(each))) {
		if (used + (next?.megabytes ?? 0) <= budget) break;
		sleeping.push(checker);
		used -= checker.megabytes;
	}
	return {starting, sleeping};
}
