import {expect, test} from 'vitest';
import {runEngine} from '../engine/running-engine.js';
import {sidelight} from '../support/command.js';
import {testProject} from '../support/project.js';
import {BROKEN_PRICE, PRICE, SHOP} from '../support/shop.js';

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
