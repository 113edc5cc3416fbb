import {statSync} from 'node:fs';
import {expect, test} from 'vitest';
import {CLOCK_SLACK_MS} from '../../source/agents/authors/known-call.js';
import {claudeCode} from '../../source/agents/claude-code/adapter.js';
import {runEngine} from '../engine/running-engine.js';
import {sidelight, sidelightJson, until} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {addWorktree, committed} from '../support/repository.js';
import {BROKEN_PRICE, mistyped} from '../support/shop.js';
import {filesIn, shopRepository} from './shop-repository.js';

const WAKE = {prompt: '<task-notification>\n<status>completed</status>\n</task-notification>'};
const agentIn = (project, options) => hookedAgent(project, {starts: true, ...options});
const authors = async project =>
	(await sidelightJson(project, ['log']))
		.map(({path, author}) => `${path} ${author.sessionId ?? author.kind}`)
		.sort();

test.each(['the same tree', 'a worktree'])(
	'the main agent is woken with what a subagent left in %s, once',
	async where => {
		const project = shopRepository();
		const tree = where === 'a worktree' ? addWorktree(project, 'helper') : project;
		const [main, helper] = [agentIn(project), agentIn(tree, {agentId: 'a1'})];
		await main.hook('SessionStart', {source: 'startup'});
		await helper.hook('SubagentStart');
		await helper.write('src/price.ts', BROKEN_PRICE);
		await helper.write('src/mended.ts', mistyped('a'));
		await helper.write('src/mended.ts', 'export {};\n');
		await helper.hook('SubagentStop');
		const told = await main.hook('UserPromptSubmit', WAKE);
		expect([filesIn(told), told.includes(tree.root)]).toEqual([['cart.ts'], tree !== project]);
		expect(await main.hook('UserPromptSubmit', WAKE)).toBe('');
	},
);

test("a session hears of another's errors only once that one has ended, and of the person's before that", async () => {
	const project = shopRepository();
	const [first, second] = ['s1', 's2'].map(sessionId => agentIn(project, {sessionId}));
	for (const agent of [first, second]) await agent.hook('SessionStart', {source: 'startup'});
	await first.write('src/price.ts', BROKEN_PRICE);
	project.write('src/mine.ts', mistyped('a'));
	await sidelight(project, ['check']);
	expect(filesIn((await second.bash('true')).told)).toEqual(['mine.ts']);
	await first.hook('SessionEnd');
	expect(filesIn((await second.bash('true')).told)).toEqual(['cart.ts']);
});

test('a call in one tree is not the author of an edit in another, but a file that it names there is its own', async () => {
	const project = shopRepository();
	const tree = addWorktree(project, 'a');
	const [outer, inner] = [agentIn(project, {sessionId: 'outer'}), agentIn(tree, {sessionId: 'inner'})];
	for (const agent of [outer, inner]) await agent.hook('SessionStart', {source: 'startup'});
	await inner.call('Bash', {command: 'make'}, () => project.write('notes.txt', 'mine\n'));
	await outer.call('Bash', {command: 'make'}, () => tree.write('notes.txt', 'mine\n'));
	expect(filesIn((await outer.write('.claude/worktrees/a/src/b.ts', mistyped('b'))).told)).toEqual(['b.ts']);
	expect([await authors(project), await authors(tree)]).toEqual([
		['notes.txt other'],
		['notes.txt other', 'src/b.ts outer'],
	]);
});

test('what the person saves while a permission prompt waits is theirs', async () => {
	const project = committed(testProject({'a.txt': ''}));
	const engine = await runEngine(project);
	const call = {tool_name: 'Bash', tool_input: {command: 'make'}};
	const eventOf = (hook_event_name, fields) =>
		claudeCode.readHook(
			{hook_event_name, session_id: 'session-1', cwd: project.root, ...call, ...fields},
			Date.now(),
		).event;
	const send = event =>
		engine.actions.answerHook(event, {
			startedAt: event.at,
			deadline: event.at + 60_000,
			longestMessage: 1000,
			isWaiting: () => true,
		});
	const write = path => {
		project.write(path, 'text\n');
		return statSync(project.path(path)).ctimeMs;
	};
	await send(eventOf('PreToolUse', {tool_use_id: 't'}));
	await send(eventOf('PermissionRequest'));
	const savedAt = write('mine.txt');
	await until(() => write('.git/clock') > savedAt + CLOCK_SLACK_MS + 1);
	const startedAt = write('made.txt');
	const after = eventOf('PostToolUse', {tool_use_id: 't'});
	await send({...after, call: {...after.call, startedAt}});
	expect(await authors(project)).toEqual(['made.txt session-1', 'mine.txt other']);
});

test('an undo that was redone is not announced, and one that stands is, also after a restart', async () => {
	const project = shopRepository();
	const agent = agentIn(project);
	await agent.write('notes.txt', 'one\n');
	await sidelight(project, ['undo', 'notes.txt']);
	await sidelight(project, ['redo']);
	expect(await agent.hook('UserPromptSubmit', {prompt: 'Go on'})).toBe('');
	await sidelight(project, ['stop']);
	await sidelight(project, ['undo', 'notes.txt']);
	expect(await agent.hook('UserPromptSubmit', {prompt: 'Go on'})).toContain('undid changes in notes.txt');
});
