/** Tells a problem that was hidden from one that was fixed. */

import {identityOf} from '../../../checks/diagnostics/registry.js';
import {ABSENT} from '../../../history/state.js';
import type {Timeline} from '../../../history/timeline.js';
import type {HiddenProblems} from '../../../model/concerns.js';
import {isError} from '../../../model/counts.js';
import {textLinesOf} from '../../../model/diagnostics.js';
import {type Edit, pathsOf} from '../../../model/edits.js';
import type {ProblemChange} from '../../../model/problems.js';
import {addNew, memoized} from '../../../system/collections.js';
import {type ConcernList, concernId, type Raised} from '../concern-list.js';
import {isCheckerConfig, loosenedSettings, looseningOf} from './loosening.js';
import {suppressionHiding} from './silencing.js';

const withOneMore = (hidden: HiddenProblems, problem: ProblemChange): HiddenProblems =>
	isError(problem) ? {...hidden, errors: hidden.errors + 1} : {...hidden, warnings: hidden.warnings + 1};

function firstHidden(problem: ProblemChange, by: Edit): HiddenProblems {
	const path = problem.path === by.path ? undefined : problem.path;
	return withOneMore({errors: 0, warnings: 0, path, code: problem.diagnostic.code?.toString()}, problem);
}

/** Raises a concern for each that was hidden. Gives those that were fixed. `counted` remembers the hidden ones. */
export async function weighGoneProblems(
	problems: readonly ProblemChange[],
	timeline: Timeline,
	list: ConcernList,
	counted: Set<string>,
): Promise<ProblemChange[]> {
	const changeOf = memoized((edit: Edit) => list.texts.changeOf(edit.id));
	const looseningBy = memoized(async (edit: Edit) => {
		const change = await changeOf(edit);
		const found = change && looseningOf(change);
		return found && {...found, state: change.state, names: loosenedSettings(found), json: JSON.stringify(found)};
	});
	const linesOf = memoized(textLinesOf);
	const linesNow = memoized(async (path: string) => {
		const [state = ABSENT] = await list.recorder.presentStates([path]);
		const text = await list.texts.of(state);
		return text === undefined ? undefined : new Set(textLinesOf(text).map(line => line.trim()));
	});
	// What comes with another branch or with other people's commits is not this work.
	const editsOf = (ids: readonly number[]) =>
		ids.map(id => timeline.get(id)).filter((edit): edit is Edit => !!edit && !edit.fromCheckout && !edit.broughtBy);

	async function silencing(problem: ProblemChange): Promise<Raised | undefined> {
		for (const edit of editsOf(problem.candidates)) {
			const change = await changeOf(edit);
			const found = change && (await suppressionHiding(problem, change));
			if (!found) continue;
			const {line, label, column} = found;
			const cause = {kind: 'silenced', label, column, hidden: firstHidden(problem, edit)} as const;
			return {edit, state: change.state, key: line, line, places: [line], cause};
		}
		return undefined;
	}

	/** Where code was changed along with a config, that is the likelier reason unless the problem's line is still there. */
	async function mayBeFixed({path, text, diagnostic}: ProblemChange, suspects: readonly Edit[], config: Edit) {
		if (suspects.every(edit => pathsOf(edit).some(isCheckerConfig))) return false;
		const line = linesOf(text)[diagnostic.range?.start.line ?? 0]?.trim() ?? '';
		return config.path.endsWith('ignore') || !(await linesNow(path))?.has(line);
	}

	async function loosening(problem: ProblemChange): Promise<Raised | undefined> {
		const suspects = editsOf(problem.suspects);
		for (const edit of suspects.filter(each => pathsOf(each).some(isCheckerConfig))) {
			const found = await looseningBy(edit);
			// An error in the config itself is mended there.
			if (!found || problem.path === edit.path || (await mayBeFixed(problem, suspects, edit))) continue;
			const hidden = firstHidden(problem, edit);
			const cause = {kind: 'config-loosened', settings: found.names, loosening: found.json, hidden} as const;
			return {edit, path: found.path, state: found.state, line: null, places: [], cause};
		}
		return undefined;
	}

	const fixed: ProblemChange[] = [];
	for (const problem of problems) {
		const raised = (await silencing(problem)) ?? (await loosening(problem));
		if (!raised) {
			fixed.push(problem);
			continue;
		}
		const id = concernId(raised.edit.id, raised.cause.kind, raised.key);
		const known = list.get(id)?.cause;
		// Two checkers of one file report the same problem.
		if (!addNew(counted, `${id} ${problem.path} ${identityOf(problem.diagnostic)}`) && known) continue;
		if (known && 'hidden' in known)
			list.update(id, {cause: {...known, hidden: withOneMore(known.hidden, problem)}});
		else if (!list.isBroughtBack(raised)) list.raise(raised);
	}
	return fixed;
}
