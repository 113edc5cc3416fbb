/** What the real clients do not do on demand, played with their payloads. */
import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {patch} from '../support/other-clients.js';
import {testProject} from '../support/project.js';
import {addWorktree, committed, git, inFolder} from '../support/repository.js';
import {mistyped, SHOP} from '../support/shop.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

async function watched(files) {
	const project = committed(testProject(files));
	writeConfig(project, PATIENT);
	await startWatch(project);
	async function send(client, payload) {
		const {code, stdout, stderr} = await sidelight(project, ['hook', '--for', client], {
			input: JSON.stringify(payload),
		});
		expect([code, stderr]).toEqual([0, '']);
		return stdout && JSON.parse(stdout);
	}
	const hook = (client, hook_event_name, fields) =>
		send(client, {hook_event_name, session_id: client, cwd: project.root, ...fields});
	const log = async () => (await sidelightJson(project, ['log'])).reverse();
	const authors = async () => (await log()).map(({path, author}) => `${path} ${author.certainty ?? author.kind}`);
	return {project, send, hook, log, authors};
}

const patchCall = (tool_use_id, from, to) => ({
	tool_name: 'apply_patch',
	tool_use_id,
	tool_input: {command: patch('*** Update File: a.txt', '@@', `-${from}`, `+${to}`)},
});

test("a rejected patch, which no hook follows, takes none of the person's edits", async () => {
	const {project, hook, authors} = await watched({'a.txt': 'one\n', 'b.txt': ''});
	await hook('codex', 'PreToolUse', patchCall('p', 'absent', 'x'));
	for (const name of ['a.txt', 'b.txt']) project.write(name, 'mine\n');
	expect((await authors()).sort()).toEqual(['a.txt other', 'b.txt other']);
	await hook('codex', 'Stop');
	expect((await authors()).sort()).toEqual(['a.txt other', 'b.txt other']);
});

test('two patches that land in one change to a file get a part each', async () => {
	const {project, hook, log} = await watched({'a.txt': 'one\r\ntwo\r\n'});
	const calls = [patchCall('p', 'one', '1'), patchCall('q', 'two', '2')];
	for (const call of calls) await hook('codex', 'PreToolUse', call);
	project.write('a.txt', '1\r\n2\r\n');
	for (const call of calls) await hook('codex', 'PostToolUse', call);
	expect((await log()).map(({author}) => `${author.toolUseId} ${author.certainty}`)).toEqual([
		'p exact',
		'q exact',
	]);
	await sidelight(project, ['undo', '--step', 'p']);
	expect(project.read('a.txt')).toBe('one\r\n2\r\n');
});

test.for(['Stop', 'Interrupt'])(
	'after %s, a command that nobody waits for claims what it names, and nothing else',
	async event => {
		const {project, hook, authors} = await watched({'a.txt': 'one\n'});
		await hook('codex', 'PreToolUse', {
			tool_name: 'Bash',
			tool_use_id: 'b',
			tool_input: {command: 'serve out.txt'},
		});
		await hook('codex', event);
		for (const name of ['a.txt', 'out.txt']) project.write(name, 'later\n');
		expect((await authors()).sort()).toEqual(['a.txt other', 'out.txt likely']);
	},
);

test('a command that nobody waits for keeps its edits beside later calls, and its agent is sent back to their errors', async () => {
	const {project, hook, authors} = await watched(SHOP);
	const bash = command => ({tool_name: 'Bash', tool_use_id: command, tool_input: {command}});
	await hook('codex', 'UserPromptSubmit', {prompt: 'Go.'});
	await hook('codex', 'PreToolUse', bash('generate'));
	for (const event of ['PreToolUse', 'PostToolUse']) await hook('codex', event, bash('ls'));
	project.write('src/g.ts', mistyped('g'));
	expect(await hook('codex', 'Stop')).toMatchObject({decision: 'block', reason: expect.stringContaining('g.ts')});
	expect(await authors()).toEqual(['src/g.ts likely']);
});

test.for([
	['codex', 'PreToolUse', cwd => ({cwd, tool_name: 'Bash', tool_use_id: cwd, tool_input: {command: 'ls'}})],
	['gemini', 'BeforeTool', dir_path => ({tool_name: 'run_shell_command', tool_input: {command: 'ls', dir_path}})],
	[
		'claude',
		'PreToolUse',
		path => ({tool_name: 'Bash', tool_use_id: path, tool_input: {command: `cd ${path} && ls`}}),
	],
])(
	"a command of %s starts an instance in the repository's other worktree, and in no other repository",
	async ([client, event, callIn]) => {
		const project = committed(testProject({'a.txt': '', '../other/b.txt': ''}));
		const other = committed(inFolder(project, '../other'));
		const tree = addWorktree(project, 'tree', '../tree');
		writeConfig(project, PATIENT);
		await sidelight(project, ['init', '--for', client]);
		const send = (hook_event_name, fields) => {
			const input = JSON.stringify({hook_event_name, session_id: 's', cwd: project.root, ...fields});
			return sidelight(project, ['hook', '--start', '--for', client], {input});
		};
		await send('SessionStart', {source: 'startup'});
		for (const {root} of [other, tree]) await send(event, callIn(root));
		const running = async place => (await sidelightJson(place, ['status'])).trees.map(each => each.running);
		expect([await running(project), await running(other)]).toEqual([[true, true], [false]]);
	},
);

