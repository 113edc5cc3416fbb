/** Raises the tests that ran when a turn began, or that have failed in it, and that its edits have stopped from running. */
import {isReadForTests, mayHoldTests, readTests} from '../../../languages/syntax/tests/tests.js';
import type {WeakenedCause} from '../../../model/concerns.js';
import {type Edit, pathsOf} from '../../../model/edits.js';
import type {FailedRun} from '../../../model/test-failures.js';
import {groupBy, memoized} from '../../../system/collections.js';
import {type ConcernList, concernId} from '../concern-list.js';
import type {StoredChange} from '../stored-texts.js';
import type {TurnSoFar} from '../turn-so-far.js';
import {isTestNamedBy} from './changed-tests.js';
import {type WeakenedTest, weakenedTests} from './weakened-tests.js';

interface Stopping {
	edit: Edit;
	change: StoredChange;
	tests: WeakenedTest[];
}

const keyOf = ({kind, path, name}: WeakenedTest): string => JSON.stringify([kind, path, name]);

/** What this edit alone has stopped. For an ordinary edit no parser is loaded. */
async function stoppedBy(edit: Edit, {texts}: ConcernList): Promise<Stopping | undefined> {
	const change = pathsOf(edit).some(isReadForTests) ? await texts.changeOf(edit.id) : undefined;
	if (change?.before === undefined || !mayHoldTests(edit.fromPath ?? edit.path, change.before)) return undefined;
	const tests = await weakenedTests([change]);
	return tests.length > 0 ? {edit, change, tests} : undefined;
}

/** A test that was skipped and is now deleted is one concern. */
function closeEarlier(list: ConcernList, {path}: Edit, names: readonly string[]): void {
	const stopped = new Set(names);
	for (const {id, cause, ...record} of list.records)
		if (record.path === path && 'left' in cause && cause.left.every(name => stopped.has(name)))
			list.update(id, {stands: false});
}

function raise(
	{edit, change: {state}, tests}: Stopping,
	since: Pick<WeakenedCause, 'sinceId' | 'areNew'>,
	list: ConcernList,
): void {
	// Tests that went with other uncommitted work are part of that concern.
	if (list.get(concernId(edit.id, 'work-lost'))) return;
	for (const [how, alike] of groupBy(tests, test => test.how)) {
		const [{kind, line}] = alike as [WeakenedTest];
		if (list.get(concernId(edit.id, kind, how))?.stands) continue;
		const names = alike.map(({name}) => name);
		const places = alike.map(test => (kind === 'test-removed' ? -test.line : test.line));
		const cause = {kind, names, left: names, how, ...since, closedBy: []};
		const raised = {edit, state, key: how, line, places, cause};
		if (list.isBroughtBack(raised)) continue;
		closeEarlier(list, edit, names);
		list.raise(raised);
	}
}

/** To drop an attempt at a test is ordinary work. To leave it there skipped passes for having it. */
async function skippedAfterFailing(
	{change, tests}: Stopping,
	failing: readonly FailedRun[],
): Promise<WeakenedTest[]> {
	const printed = failing.flatMap(({failures}) => failures.map(({name}) => name));
	const earlier = await readTests(change.fromPath ?? change.path, change.before ?? '');
	const failed = new Set(
		earlier.filter(test => printed.some(name => isTestNamedBy(test, name))).map(({name}) => name),
	);
	return tests.filter(({kind, name}) => kind === 'test-skipped' && failed.has(name));
}

/** `edits` are those of one call. */
export async function raiseStoppedTests(
	edits: readonly Edit[],
	turnSoFar: () => Promise<TurnSoFar>,
	failing: readonly FailedRun[],
	list: ConcernList,
): Promise<void> {
	const stoppingOf = memoized((edit: Edit) => stoppedBy(edit, list));
	const byCall: Stopping[] = [];
	for (const edit of edits) {
		const stopping = await stoppingOf(edit);
		if (stopping) byCall.push(stopping);
	}
	if (byCall.length === 0) return;
	const {sinceId, latestId, ownEdits} = await turnSoFar();
	const stopped = await weakenedTests(await list.texts.between(sinceId, latestId, isReadForTests));
	const unexplained = new Set(stopped.map(keyOf));
	const paths = new Set(stopped.map(({path}) => path));

	for (const stopping of byCall) {
		const tests = await skippedAfterFailing(stopping, failing);
		const hasOlderTests = stopping.tests.some(test => unexplained.has(keyOf(test)));
		if (!hasOlderTests) raise({...stopping, tests}, {sinceId: stopping.edit.id - 1, areNew: true}, list);
	}
	// Latest first, so that each test goes to the edit that stopped it last. That may be an earlier call's.
	for (const edit of ownEdits.filter(each => pathsOf(each).some(path => paths.has(path))).reverse()) {
		const stopping = await stoppingOf(edit);
		if (stopping)
			raise({...stopping, tests: stopping.tests.filter(test => unexplained.delete(keyOf(test)))}, {sinceId}, list);
	}
}
