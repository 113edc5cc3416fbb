import {readFileSync, statSync, writeFileSync} from 'node:fs';
import {expect, onTestFinished, test} from 'vitest';
import {projectTranscripts} from '../../../../source/agents/transcript-source.js';
import {totalTokens} from '../../../../source/model/sessions.js';
import {sidelight, sidelightJson} from '../../../support/command.js';
import {
	followedCalls,
	listed,
	logAt,
	projectAtHome,
	readerOf,
	START,
	stepLines,
} from '../../../support/other-transcripts.js';

const idOf = number => `00000000-0000-7000-8000-${String(number).padStart(12, '0')}`;
const event = payload => ({type: 'event_msg', payload});
const item = fields => event({type: 'item_completed', item: fields});
const response = payload => ({type: 'response_item', payload});
const prompt = text => item({type: 'UserMessage', content: [{type: 'text', text}]});
const reply = text => response({type: 'message', role: 'assistant', content: [{type: 'output_text', text}]});
const call = (call_id, name, input) =>
	response({type: 'function_call', call_id, name, arguments: JSON.stringify(input)});
const freeCall = (call_id, name, input) => response({type: 'custom_tool_call', call_id, name, input});
const output = (call_id, text) => response({type: 'function_call_output', call_id, output: text});
const tokens = (total_tokens, last_token_usage) =>
	event({type: 'token_count', info: {total_token_usage: {total_tokens}, last_token_usage}});

function rollout(project, name, meta = {}) {
	const add = logAt(project, `.codex/sessions/2026/01/05/rollout-2026-01-05T12-00-00-${name}.jsonl`);
	add({type: 'session_meta', payload: {id: name.slice(0, 36), cwd: project.root, ...meta, base_instructions: {}}});
	return add;
}

async function onlySession(project) {
	const reader = await readerOf(project, 'codex');
	const [entry, ...others] = await listed(reader);
	expect(others).toEqual([]);
	return {reader, entry};
}

test('the calls that a script made stand in its place, unless it failed', async () => {
	const project = projectAtHome();
	const changes = {
		[project.path('a.ts')]: {type: 'update', unified_diff: '@@ -3 +3 @@\n-old\n+new\n', move_path: null},
		[project.path('b.ts')]: {type: 'add', content: 'b\n'},
	};
	const usage = {input_tokens: 100, cached_input_tokens: 60, output_tokens: 5};
	rollout(project, idOf(1))(
		prompt('Mend it'),
		freeCall('script', 'exec', 'await work()'),
		item({type: 'FileChange', id: 'patch', changes, status: 'completed'}),
		item({
			type: 'CommandExecution',
			id: 'run',
			command: ['sh', '-c', 'npm test'],
			aggregated_output: 'no',
			exit_code: 1,
		}),
		item({type: 'FileChange', id: 'refused', changes, status: 'declined'}),
		response({type: 'message', role: 'developer', content: [{text: 'sidelight: look'}]}),
		output('script', 'Script completed\nWall time 1 seconds\nOutput:\n'),
		tokens(105, usage),
		tokens(105, usage),
		freeCall('bad', 'exec', 'await fail()'),
		output('bad', 'Script failed\nWall time 1 seconds\nOutput:\nrejected'),
		{type: 'of_the_future', payload: {}},
		{type: 'compacted', payload: {message: 'So far'}},
		reply('Done'),
	);
	const {reader, entry} = await onlySession(project);
	expect(await stepLines(reader, entry)).toEqual([
		'Prompt Mend it',
		'apply_patch a.ts and 1 more',
		'!Bash npm test',
		'!apply_patch a.ts and 1 more',
		'Hook sidelight: look',
		'!exec await fail()',
		'Compacted So far',
		'Reply Done',
	]);
	const outline = await reader.outline(entry);
	expect(outline.tokens).toEqual({input: 40, output: 5, cacheRead: 60, cacheWrite: 0});
	expect(outline.counts).toEqual({skipped: 5, malformed: 0, tooLarge: 0});
	expect(await projectTranscripts(project.root).exchanges(idOf(1), [START + 3000])).toEqual([
		{prompt: 'Mend it', reply: 'Done'},
	]);

	const told = followedCalls(project);
	const effects = [
		{kind: 'hunks', hunks: [{lines: ['-old', '+new']}]},
		{kind: 'lines', text: 'b\n'},
	];
	await expect
		.poll(() => told)
		.toMatchObject([
			{toolUseId: 'patch', paths: Object.keys(changes), effect: {kind: 'files', effects}},
			{toolUseId: 'run', tool: 'Bash', exit: {code: 1, output: 'no'}},
			{toolUseId: 'refused', paths: [], failed: true},
		]);
});

test('a rollout without items has the same steps, and its rollbacks', async () => {
	const project = projectAtHome();
	rollout(project, idOf(1))(
		event({type: 'user_message', message: '# Context from my IDE setup:\n\n## My request for Codex:\nList'}),
		call('ls', 'shell', {command: ['bash', '-lc', 'ls x']}),
		output('ls', JSON.stringify({output: 'missing', metadata: {exit_code: 2}})),
		event({type: 'user_message', message: 'Patch'}),
		freeCall('patch', 'apply_patch', '*** Begin Patch\n*** Add File: a.ts\n+a\n*** End Patch'),
		output('patch', 'patch rejected by user'),
		event({type: 'thread_rolled_back', num_turns: 1}),
	);
	const {reader, entry} = await onlySession(project);
	expect(await stepLines(reader, entry)).toEqual([
		'Prompt List',
		'!Bash ls x',
		'~Prompt Patch',
		'~!apply_patch a.ts',
	]);
});

