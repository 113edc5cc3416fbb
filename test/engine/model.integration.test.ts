import {renameSync} from 'node:fs';
import {expect, test, vi} from 'vitest';
import {editBehind, editById} from '../../source/model/edits.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {BROKEN_PRICE, mistyped, SHOP} from '../support/shop.js';
import {runEngine} from './running-engine.js';

function deepFreeze(value) {
	if (typeof value === 'object' && value !== null && !Object.isFrozen(value))
		for (const each of Object.values(Object.freeze(value))) deepFreeze(each);
	return value;
}

async function carryOut({plan, apply}, request) {
	const planned = await plan(request, {});
	return apply(planned.plan, {});
}

test('every model survives JSON, and none is changed afterwards', async () => {
	const project = testProject({...SHOP, 'src/old.ts': mistyped('old')});
	const {getModel, subscribe, actions, check, write} = await runEngine(project, {editsPerFile: 3});
	const seen = new Map();
	const look = () => seen.has(getModel()) || seen.set(deepFreeze(getModel()), JSON.stringify(getModel()));
	subscribe(look);

	const agent = hookedAgent(project);
	await agent.write('src/price.ts', BROKEN_PRICE);
	await agent.bash('mv src/old.ts src/older.ts');
	await carryOut(actions, {kind: 'file', path: 'src/price.ts'});
	await carryOut(actions, {kind: 'redo'});
	await actions.takeAsBaseline();
	for (const note of 'abcde') await write('notes.txt', note);
	await actions.restoreBaseline();
	expect(getModel().feed.some(({told}) => told)).toBe(true);
	await actions.forget('notes.txt');
	await check();
	look();

	expect(getModel()).toMatchObject({errors: [], counts: {errors: 1, older: 1}});
	expect(getModel().feed).toEqual([]);
	expect(seen.size).toBeGreaterThan(10);
	for (const [model, json] of seen) expect(JSON.parse(json)).toEqual(model);
});

test('whatever has not changed stays the same object', async () => {
	const project = testProject({...SHOP, 'a.txt': 'a', 'b.txt': 'b'});
	const {getModel, subscribe, actions, check, write} = await runEngine(project);
	await write('src/price.ts', BROKEN_PRICE);
	await write('a.txt', 'A');
	await check();
	const before = getModel();
	await check();
	await actions.retryServers();
	await check();
	for (const name of ['edits', 'editedFiles', 'problemFiles', 'counts', 'servers', 'unchecked', 'errors'])
		expect(getModel()[name], name).toBe(before[name]);
	expect(getModel()).toBe(getModel());

	const [stays, leaves] = [vi.fn(), vi.fn()];
	subscribe(stays);
	subscribe(leaves)();
	await write('b.txt', 'B');
	const after = getModel();
	expect(after.editedFiles.map(({path}) => path)).toEqual(['b.txt', 'a.txt', 'src/price.ts']);
	expect(after.editedFiles[1]).toBe(before.editedFiles[0]);
	expect(after.edits[0]).toBe(before.edits[0]);
	expect(after.counts).toBe(before.counts);
	await expect.poll(() => stays.mock.calls.length).toBeGreaterThan(0);
	expect(leaves).not.toHaveBeenCalled();
});

test("a file's stack follows undo, redo and a rename as soon as the action resolves", async () => {
	const project = testProject({'a.txt': 'one\n'});
	const {getModel, actions, write} = await runEngine(project);
	const stacks = () =>
		getModel().editedFiles.map(({path, latest, stack}) => [path, latest.id, stack.map(({id}) => id)]);
	await write('a.txt', 'two\n');
	await write('a.txt', 'three\n');
	await carryOut(actions, {kind: 'file', path: 'a.txt'});
	expect(stacks()).toEqual([['a.txt', 3, [1]]]);
	await carryOut(actions, {kind: 'redo'});
	expect(stacks()).toEqual([['a.txt', 4, [2, 1]]]);

	const {edits} = getModel();
	expect([0, 1, 4, 5, null].map(id => editById(edits, id)?.id)).toEqual([undefined, 1, 4, undefined, undefined]);
	expect([1, 4, null].map(id => editBehind(edits, id)?.id)).toEqual([1, 2, undefined]);

	renameSync(project.path('a.txt'), project.path('b.txt'));
	await actions.edits();
	expect(stacks()).toEqual([['b.txt', 5, [5]]]);
	await actions.forget();
	expect(getModel()).toMatchObject({edits: [], editedFiles: [], greenEditId: undefined});
});

test('a name in disabledServers that turns nothing off is an event, and no error of the history', async () => {
	const {getModel, events} = await runEngine(testProject(), {disabledServers: ['pyrite']});
	expect(events.find(({kind}) => kind === 'error').error.cause).toContain('"pyrite"');
	expect(getModel().errors).toEqual([]);
});
