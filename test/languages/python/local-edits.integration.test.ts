import {expect, test} from 'vitest';
import {need, startServers} from '../../support/servers.js';
import {pyright} from '../../support/tool-commands.js';

const method = (...body) =>
	`class A:\n    def f(\n        self, a=")",\n    ) -> int:  # why\n${body.map(line => `        ${line}\n`).join('')}x = 1\n`;

test('pyright is asked about the edited file alone if the outline stays, and agrees with its command either way', async context => {
	need(context, 'pyright-langserver');
	const library = (...body) => ({'a.py': method(...body, 'return 1')});
	const {project, events, settled, after} = startServers(
		{...library('self.c = 1'), 'b.py': 'from a import A, x\nn: int = A().c + x\n', 'pyrightconfig.json': '{}'},
		{disabled: ['ruff']},
	);
	await settled();
	const bodies = [['b = ""', 'self.c = b'], ['b = 1', 'self.c = b'], ['pass'], ['b: int = ""'], ['if'], ['b = 2']];
	const rechecksUser = [];
	for (const body of bodies) {
		events.length = 0;
		const lines = (await after(library(...body))).map(problem => problem.replace(/:\d+ .*/, ''));
		expect([...new Set(lines)]).toEqual(await pyright(project, project.root, 'python3'));
		rechecksUser.push(events.some(({path}) => path === 'b.py'));
	}
	expect(rechecksUser).toEqual([true, true, true, false, true, true]);
});
