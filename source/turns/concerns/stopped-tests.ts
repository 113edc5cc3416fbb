/** Raises the tests that ran when a turn began, and that its edits have skipped or removed. */
import {isReadForTests, mayHoldTests} from '../../languages/syntax/tests.js';
import {type Edit, pathsOf} from '../../model/edits.js';
import {groupBy} from '../../system/collections.js';
import {type ConcernList, concernId} from './concern-list.js';
import type {TurnSoFar} from './turn-so-far.js';
import {weakenedTests} from './weakened-tests.js';

/** Those that this edit alone has stopped. For an ordinary edit no parser is loaded. */
async function stoppedBy(edit: Edit, {texts}: ConcernList) {
	const change = pathsOf(edit).some(isReadForTests) ? await texts.changeOf(edit.id) : undefined;
	if (change?.before === undefined || !mayHoldTests(edit.fromPath ?? edit.path, change.before)) return [];
	return (await weakenedTests([change])).map(test => ({...test, edit, state: change.state}));
}

/** `edits` are those of one call. */
export async function raiseStoppedTests(
	edits: readonly Edit[],
	turnSoFar: () => Promise<TurnSoFar>,
	list: ConcernList,
): Promise<void> {
	const byCall = (await Promise.all(edits.map(edit => stoppedBy(edit, list)))).flat();
	if (byCall.length === 0) return;
	const {sinceId, latestId, ownEdits} = await turnSoFar();
	const stopped = await weakenedTests(await list.texts.between(sinceId, latestId, isReadForTests));
	const unexplained = new Set(stopped.map(({kind, path, name}) => JSON.stringify([kind, path, name])));
	const paths = new Set(stopped.map(({path}) => path));

	// Latest first, so that each test goes to the edit that stopped it last. That may be an earlier call's.
	for (const edit of ownEdits.filter(each => pathsOf(each).some(path => paths.has(path))).reverse()) {
		const own = (await stoppedBy(edit, list)).filter(({kind, path, name}) =>
			unexplained.delete(JSON.stringify([kind, path, name])),
		);
		// Tests that went with other uncommitted work are part of that concern.
		if (list.get(concernId(edit.id, 'work-lost'))) continue;
		for (const [how, tests] of groupBy(own, test => test.how)) {
			const [{kind, line, state}] = tests as [(typeof tests)[number]];
			if (list.get(concernId(edit.id, kind, how))?.stands) continue;
			const names = tests.map(({name}) => name);
			const places = tests.map(test => (kind === 'test-removed' ? -test.line : test.line));
			closeEarlier(list, edit, names);
			list.raise({
				edit,
				state,
				key: how,
				line,
				places,
				cause: {kind, names, left: names, how, sinceId, closedBy: []},
			});
		}
	}
}

/** A test that was skipped and is now deleted is one concern. */
function closeEarlier(list: ConcernList, {path}: Edit, names: readonly string[]): void {
	const stopped = new Set(names);
	for (const {id, cause, ...record} of list.records)
		if (record.path === path && 'left' in cause && cause.left.every(name => stopped.has(name)))
			list.update(id, {stands: false});
}
