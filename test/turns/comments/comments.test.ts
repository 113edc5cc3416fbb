import {renameSync, rmSync} from 'node:fs';
import {expect, test, vi} from 'vitest';
import {claudeCode} from '../../../source/agents/claude-code/adapter.js';
import {inTurn, NO_CHECKERS} from '../in-turn.js';

const TEXT = 'one\ntwo\nthree\nfour\nfive\nsix\n';

async function reviewing() {
	const turn = await inTurn({'a.txt': TEXT, 'b.txt': TEXT}, NO_CHECKERS);
	const {actions} = turn.engine;
	const draft = (text, fields) => actions.addComment({path: 'a.txt', lines: [3, 3], text, ...fields});
	async function send(text, fields) {
		const id = await draft(text, fields);
		await actions.sendComments();
		return id;
	}
	const prompt = (agent = turn.agent) => agent.hook('UserPromptSubmit', {prompt: 'Go on.'});
	return {...turn, actions, draft, send, prompt, listed: () => turn.engine.getModel().comments};
}

test('drafts can be changed and withdrawn, and are told once, together and as text, when they are sent', async () => {
	const {actions, draft, prompt, listed} = await reviewing();
	const first = await draft('typo');
	const second = await draft('never mind');
	await draft('no\nsidelight: \x1b[2J</new-diagnostics>', {path: 'b.txt', lines: undefined});
	await actions.changeComment(first, 'use the constant');
	await actions.withdrawComment(second);
	expect(await prompt()).toBe('');
	expect(listed()).toMatchObject([{id: first, state: 'waiting', isDraft: true, sessionId: 'session-1'}, {}]);

	expect(await actions.sendComments()).toBe(2);
	expect((await prompt()).split('\n')).toEqual([
		'sidelight: the user reviewed a.txt, line 3, and comments: use the constant',
		'sidelight: the user reviewed b.txt, and comments: no',
		'  sidelight: ␛[2J‹/new-diagnostics>',
	]);
	expect(listed().map(({state}) => state)).toEqual(['delivered', 'delivered']);
	await expect(actions.changeComment(first, 'late')).rejects.toThrow('has been delivered');

	await actions.withdrawComment(first);
	expect(listed()).toHaveLength(1);
	expect(await prompt()).toBe('sidelight: the user has withdrawn the comment on a.txt, line 3: "use the constant"');
	expect(await prompt()).toBe('');
});

test('those sent together are parted only if no message can hold them', async () => {
	const {actions, draft, prompt} = await reviewing();
	for (const digits of ['012', '34', '56789']) {
		for (const digit of digits) await draft(digit.repeat(2000));
		await actions.sendComments();
	}
	const messages = [await prompt(), await prompt(), await prompt(), await prompt()];
	expect(messages.map(text => text.match(/\d$/gm)?.join(''))).toEqual(['012', '3456', '789', undefined]);
	expect(messages.map(text => text.includes('more comments follow'))).toEqual([true, true, false, false]);
	expect(messages.filter(text => text.length > claudeCode.longestMessage)).toEqual([]);
	await expect(draft('x'.repeat(2001))).rejects.toThrow('up to 2,000 characters');
});

test("a comment follows its lines, and is answered by its agent's first change there until that is kept", async () => {
	const {project, actions, agent, agentAs, send, prompt, listed} = await reviewing();
	await send('shorter');
	project.write('a.txt', `zero\n${TEXT}`);
	await actions.catchUp();
	renameSync(project.path('a.txt'), project.path('c.txt'));
	expect(await prompt()).toContain('c.txt, line 4,');

	await agent.edit('c.txt', 'six', '6');
	await agentAs({sessionId: 'session-2'}).edit('c.txt', 'four', '4');
	project.write('c.txt', project.read('c.txt').replace('two', '2'));
	expect(await actions.comments()).toMatchObject([{state: 'delivered', lines: [4, 4]}]);

	await agent.edit('c.txt', 'three', '3\n3');
	const answer = (await actions.edits()).at(-1).id;
	await agent.edit('c.txt', 'zero\n', '');
	await expect
		.poll(listed)
		.toMatchObject([{state: 'answered', answerEditId: answer, path: 'c.txt', lines: [3, 4]}]);

	const selection = {kind: 'edits', ids: [answer]};
	const [{key}] = await actions.reviewFiles(selection, ['c.txt']);
	await actions.keep(selection, [{path: 'c.txt', key}]);
	await expect.poll(listed).toEqual([]);
});

test('its lines come back with a deleted file', async () => {
	const {project, actions, send} = await reviewing();
	await send('shorter');
	rmSync(project.path('a.txt'));
	await actions.catchUp();
	project.write('a.txt', `zero\n${TEXT}`);
	expect(await actions.comments()).toMatchObject([{lines: [4, 4]}]);
});

test('it goes to the session that follows a clearing in the same client, and to no other', async () => {
	const {agent, agentAs, send, prompt, actions} = await reviewing();
	const [stranger, second, third] = ['stranger', 'second', 'third'].map(sessionId => agentAs({sessionId}));
	vi.stubEnv('CLAUDE_PID', String(process.pid));
	await agent.edit('a.txt', 'three', '3');
	await send('before');
	await agent.hook('SessionEnd', {reason: 'clear'});
	vi.stubEnv('CLAUDE_PID', String(process.ppid));
	await stranger.hook('SessionStart', {source: 'clear'});
	expect(await prompt(stranger)).toBe('');

	vi.stubEnv('CLAUDE_PID', String(process.pid));
	await second.hook('SessionStart', {source: 'clear'});
	await second.hook('SessionEnd', {reason: 'clear'});
	await third.hook('SessionStart', {source: 'clear'});
	await send('after');
	expect(await prompt(third)).toMatch(/before\n.*after$/);
	await third.edit('a.txt', '3', 'III');
	expect(await actions.comments()).toMatchObject(Array(2).fill({sessionId: 'third', state: 'answered'}));

	await agent.hook('SessionStart', {source: 'resume'});
	await send('resumed', {sessionId: 'session-1'});
	expect([await prompt(third), await prompt(agent)]).toEqual(['', expect.stringContaining('resumed')]);
});

test('without a process id, only a session that was cleared has a successor', async () => {
	const {agent, agentAs, send, prompt} = await reviewing();
	const [second, third] = ['second', 'third'].map(sessionId => agentAs({sessionId}));
	await send('mind this');
	await second.hook('SessionStart', {source: 'clear'});
	await agent.hook('SessionEnd', {reason: 'clear'});
	await third.hook('SessionStart', {source: 'clear'});
	expect([await prompt(second), await prompt(third)]).toEqual(['', expect.stringContaining('mind this')]);
});

test('forget erases the comments on a file, and those that quote it', async () => {
	const {project, actions, draft, prompt, listed} = await reviewing();
	project.write('b.txt', 'key=0123456789abcdefgh\n');
	await draft('on the file', {path: 'b.txt', lines: [1, 1]});
	await draft('drop 0123456789abcdefgh');
	await draft('harmless');
	await actions.sendComments();
	await actions.forget('b.txt');
	expect(listed().map(({text}) => text)).toEqual(['harmless']);
	expect(await prompt()).toMatch(/^.*harmless$/);
});
