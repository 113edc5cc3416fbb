import {join} from 'node:path';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {Store} from '../../../source/history/store/store.js';
import {EDITS_PER_WINDOW} from '../../../source/model/edits.js';
import {editsInScope} from '../../../source/model/scope.js';
import {testProject} from '../../support/project.js';

const sessionId = fc.constantFrom('a', 'b', '10', '9');
const agentId = fc.constantFrom('x', 'y');
const toolUseId = fc.constantFrom('call-1', 'call-2');
const time = fc.nat(20);
const agent = fc.record({kind: fc.constant('agent'), sessionId, agentId: fc.option(agentId), toolUseId});
const note = fc.record({
	author: fc.oneof(agent, fc.constant({kind: 'other'})),
	changedAt: time,
	agentStartedAt: fc.option(time, {nil: undefined}),
});
const scope = fc.oneof(
	fc.record({kind: fc.constant('step'), toolUseId}),
	fc.record({kind: fc.constant('agent'), agentId}),
	fc.record({kind: fc.constant('session'), sessionId}),
	fc.record({kind: fc.constant('turn'), sessionId, from: time, to: time}),
);

/** Longer than two windows, and with a hole. */
function longLog() {
	const project = testProject();
	const store = new Store(join(project.base, 'history.db'));
	project.beforeRemoval(() => store.close());
	store.transaction(() => {
		for (const [at, {changedAt, ...rest}] of fc.sample(note, 2 * EDITS_PER_WINDOW + 2).entries()) {
			const step = {path: `${at % 3}.txt`, before: `100644:1:${at - 3}`, after: `100644:1:${at}`};
			const {id} = store.log.append({...step, kind: 'modify', offline: false, lines: null, changedAt});
			store.log.annotate({id, ...rest});
		}
		store.log.remove([EDITS_PER_WINDOW]);
	});
	return {store, log: store.log, all: store.log.between(0)};
}

test("the store picks an agent's work as a filter over the whole log does", () => {
	const {log, all} = longLog();
	fc.assert(fc.property(scope, each => void expect(log.inScope(each)).toEqual(editsInScope(all, each))));

	const latest = new Map(all.map(({author, time}) => [author.sessionId, time]));
	latest.delete(undefined);
	expect(new Map(log.sessions().map(({sessionId, time}) => [sessionId, time]))).toEqual(latest);
	expect(log.subagentIds().sort()).toEqual(['x', 'y']);
});

test('a log that is read by window is whole', () => {
	const {log, all} = longLog();
	expect([...log.eachAfter(0)]).toEqual(all);
	expect(all).toMatchObject(log.briefs.from(0));
	expect(log.size).toEqual({edits: all.length, latestId: all.length + 1});
});

test('the stretch that is held for reviews follows every change to the log, and none that is rolled back', () => {
	const {store, log} = longLog();
	const id = fc.integer({min: 2 * EDITS_PER_WINDOW - 5, max: 2 * EDITS_PER_WINDOW + 15});
	const changes = {
		append: () =>
			log.append({
				path: 'a',
				before: 'absent',
				after: 'unknown',
				kind: 'create',
				offline: false,
				lines: null,
				changedAt: 1,
			}),
		remove: at => log.remove([at]),
		undo: at => log.mark({undone: [at], broughtBack: [at + 1]}),
		redo: at => log.markRedone(at),
		shorten: at => log.shorten({id: at, after: `100644:2:${at}`, lines: {added: at, removed: 0}}),
		hold: at => log.briefs.holdFrom(at),
	};
	const step = fc.tuple(fc.constantFrom(...Object.values(changes)), id, fc.boolean(), id);
	for (const [change, at, isRolledBack, firstId] of fc.sample(step, 500)) {
		store.sql.exec('BEGIN');
		change(at);
		expect(log.between(firstId)).toMatchObject(log.briefs.from(firstId));
		store.sql.exec(isRolledBack ? 'ROLLBACK' : 'COMMIT');
		expect(log.between(firstId)).toMatchObject(log.briefs.from(firstId));
	}
});
