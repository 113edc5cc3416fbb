import {readFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {textsBetween} from '../../source/agents/authors/call-chain.js';
import {sidelight, sidelightJson, startWatch, until} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {session} from '../support/transcript-lines.js';

const LINES = 'one\n-\n-\n-\ntwo\n';

async function watched(files = {'a.txt': LINES}) {
	const project = testProject(files);
	const watch = await startWatch(project);
	const log = async () => (await sidelightJson(project, ['log'])).reverse();
	const makers = async () => (await log()).map(({author}) => `${author.toolUseId} ${author.certainty}`);
	const edit = (old_string, new_string) => ({file_path: project.path('a.txt'), old_string, new_string});
	return {project, watch, log, makers, edit};
}

/** Announces all the calls, writes their joint result at once, and ends them. */
async function together(project, calls, result) {
	const fields = Object.entries(calls).map(([id, tool_input]) => ({
		tool_name: 'content' in tool_input ? 'Write' : 'Edit',
		tool_input,
		tool_use_id: id,
	}));
	const hook = (event, call) => hookedAgent(project, {agentId: `agent-${call.tool_use_id}`}).hook(event, call);
	for (const call of fields) await hook('PreToolUse', call);
	project.write('a.txt', result);
	for (const call of fields) await hook('PostToolUse', call);
}

test.each([
	['LF', text => text],
	['CRLF and a byte order mark', text => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('two calls in one change to a file with %s are undone apart', async (_, saved) => {
	const {project, watch, makers, edit} = await watched({'a.txt': saved(LINES)});
	await together(
		project,
		{a: edit('one\n-', 'ONE\n+'), b: edit('two', 'two\nthree')},
		saved('ONE\n+\n-\n-\ntwo\nthree\n'),
	);
	expect(await makers()).toEqual(['a exact', 'b exact']);
	const announced = watch.events.filter(({event}) => event === 'edit').map(each => each.edit.lines);
	expect(announced).toEqual([
		{added: 2, removed: 2},
		{added: 1, removed: 0},
	]);
	await sidelight(project, ['undo', '--agent', 'agent-a']);
	expect(readFileSync(project.path('a.txt'))).toEqual(Buffer.from(saved('one\n-\n-\n-\ntwo\nthree\n')));
});

test('a file that is written and edited at once is a creation and a change', async () => {
	const {project, log, edit} = await watched({});
	await together(
		project,
		{b: edit('one', '1'), a: {file_path: project.path('a.txt'), content: LINES}},
		'1\n-\n-\n-\ntwo\n',
	);
	expect((await log()).map(({kind, author}) => `${kind} ${author.toolUseId}`)).toEqual(['create a', 'modify b']);
});

test('a change that the calls do not explain to the byte stays whole, and is only likely theirs', async () => {
	const {project, makers, edit} = await watched();
	await together(project, {a: edit('one', '1'), b: edit('two', '2')}, '1\n-\n- \n-\n2\n');
	expect(await makers()).toEqual([expect.stringMatching(/likely$/)]);
});

test('with no hook, a change is split when the transcript tells of its calls, and rewinds stay true', async () => {
	const {project, log, makers, edit} = await watched();
	const transcript = session(project, 'session-1', {start: Date.now()});
	project.write('a.txt', '1\n-\n-\n-\n2\n');
	await log();
	const timestamp = new Date().toISOString();
	project.write('b.txt', 'later');
	await log();
	const calls = [
		['a', edit('one', '1')],
		['b', edit('two', '2')],
	];
	transcript.add(
		transcript.user('go', {timestamp}),
		...calls.map(([id, input]) => transcript.call(id, 'Edit', input, {timestamp})),
		...calls.map(([id]) => transcript.result(id, 'done', {timestamp})),
	);
	await expect.poll(makers).toEqual(['a exact', expect.not.stringContaining('exact'), 'b exact']);
	project.write('b.txt', 'last');
	await sidelight(project, ['rewind', '2']);
	expect([project.read('a.txt'), project.read('b.txt')]).toEqual(['1\n-\n-\n-\n2\n', 'later']);
	await sidelight(project, ['rewind', '1']);
	expect(project.read('a.txt')).toBe('1\n-\n-\n-\ntwo\n');
});

test('among many calls, those that have not run yet are passed over, and a hopeless search ends', () => {
	const text = done => Array.from({length: 30}, (_, at) => (done(at) ? `new ${at};` : `old ${at};`)).join('\n');
	const calls = Array.from({length: 30}, (_, at) => ({
		effect: {kind: 'replacements', replacements: [{from: `old ${at};`, to: `new ${at};`}]},
		startedAt: at,
	}));
	const between = after =>
		textsBetween(calls, {before: {kind: 'text', text: text(() => false)}, after: {kind: 'text', text: after}});
	expect(between(text(at => at % 10 === 9))).toEqual([text(at => at === 9), text(at => at === 9 || at === 19)]);
	expect(between(`${text(() => true)} and more`)).toEqual([]);
});

test('a background subagent stays in the turn that started it, also after a restart', async () => {
	const {project, watch} = await watched({});
	const [main, early, late] = [undefined, 'early', 'late'].map(agentId => hookedAgent(project, {agentId}));
	await main.hook('UserPromptSubmit', {prompt: 'first'});
	await early.hook('SubagentStart');
	await main.hook('UserPromptSubmit', {prompt: 'second'});
	await watch.stop('SIGTERM');
	await startWatch(project);
	await late.hook('SubagentStart');
	for (const [name, agent] of Object.entries({main, early, late})) await agent.write(name, 'x');
	const {files} = await sidelightJson(project, ['undo', '--turn']);
	expect(files.map(file => file.path)).toEqual(['late', 'main']);
});

test.each([
	['names its parent', {parentAgentId: 'outer'}],
	['names only the call', {toolUseId: 'toolu_inner', spawnDepth: 2}],
])('by the transcripts, so does the subagent that it starts later, whose sidecar %s', async (_, meta) => {
	const {project, log} = await watched({});
	const transcript = session(project, 'session-1');
	const [outer, inner] = [transcript.agent('outer', {spawnDepth: 1}), transcript.agent('inner', meta)];
	const ago = seconds => ({timestamp: new Date(Date.now() - seconds * 1000).toISOString()});
	transcript.add(transcript.user('first', ago(60)), transcript.user('second', ago(40)));
	outer.add(outer.user('look into it', ago(50)), outer.call('toolu_inner', 'Agent', {}, ago(30)));
	inner.add(inner.user('do a part', ago(30)));
	for (const agentId of ['outer', 'inner', undefined])
		await hookedAgent(project, {agentId}).write(agentId ?? 'main', 'x');
	await until(async () => (await log()).length === 3);
	const {files} = await sidelightJson(project, ['undo', '--turn']);
	expect(files.map(file => file.path)).toEqual(['main']);
});
