import {expect, test} from 'vitest';
import {runEngine} from '../engine/running-engine.js';
import {sidelight} from '../support/command.js';
import {testProject} from '../support/project.js';
import {BROKEN_PRICE, PRICE, SHOP} from '../support/shop.js';
import {inTurn} from '../turns/in-turn.js';

test.each(['running', 'stopped'])(
	'an error that an undo brings back leads to the edit that made it, with the instance %s',
	async state => {
		const project = testProject(SHOP);
		const first = await runEngine(project);
		const breaking = await first.write('src/price.ts', BROKEN_PRICE);
		await first.write('src/price.ts', `// A note.\n${BROKEN_PRICE}`);
		await first.write('src/price.ts', PRICE);
		if (state === 'stopped') await first.stop();
		await sidelight(project, ['undo', 'src/price.ts']);
		const {check} = state === 'stopped' ? await runEngine(project) : first;
		expect((await check()).problems).toMatchObject([{path: 'src/cart.ts', editId: breaking}]);
	},
);

test("an error that is set aside and put back is still the turn's, and the person's like one is not", async () => {
	const {project, engine, agent} = await inTurn(SHOP);
	const causes = async () => (await engine.check()).problems.map(({editId}) => editId);
	const broken = "export const max: number = 'ten';\n";
	await agent.write('src/max.ts', broken);
	await engine.write('src/max.ts', 'export {};\n');
	await engine.write('src/max.ts', `// Formatted.\n${broken}`);
	expect(await causes()).toEqual([1]);
	expect((await sidelight(project, ['report', '--turn'])).code).toBe(1);
	await engine.write('src/max.ts', 'export {};\n');
	const own = await engine.write('src/max.ts', broken.replace('ten', 'nine'));
	expect(await causes()).toEqual([own]);
});
