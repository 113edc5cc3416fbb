import {once} from 'node:events';
import {expect, test} from 'vitest';
import {sidelight, startWatch} from '../support/command.js';
import {stillRunning} from '../support/processes.js';
import {testProject} from '../support/project.js';
import {BROKEN_CALL, BROKEN_PRICE, mistyped, SHOP} from '../support/shop.js';

test('prints ready, the baseline, then each edit before its drain and its settled moment', async () => {
	const project = testProject(SHOP);
	const watch = await startWatch(project);
	project.write('src/price.ts', BROKEN_PRICE);
	await watch.event('settled', ({editId}) => editId === 1);
	expect(watch.events).toMatchObject([
		{event: 'ready', files: 3},
		{event: 'settled', editId: null, errors: 0, warnings: 0, complete: true},
		{event: 'edit', edit: {id: 1, path: 'src/price.ts', kind: 'modify', undone: false, author: {kind: 'other'}}},
		{event: 'diagnostics', files: [{path: 'src/cart.ts'}], text: `cart.ts:\n  ${BROKEN_CALL}`, more: 0},
		{event: 'settled', editId: 1, errors: 1, warnings: 0, complete: true},
	]);
	expect(await watch.stop('SIGINT')).toBe(0);
});

test('what the caps cut is counted, and comes in the next drain', async () => {
	const project = testProject(SHOP);
	const watch = await startWatch(project);
	project.write('src/many.ts', Array.from({length: 13}, (_, n) => mistyped(`v${n}`)).join(''));
	await watch.event('diagnostics', ({more}) => more === 0);
	const drains = watch.events.filter(({event}) => event === 'diagnostics');
	expect(drains.map(({files, more}) => [files[0].diagnostics.length, more])).toEqual([
		[10, 3],
		[3, 0],
	]);
});

test('a second watch attaches, prints how things stand, and goes on when the first is killed', async () => {
	const project = testProject(SHOP);
	const first = await startWatch(project);
	const pid = first.instancePid();
	const second = await startWatch(project);
	expect(second.events).toMatchObject([
		{event: 'ready', files: 3},
		{event: 'settled', errors: 0},
	]);
	await first.stop('SIGKILL');
	project.write('src/price.ts', BROKEN_PRICE);
	await second.event('settled', ({errors}) => errors === 1);
	expect(second.instancePid()).toBe(pid);
	expect(await second.stop('SIGTERM')).toBe(0);
	expect(stillRunning([pid])).toEqual([]);
});

test('what was broken while nothing ran is recorded, and is new', async () => {
	const project = testProject(SHOP);
	await (await startWatch(project)).stop('SIGTERM');
	project.write('src/price.ts', BROKEN_PRICE);
	const watch = await startWatch(project);
	expect(await watch.event('edit')).toMatchObject({edit: {path: 'src/price.ts', offline: true}});
	expect(await watch.event('settled')).toMatchObject({errors: 1});
});

test('it ends on SIGTERM while nobody reads its output', async () => {
	const project = testProject({'notes.txt': ''});
	const watch = await startWatch(project, {ready: 'ready'});
	watch.stopReading();
	// More than a pipe holds.
	for (let n = 0; n < 1500; n++) project.write(`${'long name '.repeat(20)}${n}.txt`, '');
	await sidelight(project, ['log']);
	watch.child.kill('SIGTERM');
	const [code] = await once(watch.child, 'exit');
	watch.child.stdout.resume();
	expect(code).toBe(0);
});
