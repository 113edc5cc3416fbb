import {appendFileSync, mkdirSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {session} from '../support/transcript-lines.js';

const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\n';

async function watchedNotes(files = {}) {
	const project = testProject({'a.txt': LINES, 'b.txt': LINES, ...files});
	const watch = await startWatch(project);
	const log = async () => (await sidelightJson(project, ['log'])).reverse();
	const authors = async () =>
		(await log()).map(({path, author}) =>
			[path, author.tool, author.certainty ?? author.kind].filter(Boolean).join(' '),
		);
	return {project, watch, log, authors, agent: hookedAgent(project)};
}

test('three edits to one file in one reply are kept apart, each with its call, also after a restart', async () => {
	const {agent, log, watch} = await watchedNotes();
	const ids = [];
	for (const word of ['one', 'two', 'three']) ids.push((await agent.edit('a.txt', word, word.toUpperCase())).id);
	await watch.stop('SIGTERM');
	expect((await log()).map(edit => edit.author)).toEqual(
		ids.map(toolUseId => ({
			kind: 'agent',
			client: 'claude',
			sessionId: 'session-1',
			agentId: null,
			toolUseId,
			tool: 'Edit',
			certainty: 'exact',
		})),
	);
});

test("a change from before a call is another's, and one during it that its input does not explain is only likely", async () => {
	const {agent, project, authors} = await watchedNotes({'crlf.txt': '\ufeffa\r\nb\r\n'});
	project.write('b.txt', 'saved before\n');
	await agent.call('Edit', {file_path: project.path('a.txt'), old_string: 'one', new_string: '1'}, () =>
		project.write('a.txt', 'something else\n'),
	);
	await agent.bash('echo more >> b.txt');
	await agent.call('Edit', {file_path: project.path('crlf.txt'), old_string: 'a\nb', new_string: '$&\nb'}, () =>
		project.write('crlf.txt', '\ufeff$&\r\nb\r\n'),
	);
	project.write('b.txt', 'saved after\n');
	expect(await authors()).toEqual([
		'b.txt other',
		'a.txt Edit likely',
		'b.txt Bash likely',
		'crlf.txt Edit exact',
		'b.txt other',
	]);
});

test("with only the hook after each call, a later call does not take over an earlier one's edit", async () => {
	const {agent, project, log} = await watchedNotes();
	for (const name of ['a', 'b']) {
		project.write(`${name}.txt`, 'changed\n');
		await agent.hook('PostToolUse', {
			tool_name: 'Bash',
			tool_use_id: name,
			tool_input: {command: 'make'},
			duration_ms: 60_000,
		});
	}
	expect((await log()).map(edit => edit.author.toolUseId)).toEqual(['a', 'b']);
});

test('a call that never ran claims nothing', async () => {
	const {agent, project, authors} = await watchedNotes();
	await agent.hook('PreToolUse', {
		tool_name: 'Bash',
		tool_use_id: 'toolu_refused',
		tool_input: {command: 'rm a.txt'},
	});
	project.write('a.txt', 'saved while the permission prompt was open\n');
	await authors();
	await agent.hook('UserPromptSubmit', {prompt: 'No, not that'});
	expect(await authors()).toEqual(['a.txt other']);
});

test('without hooks, an edit is matched to the transcript line that arrives later', async () => {
	const {project, authors} = await watchedNotes();
	const timestamp = new Date().toISOString();
	project.write('a.txt', LINES.replace('one', '1'));
	expect(await authors()).toEqual(['a.txt other']);

	const folder = join(project.env.CLAUDE_CONFIG_DIR, 'projects', project.root.replace(/[^a-zA-Z0-9]/g, '-'));
	const call = {
		type: 'tool_use',
		id: 'toolu_late',
		name: 'Edit',
		input: {file_path: project.path('a.txt'), old_string: 'one', new_string: '1'},
	};
	mkdirSync(folder, {recursive: true});
	const line = {
		type: 'assistant',
		uuid: 'u1',
		sessionId: 's1',
		cwd: project.root,
		timestamp,
		message: {id: 'm1', content: [call]},
	};
	appendFileSync(join(folder, 's1.jsonl'), `${JSON.stringify(line)}\n`);
	await expect.poll(authors).toEqual(['a.txt Edit exact']);
});

test("undo --agent leaves exactly the others' work, in the same file too", async () => {
	const {project} = await watchedNotes();
	const [first, second] = ['a1', 'a2'].map(agentId => hookedAgent(project, {agentId}));
	await first.edit('a.txt', 'one', 'first 1');
	await second.edit('a.txt', 'four', 'second 4');
	project.write('b.txt', LINES.replace('seven', 'person 7'));
	await first.edit('b.txt', 'two', 'first 2');
	await first.write('new.txt', 'first\n');
	await first.edit('a.txt', 'seven', 'first 7');
	const before = ['a.txt', 'b.txt', 'new.txt'].map(project.read);

	expect(await sidelight(project, ['undo', '--agent', 'a1'])).toMatchObject({code: 0, stderr: ''});
	expect(project.read('a.txt')).toBe(LINES.replace('four', 'second 4'));
	expect(project.read('b.txt')).toBe(LINES.replace('seven', 'person 7'));
	expect(() => project.read('new.txt')).toThrow('ENOENT');
	await sidelight(project, ['redo']);
	expect(['a.txt', 'b.txt', 'new.txt'].map(project.read)).toEqual(before);
});

test('undo --turn takes the latest turn, and asks what to do with likely edits', async () => {
	const {project, agent, watch} = await watchedNotes();
	await agent.hook('UserPromptSubmit', {prompt: 'First'});
	await agent.edit('a.txt', 'one', '1');
	await agent.hook('UserPromptSubmit', {prompt: 'Second'});
	await agent.edit('a.txt', 'five', '5');
	await agent.bash('echo eight >> b.txt');
	await watch.stop('SIGTERM');

	const refused = await sidelight(project, ['undo', '--turn']);
	expect(refused).toMatchObject({code: 1, stdout: ''});
	expect(refused.stderr).toMatch(/#3 .* b\.txt .*likely[\s\S]*--include-likely/);
	await sidelight(project, ['undo', '--turn', '--exact-only']);
	expect([project.read('a.txt'), project.read('b.txt')]).toEqual([LINES.replace('one', '1'), `${LINES}eight\n`]);
	await sidelight(project, ['undo', '--turn', '--include-likely']);
	expect(project.read('b.txt')).toBe(LINES);
});

test('undo --turn needs --session when several are active, and --step takes one call', async () => {
	const {project, agent} = await watchedNotes();
	const {id} = await agent.edit('a.txt', 'one', '1');
	await hookedAgent(project, {sessionId: 'other-session'}).edit('b.txt', 'one', '1');
	expect(await sidelight(project, ['undo', '--turn'])).toMatchObject({
		code: 2,
		stderr: expect.stringContaining('--session'),
	});
	await sidelight(project, ['undo', '--turn', '--session', 'other']);
	await sidelight(project, ['undo', '--step', id]);
	expect([project.read('a.txt'), project.read('b.txt')]).toEqual([LINES, LINES]);
});

test('a session that has ended counts as active only until another edits', async () => {
	const {project, agent} = await watchedNotes();
	const next = hookedAgent(project, {sessionId: 'next-session'});
	await next.edit('b.txt', 'one', '1');
	await agent.edit('a.txt', 'one', '1');
	await agent.hook('SessionEnd');
	expect((await sidelight(project, ['undo', '--turn'])).stderr).toContain('--session');
	await next.edit('b.txt', 'two', '2');
	await sidelight(project, ['undo', '--turn']);
	expect([project.read('a.txt'), project.read('b.txt')]).toEqual([LINES.replace('one', '1'), LINES]);
});

test("a relative path starts at the call's own working folder, in a hook and in a transcript", async () => {
	const {project, agent, authors} = await watchedNotes({'sub/a.txt': LINES, 'sub/b.txt': LINES});
	const input = file_path => ({file_path, old_string: 'one', new_string: '1'});
	const fields = {cwd: project.path('sub'), tool_name: 'Edit', tool_use_id: 'hooked', tool_input: input('a.txt')};
	await agent.hook('PreToolUse', fields);
	for (const path of ['a.txt', 'sub/a.txt']) project.write(path, LINES.replace('one', '1'));
	await agent.hook('PostToolUse', fields);
	expect((await authors()).sort()).toEqual(['a.txt Edit likely', 'sub/a.txt Edit exact']);

	const main = session(project, 's1', {start: Date.now()});
	project.write('sub/b.txt', LINES.replace('one', '1'));
	main.add(main.user('Go'), main.call('written', 'Edit', input('b.txt'), {cwd: project.path('sub')}));
	await expect.poll(authors).toContain('sub/b.txt Edit exact');
});
