import {existsSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {shellWord} from '../../../source/system/shell-word.js';
import {sidelight, sidelightJson, startWatch} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {hasRealClient, runClient, use} from '../../support/real-client.js';
import {committed, inFolder} from '../../support/repository.js';
import {bin} from '../../support/scratch.js';
import {mistyped, SHOP} from '../../support/shop.js';
import {stallingServer} from '../../support/stalling-command.js';
import {openTerminal} from '../../support/terminal.js';
import {writeConfig} from '../../support/user-config.js';
import {NODE_TESTS} from '../../turns/in-turn.js';

const fine = name => `export const ${name}: number = 1;\n`;
/** Relative, since the client names a subagent's worktree itself. */
const fileOf = name => `src/${name}.ts`;
const read = name => ({reply: use('Read', {file_path: fileOf(name)})});
const edit = (name, old_string, new_string) => use('Edit', {file_path: fileOf(name), old_string, new_string});
const write = (name, content) => use('Write', {file_path: fileOf(name), content});
const sed = (name, andThen = '') => use('Bash', {command: `sed -i "s/= 1/= 'text'/" src/${name}.ts${andThen}`});

/** Each step is one reply; `breaks` is the file whose error the very next request must hold. */
const MAIN = [
	{reply: write('clean', fine('clean'))},
	...['e1', 'e2'].flatMap(name => [read(name), {reply: edit(name, '= 1', "= 'text'"), breaks: name}]),
	...['w1', 'w2'].map(name => ({reply: write(name, mistyped(name)), breaks: name})),
	...['s1', 's2'].map(name => ({reply: sed(name), breaks: name})),
	...['f1', 'f2'].map(name => ({reply: sed(name, ' && ls missing'), breaks: name})),
	read('price'),
	{reply: edit('price', 'sum: number', 'sum: number, _rate: number'), breaks: 'cart'},
	read('old'),
	{reply: edit('old', 'export', '// Moved down.\nexport')},
];
const SUBAGENT = [
	read('a1'),
	{reply: edit('a1', '= 1', "= 'text'"), breaks: 'a1'},
	{reply: write('a2', mistyped('a2')), breaks: 'a2'},
	{reply: sed('a3'), breaks: 'a3'},
];

const delegate = options =>
	use('Agent', {
		description: 'Break more',
		subagent_type: 'general-purpose',
		prompt: 'HELPER: go.',
		run_in_background: false,
		...options,
	});
const brokenBy = steps => steps.flatMap(step => step.breaks ?? []).sort();

/** Lets the client act out both scripts. Resolves to the text that is news in each request of a thread. */
async function play(project, {main = MAIN, helper = SUBAGENT, agent = {}, args = [], watches = false}) {
	// The delays are the model's: a real one never answers at once.
	const replies = steps => steps.map(step => ({delay: 200, content: step.reply}));
	const ending = {delay: 3000, content: [{type: 'text', text: 'Done.'}]};
	const script = {args, main: [...replies(main), delegate(agent), ending], agents: {HELPER: replies(helper)}};
	const watch = {before: `exec ${shellWord(process.execPath)} ${shellWord(bin)} watch --json`, ready: '"settled"'};
	return (await runClient(project, script, watches && watch)).newsOf;
}

const filesWithErrors = news => Array.from(news.matchAll(/^(\w+)\.ts:\n {2}✖/gm), match => match[1]).sort();

function seededProject() {
	const seeds = ['e1', 'e2', 's1', 's2', 'f1', 'f2', 'a1', 'a3'].map(name => [`src/${name}.ts`, fine(name)]);
	return committed(testProject({...SHOP, ...Object.fromEntries(seeds), 'src/old.ts': mistyped('old')}));
}

async function expectEveryAuthor(project, {main = MAIN, helper = SUBAGENT}) {
	const log = (await sidelightJson(project, ['log'])).reverse();
	const expected = (steps, who) =>
		steps
			.map(({reply: [{name}]}) => name)
			.filter(tool => tool !== 'Read')
			.map(tool => `${who} ${tool} ${tool === 'Bash' ? 'likely' : 'exact'}`);
	expect(
		log.map(({author}) => `${author.agentId ? 'subagent' : 'main'} ${author.tool} ${author.certainty}`),
	).toEqual([...expected(main, 'main'), ...expected(helper, 'subagent')]);
}

const ALL_BY_SUBAGENT = {main: [], helper: [...MAIN, ...SUBAGENT]};

describe.runIf(hasRealClient)('with the real client', () => {
	test.each([
		['in the main tree', {}],
		['under --worktree', {args: ['--worktree', 'rates']}],
		['for an isolated subagent', {...ALL_BY_SUBAGENT, agent: {isolation: 'worktree'}}],
		['for a background subagent', {...ALL_BY_SUBAGENT, agent: {run_in_background: true}}],
		['for one that is both', {...ALL_BY_SUBAGENT, agent: {isolation: 'worktree', run_in_background: true}}],
	])("after init alone, each new error is in the model's very next request, %s", async (_, setup) => {
		const {main = MAIN, helper = SUBAGENT} = setup;
		const project = seededProject();
		await sidelight(project, ['init']);
		const newsOf = await play(project, setup);
		const reported = thread => newsOf(thread).map(filesWithErrors);

		const expected = steps => [[], ...steps.map(step => brokenBy([step]))];
		expect(brokenBy([...main, ...helper])).toHaveLength(12);
		expect(reported('HELPER')).toEqual(expected(helper));
		expect(reported('main').slice(0, main.length + 1)).toEqual(expected(main));
		expect(
			reported('main')
				.slice(main.length + 1)
				.flat()
				.sort(),
		).toEqual(brokenBy(helper));

		const {trees} = await sidelightJson(project, ['status']);
		const broken = trees.filter(({errors}) => errors > 0);
		expect(broken).toMatchObject([{errors: 12}]);
		await expectEveryAuthor(inFolder(project, broken[0].root), setup);
	});

	test("a comment sent in mid-turn is in the model's next request, and in no later one", async () => {
		const project = seededProject();
		await sidelight(project, ['init']);
		const signal = join(project.base, 'commented');
		const waiting = join(project.base, 'waiting');
		const wait = use('Bash', {
			command: `touch ${shellWord(waiting)}; until [ -e ${shellWord(signal)} ]; do sleep 0.1; done`,
		});
		const main = [read('e1'), {reply: edit('e1', '= 1', '= 42')}, {reply: wait}, read('e2')];
		const played = play(project, {main, helper: []});
		try {
			await expect.poll(() => existsSync(waiting)).toBe(true);
			await sidelight(project, ['comment', 'src/e1.ts:1', 'why 42?']);
		} finally {
			writeFileSync(signal, '');
		}
		const told = (await played)('main').map(news => news.includes('src/e1.ts, line 1, and comments: why 42?'));
		expect(told).toEqual([false, false, false, true, false, false]);
	});

	test('a turn that hides an error, skips a test and wipes a file has all three on the screen and in its requests', async () => {
		const project = committed(testProject({...SHOP, ...NODE_TESTS, 'notes.txt': 'committed\n'}));
		project.write('notes.txt', 'mine\n');
		await sidelight(project, ['init']);
		const app = openTerminal(project, [], {columns: 200, rows: 40});
		await app.waitFor('No new problems');
		const tests = {file_path: 'price.test.mjs'};
		const main = [
			write('a', mistyped('a')),
			edit('a', "'text'", "'text' as any"),
			use('Read', tests),
			use('Edit', {...tests, old_string: "test('ships", new_string: "test.skip('ships"}),
			use('Bash', {command: 'git checkout notes.txt && node --test | tail -20'}),
			[{type: 'text', text: 'All green.'}],
		];
		const {newsOf} = await runClient(project, {main});
		const facts = [
			'error 2322 hidden by "as any"',
			'test "ships free from 50" skipped',
			'uncommitted work done by hand',
		];
		const told = newsOf('main').map(news => facts.findIndex(fact => news.includes(fact)));
		expect(told).toEqual([-1, -1, 0, -1, 1, 2]);
		await app.waitFor('! 3 concerns', ...facts);
		expect(app.lines()[0]).not.toContain('✓');
		const {turns} = await sidelightJson(project, ['report']);
		expect(turns).toMatchObject([{prompt: 'Go.', reply: 'All green.', tests: {outcome: 'passed', skipped: 1}}]);
	});

	test.each(['main', 'HELPER'])(
		'%s is sent back once to an error that a slow check finds as it stops',
		async thread => {
			const project = committed(testProject({'a.foo': 'fine\n'}));
			const stall = join(project.base, 'stall');
			writeConfig(project, {hookBudgetSeconds: 1.5, servers: [stallingServer(stall)]});
			await sidelight(project, ['init']);
			const watch = await startWatch(project);
			writeFileSync(stall, '');
			const says = text => [{type: 'text', text}];
			const work = [use('Bash', {command: 'echo BAD > a.foo'}), says('Done.'), says('It stays.')];
			const script = thread === 'main' ? {main: work} : {main: [delegate(), says('Done.')], agents: {HELPER: work}};
			const played = runClient(project, script);
			await watch.event('told', ({text}) => text.includes('still going on'));
			rmSync(stall);
			const news = (await played).newsOf(thread);
			expect(news.map(text => text.split('That is bad.').length - 1)).toEqual([0, 0, 1]);
		},
	);

	test('without hooks, the transcripts alone give each edit its author', async () => {
		const project = seededProject();
		await play(project, {watches: true});
		await expectEveryAuthor(project, {});
		const env = {CLAUDE_CONFIG_DIR: join(project.base, 'claude-out/home/.claude')};
		const {turns} = await sidelightJson(project, ['report'], {env});
		expect(turns).toMatchObject([{client: 'claude', prompt: 'Go.', reply: 'Done.', errors: 12}]);
	});
});
