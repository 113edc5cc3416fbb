import {rmSync} from 'node:fs';
import {expect, test} from 'vitest';
import {sidelightJson, startWatch} from '../support/command.js';
import {testProject} from '../support/project.js';
import {BROKEN_PRICE, PRICE, SHOP} from '../support/shop.js';

test('a write that lands while the server takes in another change still reaches its importers', async () => {
	const project = testProject({...SHOP, 'src/spare.ts': 'export {};\n'});
	const watch = await startWatch(project);
	for (let round = 0; round < 12; round++) {
		const isBroken = round % 2 === 0;
		const recorded = watch.nextEvent('edit');
		if (round % 4 === 0) rmSync(project.path('src/spare.ts'));
		else project.write('src/spare.ts', `export const round = ${round};\n`);
		await recorded;
		project.write('src/price.ts', isBroken ? BROKEN_PRICE : PRICE);
		const {problems} = await sidelightJson(project, ['check']);
		const [latest] = await sidelightJson(project, ['log', 'src/price.ts']);
		expect(problems.map(({path, editId}) => [path, editId])).toEqual(isBroken ? [['src/cart.ts', latest.id]] : []);
	}
});
