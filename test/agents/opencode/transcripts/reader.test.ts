import {execFileSync} from 'node:child_process';
import {mkdirSync, readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../../../support/command.js';
import {
	followedCalls,
	listed,
	projectAtHome,
	readerOf,
	START,
	stepLines,
} from '../../../support/other-transcripts.js';
import {checkout} from '../../../support/scratch.js';
import {session} from '../../../support/transcript-lines.js';

const SCHEMA = `PRAGMA journal_mode = WAL;
	CREATE TABLE session (id PRIMARY KEY, parent_id, directory, title, revert, time_updated);
	CREATE TABLE message (id PRIMARY KEY, session_id, time_created, time_updated, data);
	CREATE TABLE part (id PRIMARY KEY, message_id, session_id, time_created, time_updated, data);`;
const WRITER = `const database = new (require('libsql'))(process.argv[1]);
	database.exec(require('fs').readFileSync(0, 'utf8'));
	database.close();`;

/** Each `write` is a process of its own, as opencode is. */
function database(project) {
	const folder = join(project.env.HOME, '.local/share/opencode');
	const path = join(folder, 'opencode.db');
	mkdirSync(folder, {recursive: true});
	let time = START;
	const quoted = value => (typeof value === 'string' ? `'${value}'` : String(value));
	const put = (table, ...values) => `REPLACE INTO ${table} VALUES (${values.map(quoted)});`;
	const write = (...lines) =>
		execFileSync(process.execPath, ['-e', WRITER, path], {cwd: checkout, input: lines.join('\n')});
	write(SCHEMA);
	return {
		folder,
		path,
		write,
		session: (id, title, parent = null) => put('session', id, parent, project.root, title, null, time),
		message: (id, data, own = 'root') => put('message', id, own, ++time, time, JSON.stringify(data)),
		part: (id, message, data, own = 'root') => put('part', id, message, own, ++time, time, JSON.stringify(data)),
	};
}

const text = words => ({type: 'text', text: words});
const tool = (callID, name, state) => ({type: 'tool', callID, tool: name, state});

test('rows are followed as they change, are reverted and are deleted', async () => {
	const project = projectAtHome();
	const told = followedCalls(project);
	const {write, session, message, part} = database(project);
	const input = {command: 'make'};
	write(
		session('root', 'New session - 2026-01-05'),
		...[message('m1', {role: 'user'}), part('p1', 'm1', text('Make it'))],
		...[message('m2', {role: 'assistant', modelID: 'big'}), part('p2', 'm2', text(''))],
		part('p3', 'm2', tool('run', 'bash', {status: 'running', input})),
	);
	await expect.poll(() => told).toMatchObject([{toolUseId: 'run', sessionId: 'root', endedAt: null}]);
	const reader = await readerOf(project, 'opencode');
	const [entry] = await listed(reader);
	expect(entry).toMatchObject({title: 'Make it', model: 'big'});
	expect(await stepLines(reader, entry)).toEqual(['Prompt Make it', 'bash make']);

	const printed = 'a\n\nsidelight: printed';
	const ended = {
		status: 'completed',
		input,
		output: `${printed}\n\nsidelight: ours`,
		metadata: {output: printed, exit: 2},
	};
	const refused = {status: 'error', input: {filePath: 'a.ts', content: ''}, error: 'The user rejected permission'};
	write(
		...[part('p2', 'm2', text('Making')), part('p3', 'm2', tool('run', 'bash', ended))],
		part('p4', 'm2', tool('refused', 'write', refused)),
		part('p5', 'm2', {type: 'step-finish', tokens: {input: 5, output: 1, reasoning: 1, cache: {read: 9}}}),
		...[message('m3', {role: 'user'}), part('p6', 'm3', text('Again')), part('p7', 'm3', {type: 'novel'})],
	);
	await expect
		.poll(() => told.slice(1))
		.toMatchObject([{exit: {code: 2, output: printed}}, {paths: [], failed: true}]);
	const kept = ['Prompt Make it', 'Reply Making', '!bash make', 'Hook sidelight: ours', '!write a.ts'];
	expect(await stepLines(reader, entry)).toEqual([...kept, 'Prompt Again']);
	expect((await reader.outline(entry)).tokens).toEqual({input: 5, output: 2, cacheRead: 9, cacheWrite: 0});

	write(`UPDATE session SET revert = '{"messageID":"m3"}';`);
	expect(await stepLines(reader, entry)).toEqual([...kept, '~Prompt Again']);
	write("DELETE FROM part WHERE message_id = 'm3';");
	expect(await stepLines(reader, entry)).toEqual(kept);
});

test('child sessions are subagents of the root, and reading leaves the folder as it was', async () => {
	const project = projectAtHome();
	const {write, session, message, part, folder, path} = database(project);
	const task = {
		status: 'completed',
		input: {description: 'Review', subagent_type: 'general'},
		metadata: {sessionId: 'child'},
	};
	write(
		...[
			session('root', 'Delegate'),
			session('child', 'Review (@general)', 'root'),
			session('inner', 'Dig', 'child'),
		],
		...[message('m1', {role: 'assistant'}), part('p1', 'm1', tool('call', 'task', task))],
		...[message('m2', {role: 'user'}, 'inner'), part('p2', 'm2', text('Deep down'), 'inner')],
	);
	const before = readFileSync(path);
	expect(readdirSync(folder)).toEqual(['opencode.db']);
	const agents = [
		{agentId: 'child', parentAgentId: null, toolUseId: 'call', agentType: 'general', description: 'Review'},
		{agentId: 'inner', parentAgentId: 'child'},
	];
	expect(await sidelightJson(project, ['sessions'])).toMatchObject([{id: 'root', client: 'opencode', agents}]);
	expect(await sidelightJson(project, ['search', 'deep'])).toMatchObject([{sessionId: 'root', agentId: 'inner'}]);
	expect(readdirSync(folder)).toEqual(['opencode.db']);
	expect(readFileSync(path).equals(before)).toBe(true);
});

test.each([
	['of another schema', ({write}) => write('DROP TABLE session;')],
	['that is none', ({path}) => writeFileSync(path, 'Not a database, but long enough to be looked at. '.repeat(20))],
])("a database %s hides no other client's sessions", async (_, spoil) => {
	const project = projectAtHome();
	const other = session(project, 'claude-1');
	other.add(other.user('Still here'));
	spoil(database(project));
	const {stdout, stderr} = await sidelight(project, ['sessions']);
	expect(stdout).toMatch(/^Still here\n {2}claude-1 {2}claude/);
	expect(stderr).toMatch(/^Cannot read .*opencode\.db: /);
});