test('the files that rewinds begin are one session', async () => {
	const project = projectAtHome();
	const first = rollout(project, idOf(1));
	first(prompt('Kept'), reply('Yes'));
	const history_base = {thread_id: idOf(1), end_byte_offset: statSync(first.path).size};
	first(prompt('Dropped'));
	const {reader, entry} = await onlySession(project);
	expect(await stepLines(reader, entry)).toHaveLength(3);

	rollout(project, `${idOf(1)}_${idOf(2)}`, {history_base})(prompt('Instead'));
	expect(await listed(reader)).toMatchObject([{sessionId: idOf(1), title: 'Kept'}]);
	expect(await stepLines(reader, entry)).toEqual(['Prompt Kept', 'Reply Yes', '~Prompt Dropped', 'Prompt Instead']);
	expect((await reader.prompts(entry)).map(({isAfterRewind}) => isAfterRewind)).toEqual([false, false, true]);
});

test('subagents hang under their calls, without the lines that they inherit', async () => {
	const project = projectAtHome();
	const spawn = (id, agent) => [
		call(id, 'spawn_agent', {task_name: id, message: `Do ${id}`}),
		item({type: 'SubAgentActivity', id, kind: 'started', agent_thread_id: agent}),
	];
	rollout(project, idOf(1))(prompt('Delegate'), ...spawn('review', idOf(2)));
	rollout(project, idOf(2), {
		parent_thread_id: idOf(1),
		agent_path: '/root/review',
		subagent_history_start_ordinal: 3,
	})(
		{...prompt('Delegate'), ordinal: 1},
		{...tokens(9, {input_tokens: 9}), ordinal: 2},
		...spawn('inner', idOf(3)),
		event({type: 'task_complete'}),
	);
	rollout(project, idOf(3), {source: {subagent: {thread_spawn: {parent_thread_id: idOf(2)}}}})(reply('Deep'));
	const {reader, entry} = await onlySession(project);
	const {agents} = await reader.outline(entry);
	expect(agents).toMatchObject([
		{agentId: idOf(2), parentAgentId: null, toolUseId: 'review', description: 'review', ending: 'done', steps: 1},
		{agentId: idOf(3), parentAgentId: idOf(2), toolUseId: 'inner', prompt: 'Do inner', sessionId: idOf(1)},
	]);
	expect(totalTokens(agents[0].tokens)).toBe(0);
	const hits = await sidelightJson(project, ['search', 'Deep']);
	expect(hits).toEqual([{sessionId: idOf(1), agentId: idOf(3), line: 2, snippet: 'Deep'}]);
});

test('a session is followed from before the folder exists, and a torn line waits for its rest', async () => {
	const project = projectAtHome();
	const told = followedCalls(project);
	const reader = await readerOf(project, 'codex');
	expect(await listed(reader, true)).toEqual([]);
	const add = rollout(project, idOf(1));
	add(prompt('Test'), call('run', 'exec_command', {cmd: 'make'}));
	await expect.poll(() => told).toMatchObject([{toolUseId: 'run', endedAt: null}]);

	const line = `${JSON.stringify(output('run', 'Process exited with code 0\nOutput:\nmade'))}\n`;
	add(line.slice(0, 30));
	const [entry] = await listed(reader);
	expect((await reader.outline(entry)).counts.malformed).toBe(1);
	add(line.slice(30));
	await expect.poll(() => told[1]?.exit).toMatchObject({code: 0, output: 'made'});
	expect((await reader.outline(entry)).counts.malformed).toBe(0);
});

test('a long rollout shows its end before the rest has been read', async () => {
	const project = projectAtHome();
	rollout(project, idOf(1))(
		prompt('First'),
		...Array.from({length: 2000}, (_, n) => reply(`${n} ${'x'.repeat(400)}`)),
	);
	const {reader, entry} = await onlySession(project);
	const transcript = reader.open(entry);
	onTestFinished(() => transcript.close());
	await transcript.readEnd();
	const end = transcript.stepsAt(Number.POSITIVE_INFINITY, false);
	expect([transcript.state().isWhole, end.row(end.length - 1).text.slice(0, 4)]).toEqual([false, '1999']);
	await transcript.catchUp();
	expect(transcript.stepsAt(0, false).positionOf(2000)).toBe(end.positionOf(end.length - 1));
});

test('a copy with a byte order mark, CRLF and blank lines exports the same, wherever it lies', async () => {
	const project = projectAtHome();
	const add = rollout(project, idOf(1));
	add(prompt('Hello'), reply('Hi'));
	writeFileSync(project.path('copy.jsonl'), `\ufeff${readFileSync(add.path, 'utf8').replaceAll('\n', '\r\n\r\n')}`);
	const exported = target => sidelight(project, ['export', target, '--format', 'json']);
	const own = await exported(idOf(1));
	expect(JSON.parse(own.stdout)).toMatchObject({
		messages: [{content: 'Hello'}, {role: 'assistant'}],
		skippedLines: 1,
	});
	expect(await exported('copy.jsonl')).toEqual(own);
});
