import {expect, test} from 'vitest';
import {sidelight} from '../support/command.js';
import {inTurn, NO_CHECKERS, NODE_TESTS} from './in-turn.js';

const FAILING = ['ships free from 50'];

async function broken() {
	const turn = await inTurn(NODE_TESTS, NO_CHECKERS);
	await turn.agent.edit('price.mjs', '>= 50', '> 50');
	await turn.agent.run('node --test');
	async function failing() {
		await turn.engine.check();
		return turn.engine.getModel().failingTests.flatMap(({failures}) => failures.map(({name}) => name));
	}
	return {...turn, failing};
}

test('a pass with the work stashed mends nothing once the work is back, also with no instance', async () => {
	const {agent, engine, project, failing} = await broken();
	await agent.bash('git stash -q');
	await agent.run('node --test');
	expect(await failing()).toEqual([]);
	await agent.bash('git stash pop -q');
	await agent.edit('price.mjs', '- 1', '- 1.0');
	expect(await failing()).toEqual(FAILING);
	await engine.stop();
	const {code, stdout} = await sidelight(project, ['report', '--turn', '--json']);
	expect([code, JSON.parse(stdout).turns[0].tests.failures]).toEqual([1, FAILING]);
});

test('a failure is back while its fix is taken back', async () => {
	const {agent, failing} = await broken();
	await agent.edit('price.mjs', '> 50', '> 49');
	await agent.run('node --test');
	await agent.write('README.md', 'Prose does not count.\n');
	await agent.edit('price.mjs', '> 49', '> 50');
	expect(await failing()).toEqual(FAILING);
	await agent.edit('price.mjs', '> 50', '> 49');
	expect(await failing()).toEqual([]);
});

test('but not one that passed on the same files', async () => {
	const flaky =
		"import {statSync} from 'node:fs';\nimport test from 'node:test';\ntest('is up', () => void statSync('../up'));\n";
	const {agent, engine} = await inTurn({...NODE_TESTS, 'up.test.mjs': flaky}, NO_CHECKERS);
	expect(await agent.run('node --test')).toBe(1);
	await agent.bash('touch ../up');
	await agent.run('node --test');
	await agent.edit('price.mjs', '>= 50', '> 49');
	await agent.edit('price.mjs', '> 49', '>= 50');
	await engine.check();
	expect(engine.getModel().failingTests).toEqual([]);
});

test('a turn that leaves a conflict in a file that nothing checks is not ready', async () => {
	const {agent, project} = await inTurn({'café list.txt': 'a\n'}, NO_CHECKERS);
	const commit = text => `echo ${text} > 'café list.txt'; git commit -qam ${text}`;
	await agent.bash(`git checkout -qb x; ${commit('b')}; git checkout -q main; ${commit('c')}; git merge x; true`);
	const {code, stdout} = await sidelight(project, ['report', '--turn']);
	expect([code, stdout]).toEqual([3, expect.stringContaining('git has unresolved conflicts in café list.txt')]);
});
