import {expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {instancePid} from '../support/instances.js';
import {addWorktree} from '../support/repository.js';
import {BROKEN_PRICE} from '../support/shop.js';
import {openTerminal} from '../support/terminal.js';
import {session} from '../support/transcript-lines.js';
import {shopRepository} from './shop-repository.js';

const ASKED = {tool_name: 'Bash', tool_input: {command: 'rm -r build'}};

function titledAgent(project, sessionId, title) {
	const transcript = session(project, sessionId, {start: Date.now()});
	transcript.add(transcript.user(title), transcript.reply('On it.'));
	const agent = hookedAgent(project, {sessionId, starts: true});
	return {...agent, hook: (name, fields) => agent.hook(name, {transcript_path: transcript.path, ...fields})};
}

test('a session is working, waiting, done or ended, as its hooks and those of its subagents say', async () => {
	const project = shopRepository();
	const [main, helper] = [
		hookedAgent(project, {starts: true}),
		hookedAgent(project, {starts: true, agentId: 'a1'}),
	];
	const steps = [
		[main, 'SessionStart', {source: 'startup'}, 'done'],
		[main, 'UserPromptSubmit', {prompt: 'Go'}, 'working'],
		[main, 'PermissionRequest', ASKED, 'waiting'],
		[main, 'PostToolUse', {...ASKED, tool_use_id: 't'}, 'working'],
		[main, 'PreToolUse', {tool_name: 'AskUserQuestion', tool_use_id: 'q'}, 'waiting'],
		[helper, 'SubagentStart', {}, 'waiting'],
		[main, 'Stop', {background_tasks: [{type: 'subagent', status: 'running'}]}, 'working'],
		[helper, 'PermissionRequest', ASKED, 'waiting'],
		[helper, 'SubagentStop', {}, 'working'],
		[main, 'Stop', {}, 'done'],
		[main, 'SessionEnd', {}, 'ended'],
	];
	for (const [agent, name, fields, state] of steps) {
		await agent.hook(name, fields);
		expect((await sidelightJson(project, ['status'])).sessions, name).toMatchObject([{id: 'session-1', state}]);
	}
});

test('status gives every tree and session a line, and never a ✓ for a tree that is not watched', async () => {
	const project = shopRepository();
	const [inner, beside] = [addWorktree(project, 'a'), addWorktree(project, 'b', '../b é')];
	const agent = titledAgent(inner, 'session-a', 'Add a \x1b[31mrate');
	await agent.write('src/price.ts', BROKEN_PRICE);
	await agent.hook('PermissionRequest', ASKED);
	const none = {warnings: 0, failingTests: 0, concerns: 0};
	const unused = {awakeCheckers: 0, memoryBytes: 0, diskBytes: 0};
	const megabytes = expect.toSatisfy(bytes => bytes > 2 ** 20);
	expect(await sidelightJson(beside, ['status'])).toEqual({
		trees: [
			{root: project.root, branch: 'main', running: false, errors: 0, ...none, complete: false, ...unused},
			{
				root: inner.root,
				branch: 'a',
				running: true,
				errors: 1,
				...none,
				complete: true,
				pid: instancePid(inner),
				awakeCheckers: 1,
				memoryBytes: megabytes,
				diskBytes: expect.toSatisfy(bytes => bytes > 0),
			},
			{root: beside.root, branch: 'b', running: false, errors: 0, ...none, complete: false, ...unused},
		],
		sessions: [{id: 'session-a', root: inner.root, title: expect.stringContaining('Add a'), state: 'waiting'}],
	});
	const {stdout} = await sidelight(project, ['status']);
	expect(stdout.split('\n')).toEqual([
		`main  ? not watched  ${project.root}`,
		`a  ✖ 1 new error  ${inner.root}`,
		expect.stringMatching(/^ {2}waiting {2}session- {2}Add a /),
		`b  ? not watched  ${beside.root}`,
		expect.stringMatching(/^Memory \d+ MB \(\d+ MB of [\d.]+ [MG]B for all projects\) · Disk [\d.]+ [KM]B$/),
		'',
	]);
	expect(stdout).not.toContain('\x1b');
	expect((await sidelight(project, ['status', '--short'])).stdout).toBe('✖ 1 ? 2 · 1 waiting\n');
});

test('the list and the title show who needs the person, and the bell rings for a wait and for the end of a turn', async () => {
	const project = shopRepository();
	const agent = titledAgent(project, 'session-1', 'Clean up');
	await agent.hook('UserPromptSubmit', {prompt: 'Clean up'});
	const app = openTerminal(project, ['--bell']);
	let [title, bells] = ['', 0];
	app.terminal.onTitleChange(text => {
		title = text;
	});
	app.terminal.onBell(() => bells++);
	const shows = async (state, rung) => {
		await app.waitFor(new RegExp(`Clean up +${state}`));
		await expect.poll(() => [title, bells]).toEqual([`1 ${state} - sidelight shop`, rung]);
	};
	await shows('working', 0);
	await agent.hook('PermissionRequest', ASKED);
	await shows('waiting', 1);
	await agent.hook('PostToolUse', {...ASKED, tool_use_id: 't'});
	await shows('working', 1);
	await agent.hook('Stop');
	await shows('done', 2);
});
