/** What an agent hears when it is about to stop. */
import {rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {temporaryFolder} from '../support/scratch.js';
import {mistyped, SHOP} from '../support/shop.js';
import {stallingServer} from '../support/stalling-command.js';
import {inTurn, NO_CHECKERS, NODE_TESTS} from '../turns/in-turn.js';

const SENT_BACK = 'sidelight: your edits leave 1 new error. Fix them, or say why they should stay.';
const stop = (agent, stop_hook_active = false) => agent.hook('Stop', {stop_hook_active});

/** Its server answers only once `release` is called, long after a call's hook has given up. */
async function withSlowServer() {
	const folder = temporaryFolder();
	const stall = join(folder, 'stall');
	const config = {hookBudgetSeconds: 1, servers: [stallingServer(stall)]};
	const turn = await inTurn({'a.foo': 'fine\n', 'b.foo': 'fine\n'}, {config});
	turn.project.beforeRemoval(() => rmSync(folder, {recursive: true}));
	return {...turn, hold: () => writeFileSync(stall, ''), release: () => rmSync(stall)};
}

test('it waits past the budget for the check of its own edits, and is sent back once', async () => {
	const {agent, agentAs, hold, release} = await withSlowServer();
	hold();
	expect((await agent.write('a.foo', 'BAD\n')).told).toContain('still going on');
	const stopping = stop(agent);
	// This takes a whole budget. A session that has changed no code waits for nothing.
	const other = agentAs({sessionId: 'session-2'});
	await other.write('notes.md', 'Prose.\n');
	expect([await stop(other), other.toldPerson]).toEqual(['', []]);
	release();
	expect(await stopping).toMatch(new RegExp(`a.foo:\n  ✖ .* That is bad.*\n${SENT_BACK}$`));

	hold();
	await agent.write('b.foo', 'BAD\n');
	release();
	expect(await stop(agent, true)).toBe('');
	await agent.hook('UserPromptSubmit', {prompt: 'Go on.'});
	expect(await stop(agent)).toMatch(/detected:\n\nb\.foo:\n.*\n.*2 new errors/);
});

test('if the time runs out, the person is told', async () => {
	const {agent, engine, hold, release} = await withSlowServer();
	hold();
	await agent.write('a.foo', 'BAD\n');
	const now = Date.now();
	const event = {kind: 'stop', agent: {sessionId: 'session-1', agentId: null}, at: now, wasSentBack: false};
	const caller = {
		startedAt: now,
		deadline: now + 60_000,
		stopDeadline: now,
		longestMessage: 9000,
		isWaiting: () => true,
	};
	expect(await engine.actions.answerHook(event, caller)).toEqual({
		forPerson: expect.stringContaining('had not finished checking when the agent stopped'),
	});
	release();
});

test("another hook's sending it back does not use up sidelight's once", async () => {
	const {agent, hold, release} = await withSlowServer();
	expect(await stop(agent)).toBe('');
	hold();
	await agent.write('a.foo', 'BAD\n');
	release();
	expect(await stop(agent, true)).toContain(SENT_BACK);
});

test('by default it may stop on what it has heard of, and on what others broke', async () => {
	const {agent, engine} = await inTurn({...SHOP, ...NODE_TESTS});
	expect((await agent.write('src/a.ts', mistyped('a'))).told).toContain('2322');
	await agent.edit('price.mjs', '>= 50', '> 50');
	await agent.run('node --test');
	await agent.edit('price.test.mjs', "test('takes", "test.skip('takes");
	await engine.write('src/mine.ts', mistyped('mine'));
	expect(await stop(agent)).toBe('');
});

test('with stopHook it is sent back to failing tests and concerns too, once for each', async () => {
	const {agent} = await inTurn(NODE_TESTS, {config: {...NO_CHECKERS.config, stopHook: true}});
	await agent.edit('price.mjs', '>= 50', '> 50');
	await agent.edit('price.test.mjs', "test('takes", "test.skip('takes");
	await agent.run('node --test || true');
	expect((await stop(agent)).split('\n')).toEqual([
		'sidelight: test "ships free from 50" failed, and no later run has shown otherwise. Fix that and run the tests again, or say why it should stay.',
		'sidelight: the user will see this about your edits:',
		'  price.test.mjs:5: test "takes the fee off" skipped',
		'sidelight: take those changes back, or say why they should stay.',
	]);
	await agent.run('node --test');
	expect([await stop(agent, true), await stop(agent)]).toEqual(['', '']);
});
