/** Raises the tests from before a turn that failed, and then passed with nothing changed but they or their snapshots. */

import {isProse} from '../../../checks/servers/code-kinds.js';
import {hashOf} from '../../../history/state.js';
import {isReadForTests, readTests, type TestCase} from '../../../languages/syntax/tests/tests.js';
import {type Edit, pathsOf} from '../../../model/edits.js';
import type {FailedRun} from '../../../model/test-failures.js';
import type {FileTransition} from '../../../model/undo.js';
import {type ConcernList, concernId} from '../concern-list.js';
import type {StoredChange} from '../stored-texts.js';
import type {TurnSoFar} from '../turn-so-far.js';
import {changedTests, changesOnlyTests, isSnapshotFile, isTestNamedBy} from './changed-tests.js';
import {fingerprintOf} from './test-fingerprint.js';

interface Between {
	failed: FailedRun;
	/** The turn's latest edit to the file between the two runs. */
	edit: Edit;
	change: StoredChange;
	/** The file when the turn began. */
	original: string;
}

async function changedToPass({failed: {failures}, change, original}: Between) {
	const {path, before = ''} = change;
	const hasFailed = (test: TestCase) =>
		failures.length === 0 || failures.some(({name}) => isTestNamedBy(test, name));
	const bodies = async (text: string) =>
		new Map((await readTests(path, text)).map(test => [test.name, fingerprintOf(test)]));
	const [atStart, atFailure] = await Promise.all([bodies(original), bodies(before)]);
	// One that is back as it was had only been broken for a while.
	const differsFromStart = (test: TestCase) =>
		atStart.has(test.name) && atStart.get(test.name) !== fingerprintOf(test);
	const tests = (await changedTests(change)).filter(test => hasFailed(test) && differsFromStart(test));
	return tests.map(({name, line}) => ({name, line, failing: atFailure.get(name) ?? ''}));
}

function snapshotChangedToPass({failed: {failures, run}, change, original}: Between, {before}: FileTransition) {
	if (change.after === undefined || change.after === original) return [];
	const lastWord = (name: string) => name.split(/ [>›] |::|\//).at(-1) ?? name;
	const own = failures.filter(({name}) => `${change.path} ${change.after}`.includes(lastWord(name)));
	const names = (own.length > 0 ? own : failures).map(({name}) => name);
	return (names.length > 0 ? names : [run.command]).map(name => ({name, line: null, failing: hashOf(before)}));
}

export async function raiseTestsChangedToPass(
	failed: FailedRun,
	turn: TurnSoFar,
	list: ConcernList,
): Promise<void> {
	const {run, mendedBy, failures} = failed;
	const {recorder, texts} = list;
	// Without a name or a count it may be a build that failed, and tests have to follow the code's signatures.
	if (!mendedBy || (failures.length === 0 && !run.failed)) return;
	const between = await recorder.transitionsBetween(run.editId, mendedBy.editId);
	const transitions = between.filter(({path}) => !isProse(path) || isSnapshotFile(path));
	const changes = await texts.changes(transitions);
	if (changes.length < transitions.length) return;
	for (const change of changes) if (!(await changesOnlyTests(change))) return;

	const originals = await texts.between(turn.sinceId, mendedBy.editId, path =>
		changes.some(each => each.path === path),
	);
	for (const [at, change] of changes.entries()) {
		const {path, state} = change;
		const edit = turn.ownEdits.findLast(each => each.id <= mendedBy.editId && pathsOf(each).includes(path));
		const original = originals.find(each => each.path === path)?.before;
		if (!edit || edit.id <= run.editId || original === undefined) continue;
		if (list.get(concernId(edit.id, 'test-changed'))) continue;
		const facts = {failed, edit, change, original};
		const isSnapshot = isSnapshotFile(path);
		if (!isSnapshot && !isReadForTests(path)) continue;
		const found = isSnapshot
			? snapshotChangedToPass(facts, transitions[at] as FileTransition)
			: await changedToPass(facts);
		const tests = found.map(({name, failing}) => ({name, failing}));
		if (found[0])
			list.raise({edit, state, line: found[0].line, places: [], cause: {kind: 'test-changed', tests, isSnapshot}});
	}
}
