/** Merges what a notebook or a cell holds beside source. Invariant: a later change stays, or is a conflict. */
import {isSameJson, type JsonText, jsonOfMembers, type Members, membersOf} from './json-text.js';

/** What is written by running a cell, and not by its author. The latest run's stays. */
const OF_A_RUN = new Set(
	`outputs execution_count execution ExecuteTime executionInfo outputId colab collapsed scrolled trusted papermill
	language_info widgets`.split(/\s+/),
);
/** Merged by cell, or part of the form in which the file is saved now. */
const LEFT_AS_IS = ['cells', 'source', 'cell_type', 'id', 'nbformat_minor'];
/** One says which run the other comes from, so they go together. */
const RESULT = ['outputs', 'execution_count'];

const CLASH = 'clash';
type Versions<Value> = readonly [base: Value, present: Value, target: Value];

function mergeValue(name: string, values: Versions<JsonText | undefined>): JsonText | undefined | typeof CLASH {
	const [base, present, target] = values;
	if (isSameJson(base, target) || isSameJson(present, target)) return present;
	if (isSameJson(base, present)) return target;
	if (OF_A_RUN.has(name)) return present;
	const [inBase, inPresent, inTarget] = values.map(membersOf);
	const merged = inBase && inPresent && inTarget && mergeEach([inBase, inPresent, inTarget], []);
	return merged ? jsonOfMembers(merged) : CLASH;
}

function mergeEach([base, present, target]: Versions<Members>, leftAsIs: readonly string[]): Members | undefined {
	const names = [...new Set([...present.keys(), ...target.keys()])];
	// Jupyter saves names in order.
	const isSorted = [...present.keys()].every((name, at) => at === 0 || (names[at - 1] as string) < name);
	const merged = new Map<string, JsonText>();
	for (const name of isSorted ? names.sort() : names) {
		const own = present.get(name);
		const value = leftAsIs.includes(name) ? own : mergeValue(name, [base.get(name), own, target.get(name)]);
		if (value === CLASH) return undefined;
		if (value) merged.set(name, value);
	}
	const isAsItWas =
		merged.size === present.size && [...merged].every(([name, value]) => present.get(name) === value);
	return isAsItWas ? present : merged;
}

/** Gives `present` itself if nothing changes in it, and undefined for a conflict. */
export function mergeMembers(base: Members, present: Members, target: Members): Members | undefined {
	const hasRunSince = RESULT.some(name => !isSameJson(base.get(name), present.get(name)));
	return mergeEach([base, present, target], hasRunSince ? [...LEFT_AS_IS, ...RESULT] : LEFT_AS_IS);
}

/** Whether they differ by more than runs and saves make them. */
export function differBeyondRuns(a: Members, b: Members): boolean {
	const differ = (one: Members | undefined, other: Members | undefined, ignored: readonly string[]) =>
		[...(one?.keys() ?? []), ...(other?.keys() ?? [])].some(
			name => !OF_A_RUN.has(name) && !ignored.includes(name) && !isSameJson(one?.get(name), other?.get(name)),
		);
	const metadataOf = (members: Members) => membersOf(members.get('metadata'));
	return differ(a, b, [...LEFT_AS_IS, 'metadata']) || differ(metadataOf(a), metadataOf(b), []);
}
