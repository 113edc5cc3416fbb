import {expect, test} from 'vitest';
import {sidelight} from '../support/command.js';
import {testProject} from '../support/project.js';
import {BROKEN_PRICE, mistyped, PRICE, SHOP} from '../support/shop.js';
import {runEngine} from './running-engine.js';

async function brokenShop() {
	const project = testProject({...SHOP, 'src/old.ts': mistyped('old')});
	const engine = await runEngine(project);
	const green = await engine.write('notes.txt', 'fine');
	const breaking = await engine.write('src/price.ts', BROKEN_PRICE);
	const newProblems = async () =>
		(await engine.check()).problems.map(({path, diagnostic, editId}) => [
			path,
			diagnostic.range.start.line,
			editId,
		]);
	/** A moment counts as green only once the disk has been looked at again. */
	const greenEditId = () => engine.check().then(() => engine.getModel().greenEditId);
	return {...engine, project, green, breaking, newProblems, greenEditId};
}

test('restoring brings back the new problems, moved as they are, and the way back to green', async () => {
	const {project, actions, getModel, write, green, breaking, newProblems, greenEditId} = await brokenShop();
	expect(getModel().canRestoreBaseline).toBe(false);
	await actions.takeAsBaseline();
	expect(getModel()).toMatchObject({counts: {errors: 0}, baselineEditId: breaking, canRestoreBaseline: true});
	const moving = await write('src/cart.ts', `// A note.\n${SHOP['src/cart.ts']}`);
	expect(await greenEditId()).toBe(moving);
	const second = await write('src/more.ts', mistyped('more'));
	await actions.takeAsBaseline();
	expect(await newProblems()).toEqual([]);

	await actions.restoreBaseline();
	expect(getModel()).toMatchObject({
		counts: {errors: 2, older: 1},
		baselineEditId: 0,
		canRestoreBaseline: false,
		greenEditId: green,
	});
	expect(await newProblems()).toEqual([
		['src/cart.ts', 3, breaking],
		['src/more.ts', 0, second],
	]);
	expect(getModel().edits.map(({introduced}) => introduced)).toEqual([0, 1, 0, 1]);
	expect(await sidelight(project, ['rewind', '--green'])).toMatchObject({code: 0});
	expect([project.read('src/price.ts'), project.read('notes.txt')]).toEqual([PRICE, 'fine']);
});

test('restoring at once, before the new moment has counted as green, leaves the old one', async () => {
	const {actions, green, greenEditId} = await brokenShop();
	await actions.takeAsBaseline();
	await actions.restoreBaseline();
	expect(await greenEditId()).toBe(green);
});

test('a later moment that was clean by the restored baseline stays green, also after a restart', async () => {
	const {project, actions, write, greenEditId, stop} = await brokenShop();
	await actions.takeAsBaseline();
	const mending = await write('src/price.ts', PRICE);
	await greenEditId();
	const again = await write('src/price.ts', BROKEN_PRICE);
	expect(await greenEditId()).toBe(again);
	await actions.restoreBaseline();
	expect(await greenEditId()).toBe(mending);
	await stop();
	expect((await runEngine(project)).getModel().greenEditId).toBe(mending);
});
