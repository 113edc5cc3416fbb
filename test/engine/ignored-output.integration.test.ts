import {expect, test} from 'vitest';
import {SHOP} from '../support/shop.js';
import {inTurn} from '../turns/in-turn.js';

const FILES = {...SHOP, '.gitignore': 'coverage\n', '.stylelintrc': '{}'};

test("what a run writes into an ignored folder is not unchecked work, but an agent's own edit there is", async () => {
	const {agent, engine, project} = await inTurn(FILES);
	const report = ['sorter.js', 'prettify.js', 'base.css', 'index.html', 'a.rb'];
	await agent.call('Bash', {command: 'npm test'}, () => {
		for (const name of report) project.write(`coverage/${name}`, '\n');
	});
	expect(await engine.check()).toMatchObject({status: 'clean', unchecked: []});

	await agent.write('coverage/sorter.js', 'sort();\n');
	expect((await engine.check()).unchecked).toMatchObject([{files: 1}]);
});

test('a file that only sidelight excludes can be committed, so it still counts', async () => {
	const {engine, project} = await inTurn(FILES, {config: {exclude: ['tools']}});
	project.write('tools/tool.js', '\n');
	expect((await engine.check()).unchecked).toMatchObject([{files: 1}]);
});
