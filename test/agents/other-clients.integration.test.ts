/** The same stories with each of the real clients besides Claude Code. */
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {CLIENTS, gate, hasOtherClients, runOtherClient, trustInCodex} from '../support/other-clients.js';
import {testProject} from '../support/project.js';
import {hasRealClient, runClient, use} from '../support/real-client.js';
import {addWorktree, committed, git} from '../support/repository.js';
import {mistyped, PRICE, SHOP} from '../support/shop.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

const fine = name => `export const ${name}: number = 1;\n`;
const fileOf = name => `src/${name}.ts`;
const filesWithErrors = news => Array.from(news.matchAll(/^(\w+)\.ts:\n {2}✖/gm), match => match[1]).sort();
const done = [{type: 'text', text: 'All done.'}];

async function hookedProject(names, files = {}, config = {}) {
	const seeds = ['e1', 'e2', 's1', 's2', 'f1', 'f2', 'a1', 'a3'].map(name => [fileOf(name), fine(name)]);
	const all = {...SHOP, ...Object.fromEntries(seeds), 'src/old.ts': mistyped('old')};
	const project = committed(testProject({...all, ...files}));
	writeConfig(project, {...PATIENT, ...config});
	await sidelight(project, ['init', ...names.flatMap(name => ['--for', name])]);
	if (names.includes('codex')) await trustInCodex(project);
	return project;
}

describe.runIf(hasOtherClients).each(Object.keys(CLIENTS))('%s', name => {
	const client = CLIENTS[name];
	const exact = (breaks, reply) => ({breaks, reply, certainty: 'exact'});
	const edit = file => exact(file, client.edit(fileOf(file), fine(file).trim(), mistyped(file).trim()));
	const write = file => exact(file, client.write(fileOf(file), mistyped(file)));
	function sed(file, andThen = '') {
		const reply = client.shell(`sed -i "s/= 1/= 'text'/" ${fileOf(file)}${andThen}`);
		return {breaks: file, reply, certainty: 'likely'};
	}
	const [signature] = PRICE.split('\n');
	const MAIN = [
		exact(undefined, client.write(fileOf('clean'), fine('clean'))),
		...['e1', 'e2'].map(edit),
		...['w1', 'w2'].map(write),
		...['s1', 's2'].map(file => sed(file)),
		...['f1', 'f2'].map(file => sed(file, ' && ls missing')),
		exact('cart', client.edit(fileOf('price'), signature, signature.replace(')', ', _rate: number)'))),
		exact(undefined, client.edit(fileOf('old'), mistyped('old').trim(), `// Moved.\n${mistyped('old').trim()}`)),
	];
	const HELPER = [edit('a1'), write('a2'), sed('a3')];
	const repliesOf = steps => steps.map(({reply}) => reply);
	const expected = steps => [[], ...steps.map(({breaks}) => (breaks ? [breaks] : []))];

	test('after init alone, each of 12 errors is in the next request and no old one, and undo --turn leaves git clean', async () => {
		const project = await hookedProject([name]);
		const {newsOf} = await runOtherClient(project, name, {
			main: [...repliesOf(MAIN), ...client.delegate('HELPER: go.'), done],
			agents: {HELPER: [...repliesOf(HELPER), client.finish('Helped.')]},
		});
		const reported = thread => newsOf(thread).map(filesWithErrors);
		expect([...expected(MAIN), ...expected(HELPER)].flat()).toHaveLength(12);
		expect(reported('main').slice(0, MAIN.length + 1)).toEqual(expected(MAIN));
		expect(reported('HELPER')).toEqual(expected(HELPER));
		const onReturn = reported('main').slice(MAIN.length + 1);
		expect(onReturn.flat()).toEqual(['a1', 'a2', 'a3']);

		const log = (await sidelightJson(project, ['log'])).reverse();
		const authors = (steps, who) => steps.map(({certainty}) => `${name} ${who} ${certainty}`);
		expect(
			log.map(({author}) => `${author.client} ${author.agentId ? 'helper' : 'main'} ${author.certainty}`),
		).toEqual([...authors(MAIN, 'main'), ...authors(HELPER, 'helper')]);
		await expect
			.poll(() => sidelightJson(project, ['status']))
			.toMatchObject({
				trees: [{errors: 12}],
				sessions: [{id: log[0].author.sessionId, state: 'ended'}],
			});

		const said = await sidelightJson(project, ['report', '--turn']);
		expect(said.turns).toMatchObject([{prompt: 'Go.', reply: 'All done.', errors: 12}]);
		const exported = (...words) =>
			sidelight(project, ['export', log[0].author.sessionId, ...words, '--format', 'json']);
		expect((await exported()).stdout).toContain(log[0].author.toolUseId);
		expect((await exported('--agent', log.at(-1).author.agentId)).stdout).toContain(log.at(-1).author.toolUseId);

		const undo = (...words) => sidelight(project, ['undo', ...words, '--include-likely']);
		await undo('--step', log[1].author.toolUseId);
		await undo('--agent', log.at(-1).author.agentId);
		const changed = git(project, 'status', '--short').match(/\w+(?=\.ts)/g);
		expect(changed.sort().join(' ')).toBe('clean e2 f1 f2 old price s1 s2 w1 w2');
		expect(await undo('--turn')).toMatchObject({code: 0});
		expect(git(project, 'status', '--short')).toBe('');
	});

	test('it hears of its errors in a worktree, with the hooks of the project or of the user', async () => {
		const project = await hookedProject([]);
		for (const flags of [[], ['--global']]) {
			const tree = addWorktree(project, `tree${flags}`, `../tree${flags}`);
			await sidelight(project, ['init', '--for', name, ...flags]);
			if (name === 'codex') await trustInCodex(project);
			const {newsOf} = await runOtherClient(tree, name, {main: [edit('e1').reply, done]});
			expect(newsOf('main').map(filesWithErrors)).toEqual([[], ['e1']]);
			expect(git(tree, 'status', '--short')).toBe(' M src/e1.ts\n');
			await sidelight(project, ['init', '--remove', '--for', name, ...flags]);
		}
	});

	test('it hears of an undo, a comment and a concern, and its test runs are read', async () => {
		const failing = "import {test} from 'node:test';\ntest('adds', () => {\n\tthrow new Error('No.');\n});\n";
		const project = await hookedProject([name], {'a.test.mjs': failing});
		const pause = gate(project, 'person');
		const main = [
			write('w1').reply,
			client.shell(pause.command),
			client.shell('node --test'),
			client.edit('a.test.mjs', "test('adds', () => {", "test.skip('adds', () => {"),
			done,
		];
		const running = runOtherClient(project, name, {main});
		await pause.whenReached();
		expect((await sidelightJson(project, ['status'])).sessions).toMatchObject([{state: 'working'}]);
		await sidelight(project, ['undo', fileOf('w1')]);
		await sidelight(project, ['comment', 'src/price.ts:1', 'Is a Map<string, number> better?']);
		pause.open();
		const news = (await running).newsOf('main');
		expect(news[2]).toMatch(/the user undid changes in src\/w1.ts.*Is a Map.string, number. better\?/s);
		expect(news[4]).toMatch(/the user will see this about your edits:\n.*adds/);
		const {turns} = await sidelightJson(project, ['report', '--turn']);
		expect(turns).toMatchObject([
			{client: name, tests: {outcome: 'failed', failed: 1}, concerns: [{kind: 'test-skipped'}]},
		]);
	});

	// `opencode run` exits before a plugin can act.
	test.skipIf(name === 'opencode')('it and its subagent are sent back once, within the same turn', async () => {
		const project = await hookedProject([name], {}, {stopHook: true});
		const {newsOf} = await runOtherClient(project, name, {
			main: [edit('e1').reply, ...client.delegate('HELPER: go.'), done, write('w1').reply, done, done],
			agents: {HELPER: [edit('a1').reply, client.finish('Helped.'), client.finish('It has to stay.')]},
		});
		const sendings = thread =>
			newsOf(thread)
				.join()
				.match(/your edits leave \d+/g);
		expect([sendings('HELPER'), sendings('main')]).toEqual([['your edits leave 1'], ['your edits leave 2']]);
		expect(newsOf('main').slice(1).join()).not.toContain('&lt;');
		await sidelight(project, ['undo', '--turn']);
		expect(git(project, 'status', '--short')).toBe('');
	});
});

