/** Which failures stand, given the runs and what has become of the files since. */
import {isProse} from '../checks/servers/code-kinds.js';
import type {Recorder} from '../history/recorder/create-recorder.js';
import {ABSENT, type State} from '../history/state.js';
import {type Edit, editById, editsAfter, pathsOf} from '../model/edits.js';
import {type FailedRun, mendedFailures, standingFailures} from '../model/test-failures.js';
import type {TestRun} from '../model/test-runs.js';
import type {FileTransition} from '../model/undo.js';
import type {Remote} from '../system/remote.js';
import {streamsOf} from './test-runs/output-streams.js';
import {readOutput} from './test-runs/read-output.js';

/** They are looked at after each edit, so they are few. */
const LATEST_FIXES = 5;
const MOST_EDITS_SINCE = 1000;

/** By a failed run's call: the edit after which the files were again as in that run. */
export type Relapses = ReadonlyMap<string, number>;

type Step = FileTransition & {id: number};

/** The mended failures that edits have followed. */
export function fixesAtRisk(runs: readonly TestRun[], latestId: number): FailedRun[] {
	return mendedFailures(runs)
		.slice(-LATEST_FIXES)
		.filter(
			({run, mendedBy}) => (mendedBy?.editId ?? latestId) < latestId && latestId - run.editId <= MOST_EDITS_SINCE,
		);
}

/** The latest moment at which the files were as after this edit. Prose does not count. */
function lastAsAfter(editId: number, steps: readonly Step[], edits: readonly Edit[]): number {
	const changed = new Map<string, State>();
	function change(path: string, before: State, after: State): void {
		if (!changed.has(path)) changed.set(path, before);
		if (changed.get(path) === after) changed.delete(path);
	}
	let [last, isBack] = [editId, false];
	for (const step of steps.filter(({id}) => id > editId)) {
		const {id, path, fromPath, before, after} = step;
		if (!pathsOf(step).every(isProse)) {
			if (fromPath !== undefined) change(fromPath, before, ABSENT);
			change(path, fromPath === undefined ? before : ABSENT, after);
			isBack = changed.size === 0;
		}
		const endsBurst = editById(edits, id + 1)?.burst !== editById(edits, id)?.burst;
		if (isBack && endsBurst) [last, isBack] = [id, false];
	}
	return last;
}

/** As after an undo of the fix, or after a pass with the work stashed and a `git stash pop`. */
export async function findRelapses(
	runs: readonly TestRun[],
	edits: readonly Edit[],
	recorder: Remote<Recorder>,
): Promise<Relapses> {
	const latestId = edits.at(-1)?.id ?? 0;
	const fixes = fixesAtRisk(runs, latestId);
	const ids = editsAfter(edits, Math.min(latestId, ...fixes.map(({run}) => run.editId))).map(({id}) => id);
	const steps = ids.length > 0 ? await recorder.transitionsOfEdits(ids) : [];
	const relapses = new Map<string, number>();
	for (const {run, mendedBy = run} of fixes) {
		const isOnRecord = editsAfter(edits, run.editId).length === latestId - run.editId;
		const backAt = lastAsAfter(run.editId, steps, edits);
		if (isOnRecord && backAt > lastAsAfter(mendedBy.editId, steps, edits)) relapses.set(run.toolUseId, backAt);
	}
	return relapses;
}

/** A run whose files have come back counts as if it had been made then, before any other run of them. */
export function runsInEffect(runs: readonly TestRun[], relapses: Relapses): readonly TestRun[] {
	let ordered = runs;
	for (const [toolUseId, editId] of relapses) {
		const isLater = (run: TestRun) => (relapses.get(run.toolUseId) ?? run.editId) >= editId;
		const rank = (run: TestRun) => (run.toolUseId === toolUseId ? 0 : isLater(run) ? 1 : -1);
		ordered = ordered.toSorted((a, b) => rank(a) - rank(b));
	}
	return ordered;
}

/** sidelight does not see the person's own runs, so they can set aside the failures up to some time. */
export const failingTests = (runs: readonly TestRun[], dismissedThrough: number): FailedRun[] =>
	standingFailures(runs).filter(({run}) => run.time > dismissedThrough);

export const failingNamesIn = (output: string): string[] =>
	readOutput(streamsOf(output), [], file => file).failures.map(({name}) => name);
