/** Tells a problem that was hidden from one that was fixed. */

import {ABSENT} from '../../history/state.js';
import type {Timeline} from '../../history/timeline.js';
import type {HiddenProblems} from '../../model/concerns.js';
import {isError} from '../../model/counts.js';
import {type Edit, pathsOf} from '../../model/edits.js';
import type {ProblemChange} from '../../model/problems.js';
import {memoized} from '../../system/collections.js';
import {type ConcernList, concernId, type Raised} from './concern-list.js';
import {isCheckerConfig, loosenedSettings, looseningOf} from './loosening.js';
import {suppressionHiding} from './silencing.js';

function withOneMore(hidden: HiddenProblems | undefined, problem: ProblemChange): HiddenProblems {
	const {path, diagnostic} = problem;
	const known = hidden ?? {errors: 0, warnings: 0, path, code: diagnostic.code?.toString()};
	return isError(problem) ? {...known, errors: known.errors + 1} : {...known, warnings: known.warnings + 1};
}

/** Raises a concern for each that was hidden. Gives those that were fixed. */
export async function weighGoneProblems(
	problems: readonly ProblemChange[],
	timeline: Timeline,
	list: ConcernList,
): Promise<ProblemChange[]> {
	const changeOf = memoized((edit: Edit) => list.texts.changeOf(edit.id));
	const looseningBy = memoized(async (edit: Edit) => {
		const change = await changeOf(edit);
		const found = change && looseningOf(change);
		return found && {...found, state: change.state, names: loosenedSettings(change), json: JSON.stringify(found)};
	});
	const stateOf = memoized(async (path: string) => (await list.recorder.presentStates([path]))[0]);
	// What comes with another branch or with other people's commits is not this work.
	const editsOf = (ids: readonly number[]) =>
		ids.map(id => timeline.get(id)).filter((edit): edit is Edit => !!edit && !edit.fromCheckout && !edit.broughtBy);

	async function silencing(problem: ProblemChange): Promise<Raised | undefined> {
		for (const edit of editsOf(problem.candidates)) {
			const change = await changeOf(edit);
			const found = change && (await suppressionHiding(problem, change));
			if (!found) continue;
			const {line, label} = found;
			const cause = {kind: 'silenced', label, hidden: withOneMore(undefined, problem)} as const;
			return {edit, state: change.state, key: line, line, places: [line], cause};
		}
		return undefined;
	}

	async function loosening(problem: ProblemChange): Promise<Raised | undefined> {
		for (const edit of editsOf(problem.suspects).filter(each => pathsOf(each).some(isCheckerConfig))) {
			const found = await looseningBy(edit);
			if (!found || (await stateOf(problem.path)) === ABSENT) continue;
			const hidden = withOneMore(undefined, problem);
			const cause = {kind: 'config-loosened', settings: found.names, loosening: found.json, hidden} as const;
			return {edit, path: found.path, state: found.state, line: null, places: [], cause};
		}
		return undefined;
	}

	const fixed: ProblemChange[] = [];
	for (const problem of problems) {
		const raised = (await silencing(problem)) ?? (await loosening(problem));
		const known = raised && list.get(concernId(raised.edit.id, raised.cause.kind, raised.key));
		if (!raised) fixed.push(problem);
		else if (!known || !('hidden' in known.cause)) list.raise(raised);
		else list.update(known.id, {cause: {...known.cause, hidden: withOneMore(known.cause.hidden, problem)}});
	}
	return fixed;
}
