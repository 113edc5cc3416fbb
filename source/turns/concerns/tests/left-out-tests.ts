/** Raises the failing tests that no longer run, after a change to their runner's config and to no test. */
import {sampleOf, workLines} from '../../../history/lost-work/work-lines.js';
import {hashOf} from '../../../history/state.js';
import {mayHoldTests} from '../../../languages/syntax/tests/tests.js';
import type {FailedRun} from '../../../model/test-failures.js';
import {isTestPath} from '../../../model/test-paths.js';
import {commandKey, type TestRun} from '../../../model/test-runs.js';
import type {FileTransition} from '../../../model/undo.js';
import {nameOf} from '../../../system/paths.js';
import {streamsOf} from '../../test-runs/output-streams.js';
import {readOutput} from '../../test-runs/read-output.js';
import {type ConcernList, concernId} from '../concern-list.js';
import type {TurnSoFar} from '../turn-so-far.js';

/** Configs and scripts, of whatever tool: none of them is the code under test. */
const SETTINGS =
	/\.config\.\w+$|^\.\w+rc\b|\.(toml|ini|cfg)$|^(package\.json|conftest\.py|(GNU)?[Mm]akefile|[Jj]ustfile)$/;

const isOfSettings = ({path}: FileTransition): boolean => SETTINGS.test(nameOf(path));

const amountRun = ({passed, failed}: TestRun): number => (passed ?? Number.NaN) + (failed ?? 0);

/** Whether the later run has fewer tests, or no runner speaks in it at all. */
function hasLeftOut(failed: TestRun, later: TestRun): boolean {
	if (later.passed === null) return readOutput(streamsOf(later.output), [], file => file).runners.length === 0;
	return amountRun(later) < amountRun(failed) && (later.passed ?? 0) <= (failed.passed ?? 0);
}

export async function raiseLeftOutTests({run, mendedBy, failures}: FailedRun, turn: TurnSoFar, list: ConcernList) {
	if (!mendedBy || failures.length === 0 || commandKey(run) !== commandKey(mendedBy)) return;
	if (!hasLeftOut(run, mendedBy)) return;
	const transitions = await list.recorder.transitionsBetween(run.editId, mendedBy.editId);
	const settings = transitions.filter(isOfSettings);
	if (settings.length === 0) return;
	// A change to the tests themselves would explain it too, and is judged by itself.
	for (const transition of transitions.filter(each => !isOfSettings(each))) {
		const path = transition.fromPath ?? transition.path;
		if (isTestPath(path) || mayHoldTests(path, (await list.texts.of(transition.before)) ?? '')) return;
	}

	for (const transition of settings) {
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
