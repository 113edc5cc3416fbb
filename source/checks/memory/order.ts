/** The order in which one instance's checkers start, and in which they are likely to be needed. */
import {groupBy} from '../../system/collections.js';
import type {ServerAdapter, ServerPlan} from '../servers/adapter.js';

export interface Ranked {
	adapter: Pick<ServerAdapter, 'name' | 'isLinter'>;
	plan: Pick<ServerPlan, 'files' | 'isSide'>;
	/** When an edit or a call last concerned it, in ms since the epoch, or 0. */
	usedAt: number;
}

const isCompiler = ({adapter}: Ranked) => !adapter.isLinter;

const byNeed = (a: Ranked, b: Ranked): number =>
	Number(isCompiler(b)) - Number(isCompiler(a)) ||
	b.usedAt - a.usedAt ||
	Number(!!a.plan.isSide) - Number(!!b.plan.isSide) ||
	b.plan.files.length - a.plan.files.length;

/** Of each tool, the process that the next edit will most likely need. */
export const likeliestOf = <Checker extends Ranked>(checkers: readonly Checker[]): Checker[] =>
	[...groupBy(checkers.toSorted(byNeed), ({adapter}) => adapter.name).values()].flatMap(all => all.slice(0, 1));

/** Those of the waiting that need not wait for the ones that are starting. A compiler keeps two cores busy. */
export function nextToStart<Checker extends Ranked>(
	waiting: readonly Checker[],
	starting: readonly Checker[],
	cores: number,
): Checker[] {
	const ahead = [...starting];
	for (const checker of waiting.toSorted(byNeed)) {
		const compilers = ahead.filter(isCompiler).length;
		const hasCore = checker.usedAt > 0 || (isCompiler(checker) ? compilers : ahead.length) < cores;
		if (hasCore && (isCompiler(checker) || compilers * 2 < cores)) ahead.push(checker);
	}
	return ahead.slice(starting.length);
}
