import {expect, test} from 'vitest';
import {runEngine} from '../engine/running-engine.js';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {instancePid, liveInstances} from '../support/instances.js';
import {BROKEN_PRICE, mistyped, PRICE} from '../support/shop.js';
import {session} from '../support/transcript-lines.js';
import {filesIn, problems, shopRepository} from './shop-repository.js';

test.each(['SIGTERM', 'SIGKILL'])(
	'after %s, new problems keep their causes and old ones stay old',
	async signal => {
		const project = shopRepository();
		const agent = hookedAgent(project, {starts: true});
		await agent.write('src/price.ts', BROKEN_PRICE);
		await agent.edit('src/old.ts', 'export', `${mistyped('fresh')}export`);
		const before = await problems(project);
		expect(before).toEqual(['src/cart.ts new #1', 'src/old.ts new #2', 'src/old.ts old']);
		process.kill(instancePid(project), signal);
		await expect.poll(() => liveInstances(project)).toEqual([]);

		expect(filesIn((await agent.write('src/next.ts', mistyped('next'))).told)).toEqual(['next.ts']);
		expect(await problems(project)).toEqual([...before, 'src/next.ts new #3'].sort());
		await sidelight(project, ['rewind', '--green']);
		expect([project.read('src/price.ts'), await problems(project)]).toEqual([PRICE, ['src/old.ts old']]);
	},
);

test('what broke while nothing ran is new, with its author from the transcript, and what was mended is gone', async () => {
	const project = shopRepository({'src/mended.ts': mistyped('mended')});
	await (await startWatch(project)).stop('SIGTERM');
	const transcript = session(project, 's', {start: Date.now() - 500});
	transcript.add(
		transcript.call('toolu_1', 'Write', {file_path: project.path('src/price.ts'), content: BROKEN_PRICE}),
	);
	project.write('src/price.ts', BROKEN_PRICE);
	transcript.add(transcript.result('toolu_1', 'Written', {timestamp: new Date().toISOString()}));
	project.write('src/mended.ts', 'export {};\n');

	await startWatch(project);
	const log = () => sidelightJson(project, ['log', 'src/price.ts']);
	await expect.poll(log).toMatchObject([{author: {kind: 'agent', toolUseId: 'toolu_1', certainty: 'exact'}}]);
	expect(await problems(project)).toEqual([`src/cart.ts new #${(await log())[0].id}`, 'src/old.ts old']);
});

test('a baseline that the person took is kept, and so is the way back from it', async () => {
	const project = shopRepository();
	const first = await runEngine(project);
	await first.write('src/price.ts', BROKEN_PRICE);
	await first.actions.takeAsBaseline();
	await first.stop();

	const second = await runEngine(project);
	expect(await problems(project)).toEqual(['src/cart.ts old', 'src/old.ts old']);
	await second.actions.restoreBaseline();
	expect([await problems(project), second.getModel().greenEditId]).toEqual([
		['src/cart.ts new #1', 'src/old.ts old'],
		0,
	]);
});
