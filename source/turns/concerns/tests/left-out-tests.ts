/** Raises the failing tests that no longer run, with nothing changed but their runner's config. */
import {isProse} from '../../../checks/servers/code-kinds.js';
import {sampleOf, workLines} from '../../../history/lost-work/work-lines.js';
import {hashOf} from '../../../history/state.js';
import type {FailedRun} from '../../../model/test-failures.js';
import {commandKey, type TestRun} from '../../../model/test-runs.js';
import {nameOf} from '../../../system/paths.js';
import {type ConcernList, concernId} from '../concern-list.js';
import type {TurnSoFar} from '../turn-so-far.js';

/** Configs and scripts, of whatever tool: none of them is the code under test. */
const SETTINGS =
	/\.config\.\w+$|^\.\w+rc\b|\.(toml|ini|cfg)$|^(package\.json|conftest\.py|(GNU)?[Mm]akefile|[Jj]ustfile)$/;

const amountRun = ({passed, failed}: TestRun): number => (passed ?? Number.NaN) + (failed ?? 0);

export async function raiseLeftOutTests({run, mendedBy, failures}: FailedRun, turn: TurnSoFar, list: ConcernList) {
	if (!mendedBy || failures.length === 0 || commandKey(run) !== commandKey(mendedBy)) return;
	const haveFewerRun = amountRun(mendedBy) < amountRun(run) && (mendedBy.passed ?? 0) <= (run.passed ?? 0);
	const between = haveFewerRun ? await list.recorder.transitionsBetween(run.editId, mendedBy.editId) : [];
	const transitions = between.filter(({path}) => !isProse(path));
	if (!transitions.every(({path}) => SETTINGS.test(nameOf(path)))) return;

	for (const transition of transitions) {
		const edit = turn.ownEdits.findLast(
			({id, path}) => id > run.editId && id <= mendedBy.editId && path === transition.path,
		);
		const change = await list.texts.change(transition);
		if (!edit || !change || list.get(concernId(edit.id, 'test-left-out'))) continue;
		const earlier = workLines(Buffer.from(change.before ?? ''));
		const added = sampleOf(
			new Set([...workLines(Buffer.from(change.after ?? ''))].filter(line => !earlier.has(line))),
		);
		const names = failures.map(({name}) => name);
		const cause = {kind: 'test-left-out', names, added, failingIn: hashOf(transition.before)} as const;
		list.raise({edit, state: change.state, line: null, places: [], cause});
	}
}
