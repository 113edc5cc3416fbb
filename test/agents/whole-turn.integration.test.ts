/** A turn is undone whole, or the rest is named. */
import {existsSync, readFileSync, symlinkSync} from 'node:fs';
import {describe, expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {shell} from '../support/recorder.js';
import {addWorktree, committed, inFolder} from '../support/repository.js';
import {storedBytes} from '../support/stored-bytes.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

async function inTurn(files, config) {
	const project = committed(testProject({'a.txt': 'old\n', ...files}));
	writeConfig(project, {...PATIENT, ...config});
	const agent = hookedAgent(project, {starts: true});
	await agent.hook('UserPromptSubmit', {prompt: 'Go.'});
	return {project, agent};
}

const undoTurn = (project, ...more) => sidelight(project, ['undo', '--turn', ...more]);
const authors = async project =>
	(await sidelightJson(project, ['log']))
		.reverse()
		.map(({path, author}) => `${path} ${author.certainty ?? author.kind}`);

describe('an ignored file', () => {
	const IGNORED = {
		'.gitignore': 'local*\ndist\nnode_modules\n*.db\n',
		'local.json': 'mine\n',
		'node_modules/x/i.js': 'mine\n',
	};

	test('that a tool names is stored first, and followed from then on, also after a restart', async () => {
		const {project, agent} = await inTurn(IGNORED);
		for (const path of ['local.json', 'node_modules/x/i.js', 'dist/deep/new.js'])
			await agent.write(path, 'agent\n');
		await sidelight(project, ['stop']);
		await agent.bash('echo more | tee -a local.js*');
		expect((await undoTurn(project, '--include-likely')).stderr).toBe('');
		expect([project.read('local.json'), project.read('node_modules/x/i.js')]).toEqual(['mine\n', 'mine\n']);
		expect(existsSync(project.path('dist'))).toBe(false);
	});

	test('that a command names comes back if it was changed, and is never stored if it was only read', async () => {
		const {project, agent} = await inTurn({...IGNORED, 'local key.pem': 'made-up-secret', 'dev.db': 'rows'});
		await agent.bash(`cat 'local key.pem'; cd node_modules && echo agent >x/i.js; rm ../local.json ../dev.db`);
		await undoTurn(project, '--include-likely');
		expect(['local.json', 'node_modules/x/i.js', 'dev.db'].map(project.read)).toEqual(['mine\n', 'mine\n', 'rows']);
		expect(storedBytes(project).includes('made-up-secret')).toBe(false);
	});

	test('is named if it cannot be recorded: excluded, a changed database, or a whole folder', async () => {
		const {project, agent} = await inTurn(
			{...IGNORED, 'dist/a.js': '', 'dev.db': 'rows'},
			{exclude: ['private.txt']},
		);
		await agent.write('a.txt', 'new\n');
		await agent.write('private.txt', 'new\n');
		await agent.bash('rm -r dist; echo more >> dev.db');
		const named = 'not recorded, so left out: private.txt, dist, dev.db\n';
		expect((await sidelight(project, ['diff', '--turn'])).stderr).toContain(named);
		expect((await undoTurn(project)).stderr).toContain(named);
	});
});

test('a write through a link is undone, or named where it leads out of the project', async () => {
	const {project, agent} = await inTurn({
		'.gitignore': 'real.txt\n',
		'real.txt': 'mine\n',
		'../outside.txt': '',
		'../other.txt': '',
	});
	for (const [target, link] of [
		['real.txt', 'in'],
		['../outside.txt', 'out'],
		['../other.txt', 'by-shell'],
	])
		symlinkSync(target, project.path(link));
	await agent.write('in', 'agent\n');
	await agent.write('out', 'agent\n');
	await agent.bash('echo agent > by-shell');
	const {skipped} = await sidelightJson(project, ['undo', '--turn']);
	expect([project.read('real.txt'), skipped]).toEqual([
		'mine\n',
		['../outside.txt', '../other.txt'].map(project.path),
	]);
});

test("a sibling repository and a subagent's worktree are named, and the same turn is undone there", async () => {
	const {project, agent} = await inTurn({'../api/b.txt': 'old\n'});
	const api = committed(inFolder(project, '../api'));
	await agent.write('../api/b.txt', 'earlier turn\n');
	await agent.hook('UserPromptSubmit', {prompt: 'Go on.'});
	await agent.write('../api/b.txt', 'this turn\n');
	const tree = addWorktree(project, 'task');
	await hookedAgent(tree, {agentId: 'helper', starts: true}).bash('echo new > a.txt');

	for (const command of ['diff', 'undo'])
		expect((await sidelight(project, [command, '--turn'])).stderr).toContain(
			`-C <folder>): ${api.root}, ${tree.root}\n`,
		);
	expect((await sidelight(project, ['diff', '--agent', 'helper'])).stderr).toContain(`: ${tree.root}\n`);
	for (const other of [api, tree]) await undoTurn(other, '--include-likely');
	expect([api.read('b.txt'), tree.read('a.txt')]).toEqual(['earlier turn\n', 'old\n']);
});

describe('a formatter hook', () => {
	const hooks = {PostToolUse: [{matcher: 'Edit|Write', hooks: [{type: 'command', command: 'format'}]}]};
	const FORMATTED = {'.claude/settings.json': JSON.stringify({hooks}), 'b.txt': 'old\n'};
	const batchOf = tool_name => ({tool_calls: [{tool_name, tool_use_id: 'any'}]});

	test.each(['before', 'after'])(
		"that ends %s sidelight's belongs to the call, and a later save does not",
		async order => {
			const {project, agent} = await inTurn(FORMATTED);
			await agent.call('Write', {file_path: project.path('a.txt'), content: 'new'}, () =>
				project.write('a.txt', order === 'before' ? 'NEW' : 'new'),
			);
			if (order === 'after') project.write('a.txt', 'NEW');
			await agent.hook('PostToolBatch', batchOf('Write'));
			await undoTurn(project);
			expect(project.read('a.txt')).toBe('old\n');
			project.write('a.txt', 'mine');
			expect((await authors(project)).at(-1)).toBe('a.txt other');
		},
	);

	test('may tidy other files too', async () => {
		const {project, agent} = await inTurn(FORMATTED);
		await agent.write('a.txt', 'new');
		project.write('b.txt', 'OLD');
		await agent.hook('PostToolBatch', batchOf('Write'));
		expect(await authors(project)).toEqual(['a.txt exact', 'b.txt likely']);
	});

	test('is only likely the author where the client does not say when its hooks ended', async () => {
		const {project, agent} = await inTurn(FORMATTED);
		await agent.write('a.txt', 'new');
		shell(project, 'echo NEW > a.txt; echo mine > b.txt');
		expect((await authors(project)).sort()).toEqual(['a.txt exact', 'a.txt likely', 'b.txt other']);
	});

	test('is not assumed where none is set up', async () => {
		const {project, agent} = await inTurn({});
		await agent.write('a.txt', 'new');
		project.write('a.txt', 'mine');
		expect(await authors(project)).toEqual(['a.txt exact', 'a.txt other']);
	});
});

test("commits that a rebase brings in are not the agent's work", async () => {
	const {project, agent} = await inTurn({'theirs.txt': 'old\n'});
	shell(
		project,
		'git worktree add -q ../upstream -b upstream; cd ../upstream; echo new > theirs.txt; git commit -qam theirs',
	);
	await agent.run('echo new > a.txt && git commit -qam mine && git rebase -q upstream');
	await undoTurn(project, '--include-likely');
	expect([project.read('a.txt'), project.read('theirs.txt')]).toEqual(['old\n', 'new\n']);
});

test('a Monitor call is the author of what it writes, also later if it names the file', async () => {
	const {project, agent} = await inTurn({});
	await agent.call('Monitor', {command: 'gen --out report.txt'}, () => project.write('a.txt', 'new'));
	shell(project, 'echo x > report.txt; echo x > mine.txt');
	expect((await authors(project)).sort()).toEqual(['a.txt likely', 'mine.txt other', 'report.txt likely']);
	await sidelight(project, ['init']);
	const [{matcher}] = JSON.parse(readFileSync(project.path('.claude/settings.local.json'))).hooks.PreToolUse;
	expect('Monitor').toMatch(new RegExp(matcher));
});

test('the person is told in the client when the size limit has cost something', async () => {
	const {agent} = await inTurn({}, {maxStoreMegabytes: 1});
	// The latest burst always stays, and a file's second edit starts another.
	for (const command of [
		'head -c 2000000 /dev/urandom > big',
		'rm big',
		'echo 1 > a.txt',
		'echo 2 > a.txt',
		'true',
	])
		await agent.bash(command);
	expect(agent.toldPerson).toEqual([expect.stringContaining('given up earlier versions of big')]);
});