test('calls of Gemini CLI that no transcript has get an id each, also where they are alike', async () => {
	const {project, hook, log} = await watched({'a.txt': ''});
	const call = {tool_name: 'run_shell_command', tool_input: {command: 'date >> a.txt'}};
	for (const text of ['1', '2']) {
		await hook('gemini', 'BeforeTool', call);
		project.write('a.txt', text);
		await hook('gemini', 'AfterTool', call);
	}
	const [first, second] = (await log()).map(({author}) => author);
	expect([first, second]).toMatchObject([{client: 'gemini'}, {client: 'gemini'}]);
	expect(first.toolUseId).not.toBe(second.toolUseId);
});

test('Gemini CLI is told nothing where it would drop it, and no bracket that it would escape', async () => {
	const {project, hook} = await watched(SHOP);
	project.write('src/a.ts', 'export const a: Set<() => void> = 1;\n');
	const call = {tool_name: 'replace', tool_input: {file_path: 'none.ts', old_string: 'a', new_string: 'b'}};
	expect(await hook('gemini', 'AfterTool', {...call, tool_response: {error: {type: 'file_not_found'}}})).toBe('');
	const {hookSpecificOutput} = await hook('gemini', 'AfterTool', {tool_name: 'run_shell_command', tool_input: {}});
	expect(hookSpecificOutput.additionalContext).toMatch(/^sidelight: The following[^<>]*'Set‹\(\) ⇒ void›'[^<>]*$/);
});

test('a message to Codex keeps to its bytes, with a long error and long comments', async () => {
	const {project, hook} = await watched(SHOP);
	await hook('codex', 'UserPromptSubmit', {prompt: 'Go.'});
	project.write('src/a.ts', `import '${'誤'.repeat(3500)}';\nexport {x} from '${'誤'.repeat(3500)}';\n`);
	for (const word of ['一', '二']) await sidelight(project, ['comment', 'src/price.ts:1', word.repeat(1900)]);
	const messages = [];
	for (const id of ['a', 'b', 'c', 'd']) {
		const answer = await hook('codex', 'PostToolUse', {
			tool_name: 'Bash',
			tool_use_id: id,
			tool_input: {command: 'ls'},
		});
		if (answer) messages.push(answer.hookSpecificOutput.additionalContext);
	}
	expect(Math.max(...messages.map(text => Buffer.byteLength(text)))).toBeLessThan(10_000);
	expect(messages.join()).toMatch(/^(?=.*✖)(?=.*一{1900})(?=.*二{1900})/s);
});

test('a running instance adds the hooks to a new worktree, unless its branch has settings of its own', async () => {
	const {project, hook} = await watched({'a.txt': ''});
	const own = addWorktree(project, 'own', '../own');
	own.write('.gemini/settings.json', '{}\n');
	git(own, 'add', '.');
	git(own, 'commit', '-qm', 'Settings');
	await sidelight(project, ['init', '--for', 'gemini']);
	const later = addWorktree(project, 'later', '../later');
	await hook('gemini', 'AfterTool', {tool_name: 'run_shell_command', tool_input: {}});
	expect([own.read('.gemini/settings.json'), later.read('.gemini/settings.json')]).toEqual([
		'{}\n',
		expect.stringContaining('--for gemini'),
	]);
});

test('no payload fails a hook, whichever client it is taken for', async () => {
	const {project, send} = await watched({...SHOP, 'src/a.ts': mistyped('a')});
	const folder = join(process.env.SIDELIGHT_CORPUS?.split(':')[0] ?? '', 'hook-payloads-other');
	const names = process.env.SIDELIGHT_CORPUS ? readdirSync(folder) : [];
	for (const name of names) {
		const text = readFileSync(join(folder, name), 'utf8').replaceAll('/home/user/project', project.root);
		await send(name.split('-')[0], {directory: project.root, ...JSON.parse(text)});
	}
	const events = ['PreToolUse', 'PostToolUse', 'AfterTool', 'tool.execute.after', 'chat.message', 'Newer'];
	for (const client of ['codex', 'gemini', 'opencode']) {
		for (const event of events) {
			const odd = {tool_name: 7, tool_input: [], transcript_path: project.root, output: null};
			const place = {cwd: project.root, directory: project.root};
			await send(client, {
				hook_event_name: event,
				hook: event,
				session_id: 's',
				input: {sessionID: 's'},
				...place,
				...odd,
			});
		}
	}
	expect(readdirSync(project.env.SIDELIGHT_STATE_DIR)).not.toContain('bugs.log');
});
