import {rmSync} from 'node:fs';
import {expect, test} from 'vitest';
import {sidelightJson, startWatch} from '../support/command.js';
import {processes} from '../support/processes.js';
import {testProject} from '../support/project.js';
import {BROKEN_PRICE, PRICE, SHOP} from '../support/shop.js';

test.each([
	['a deletion', project => rmSync(project.path('src/spare.ts'))],
	['a creation', project => project.write('src/fresh.ts', 'export {};\n')],
	['an edit', project => project.write('src/spare.ts', 'export const spare = 1;\n')],
])('a write that lands before the server has taken in %s still reaches its importers', async (_, change) => {
	for (const [before, after] of [
		[PRICE, BROKEN_PRICE],
		[BROKEN_PRICE, PRICE],
	]) {
		const project = testProject({...SHOP, 'src/spare.ts': 'export {};\n'});
		const watch = await startWatch(project);
		project.write('src/price.ts', before);
		await sidelightJson(project, ['check']);
		const server = processes().find(
			({parent, command}) => parent === watch.instancePid() && command.includes('--lsp'),
		);

		// While it is stopped, the server can take in neither change, so both are on disk when it reads.
		process.kill(server.pid, 'SIGSTOP');
		try {
			change(project);
			await watch.event('edit', ({edit}) => edit.path !== 'src/price.ts');
			project.write('src/price.ts', after);
		} finally {
			process.kill(server.pid, 'SIGCONT');
		}

		const {problems} = await sidelightJson(project, ['check']);
		const [latest] = await sidelightJson(project, ['log', 'src/price.ts']);
		expect(problems.map(({path, editId}) => [path, editId])).toEqual(
			after === PRICE ? [] : [['src/cart.ts', latest.id]],
		);
		await watch.stop('SIGTERM');
	}
});
