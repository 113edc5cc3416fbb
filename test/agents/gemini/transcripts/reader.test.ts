import {createHash} from 'node:crypto';
import {writeFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {projectTranscripts} from '../../../../source/agents/transcript-source.js';
import {
	followedCalls,
	listed,
	logAt,
	projectAtHome,
	readerOf,
	START,
	stepLines,
} from '../../../support/other-transcripts.js';

const user = (id, text) => ({id, type: 'user', content: [{text}]});
const model = (id, content, more) => ({id, type: 'gemini', content, model: 'pro', ...more});
const answered = (call, output, status = 'success') => ({
	...call,
	status,
	result: [{functionResponse: {response: {output}}}],
});

function chat(project, name = 'session-1.jsonl', header = {}) {
	const add = logAt(project, `.gemini/tmp/shop/chats/${name}`);
	writeFileSync(`${project.env.HOME}/.gemini/tmp/shop/.project_root`, project.root);
	add({sessionId: 'chat', projectHash: 'hash', ...header}, user('context', '<session_context>Today'));
	return add;
}

async function stepsOfChat(project) {
	const reader = await readerOf(project, 'gemini');
	return stepLines(reader, (await listed(reader))[0]);
}

test('a message that is written again is one message, and what hooks said is not the output or a prompt', async () => {
	const project = projectAtHome();
	const add = chat(project);
	const reader = await readerOf(project, 'gemini');
	expect(await listed(reader)).toEqual([]);

	const told = followedCalls(project);
	const run = {id: 'run', name: 'run_shell_command', args: {command: 'make'}, status: 'scheduled'};
	const edit = {id: 'edit', name: 'write_file', args: {file_path: 'a.ts', content: 'a'}};
	const tokens = {input: 100, cached: 30, output: 4, thoughts: 2};
	add(user('1', 'Make it'), model('2', 'Making', {tokens}), model('2', 'Making', {tokens, toolCalls: [run]}));
	await expect.poll(() => told).toMatchObject([{toolUseId: 'run', endedAt: null}]);

	const output = 'Output: broken\nExit Code: 2\n\n<hook_context>sidelight: A&lt;B&gt;</hook_context>';
	add(model('2', 'Making', {tokens, toolCalls: [answered(run, output), answered(edit, 'Denied', 'cancelled')]}));
	add(user('3', 'sidelight: before you stop'), model('4', 'Left as it is'));
	await expect
		.poll(() => told.slice(1))
		.toMatchObject([
			{toolUseId: 'run', exit: {code: 2, output: 'broken'}},
			{toolUseId: 'edit', paths: [], failed: true},
		]);
	expect(await stepsOfChat(project)).toEqual([
		'Prompt Make it',
		'Reply Making',
		'!run_shell_command make',
		'Hook AfterTool sidelight: A<B>',
		'!write_file a.ts',
		'Hook AfterAgent sidelight: before you stop',
		'Reply Left as it is',
	]);
	const {tokens: counted} = await reader.outline((await listed(reader))[0]);
	expect(counted).toEqual({input: 70, output: 6, cacheRead: 30, cacheWrite: 0});
	expect(await projectTranscripts(project.root).exchanges('chat', [START + 4000])).toEqual([
		{prompt: 'Make it', reply: 'Left as it is'},
	]);
});

test('rewinds, failed requests and compaction', async () => {
	const project = projectAtHome();
	chat(project)(
		...[user('1', 'One'), model('2', 'Yes'), user('3', 'Two'), model('4', 'No'), {$rewindTo: '3'}],
		...[user('5', 'Lost'), {$set: {}}, {$patch: {removeIds: ['5']}}, user('6', 'Three'), model('7', 'Fine')],
		user('8', '<state_snapshot>All</state_snapshot>'),
		{id: '9', type: 'gemini', content: [{text: 'Got it'}]},
		user('10', 'Three'),
		{$patch: {removeIds: ['1', '2', '6', '7']}},
	);
	expect(await stepsOfChat(project)).toEqual([
		...['Prompt One', 'Reply Yes', '~Prompt Two', '~Reply No', '~Prompt Lost', 'Prompt Three', 'Reply Fine'],
		...['Summary <state_snapshot>All</state_snapshot>', 'Compacted'],
	]);
});

test('a subagent is known by its prompt while it runs, and by its id afterwards', async () => {
	const project = projectAtHome();
	const add = chat(project);
	const call = {id: 'invoke', name: 'invoke_agent', args: {agent_name: 'generalist', prompt: 'Look'}};
	add(user('1', 'Delegate'), model('2', '', {toolCalls: [call]}));
	chat(project, 'chat/helper.jsonl', {sessionId: 'helper', kind: 'subagent'})(user('1', 'Look'));
	const reader = await readerOf(project, 'gemini');
	const [entry] = await listed(reader);
	const helper = {agentId: 'helper', toolUseId: 'invoke', agentType: 'generalist', description: 'Look'};
	expect((await reader.outline(entry)).agents).toMatchObject([{...helper, ending: undefined}]);
	add(model('2', '', {toolCalls: [answered({...call, agentId: 'helper'}, 'Seen')]}));
	expect((await reader.outline(entry)).agents).toMatchObject([{...helper, ending: 'done'}]);
});

test('an older chat is one document, which names its folder by a hash', async () => {
	const project = projectAtHome();
	const projectHash = createHash('sha256').update(project.root).digest('hex');
	const {path} = logAt(project, `.gemini/tmp/${projectHash}/chats/session-old.json`);
	const write = (...messages) =>
		writeFileSync(path, JSON.stringify({sessionId: 'old', projectHash, messages}, null, 2));
	const first = {id: '1', type: 'user', content: 'Hello'};
	write(first);
	const reader = await readerOf(project, 'gemini');
	const [entry] = await listed(reader);
	expect(entry).toMatchObject({sessionId: 'old', title: 'Hello', cwd: project.root});
	expect(await stepLines(reader, entry)).toEqual(['Prompt Hello']);
	write(first, model('2', 'Hi'), 7);
	expect(await stepLines(reader, entry)).toEqual([
		'Prompt Hello',
		'Reply Hi',
		'Malformed line It is not a JSON object.',
	]);
});