test.runIf(hasOtherClients && hasRealClient)(
	"with Claude Code and Codex in one tree, each hears of its own errors only, and one's turn is undone without the other's",
	async () => {
		const project = await hookedProject(['claude', 'codex'], {'notes.txt': 'one\n\n\n\n\n\ntwo\n'});
		await startWatch(project);
		const {codex} = CLIENTS;
		const gates = ['claude-1', 'codex-1', 'claude-2', 'codex-2'].map(name => gate(project, name));
		const writeAsClaude = (file_path, content) => use('Write', {file_path, content});
		const asClaude = [
			writeAsClaude(fileOf('c1'), mistyped('c1')),
			use('Bash', {command: gates[0].command}),
			use('Read', {file_path: 'notes.txt'}),
			use('Edit', {file_path: 'notes.txt', old_string: 'one', new_string: 'ONE'}),
			writeAsClaude(fileOf('c2'), mistyped('c2')),
			use('Bash', {command: gates[2].command}),
		];
		const asCodex = [
			codex.write(fileOf('x1'), mistyped('x1')),
			codex.shell(gates[1].command),
			codex.edit('notes.txt', 'two', 'TWO'),
			codex.write(fileOf('x2'), mistyped('x2')),
			codex.shell(gates[3].command),
		];
		const running = [
			runClient(project, {main: asClaude}, {home: join(project.base, 'claude-home')}),
			runOtherClient(project, 'codex', {main: asCodex}),
		];
		for (const pair of [gates.slice(0, 2), gates.slice(2)]) {
			await Promise.all(pair.map(each => each.whenReached()));
			for (const each of pair) each.open();
		}
		const heard = (await Promise.all(running)).map(({newsOf}) => newsOf('main').flatMap(filesWithErrors));
		expect(heard).toEqual([
			['c1', 'c2'],
			['x1', 'x2'],
		]);

		const {author} = (await sidelightJson(project, ['log'])).find(({path}) => path === fileOf('x1'));
		expect(await sidelight(project, ['undo', '--turn', '--session', author.sessionId])).toMatchObject({code: 0});
		expect(git(project, 'status', '--short')).toBe(' M notes.txt\n?? src/c1.ts\n?? src/c2.ts\n');
		expect(project.read('notes.txt')).toBe('ONE\n\n\n\n\n\ntwo\n');
	},
);
