/** Runs when SIDELIGHT_RIG names a rig's script, which plays the model, and SIDELIGHT_CLIENT a Claude Code binary. */
import {execFile} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {promisify} from 'node:util';
import {describe, expect, test} from 'vitest';
import {shellWord} from '../../source/base/shell-word.js';
import {sidelight, sidelightJson} from '../support/command.js';
import {testProject} from '../support/project.js';
import {bin} from '../support/scratch.js';
import {mistyped, SHOP} from '../support/shop.js';

const {SIDELIGHT_RIG: rig, SIDELIGHT_CLIENT: client} = process.env;

const use = (name, input) => [{type: 'tool_use', name, input}];
const fine = name => `export const ${name}: number = 1;\n`;
const read = name => ({reply: use('Read', {file_path: `$PROJECT/src/${name}.ts`})});
const edit = (name, old_string, new_string) =>
	use('Edit', {file_path: `$PROJECT/src/${name}.ts`, old_string, new_string});
const write = (name, content) => use('Write', {file_path: `$PROJECT/src/${name}.ts`, content});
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

const stringsIn = value => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

/** Lets the client act out both scripts beside `sidelight watch`, and resolves to the folder of the rig's records. */
async function play(project) {
	const [scenario, out] = [join(project.base, 'scenario.json'), join(project.base, 'out')];
	const delegate = use('Agent', {
		description: 'Break more',
		subagent_type: 'general-purpose',
		prompt: 'HELPER: go.',
		run_in_background: false,
	});
	// The delays are the model's: a real one never answers at once.
	const replies = steps => steps.map(step => ({delay: 200, content: step.reply}));
	const ending = {delay: 3000, content: [{type: 'text', text: 'Done.'}]};
	const env = {SIDELIGHT_STATE_DIR: project.env.SIDELIGHT_STATE_DIR};
	writeFileSync(
		scenario,
		JSON.stringify({
			prompt: 'Go.',
			env,
			main: [...replies(MAIN), delegate, ending],
			agents: {HELPER: replies(SUBAGENT)},
		}),
	);
	const before = `exec ${shellWord(process.execPath)} ${shellWord(bin)} watch --json`;
	const options = {client, scenario, project: project.root, out, before, ready: '"settled"'};
	await promisify(execFile)(process.execPath, [
		rig,
		...Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]),
	]);
	return out;
}

function seededProject() {
	const seeds = ['e1', 'e2', 's1', 's2', 'f1', 'f2', 'a1', 'a3'].map(name => [`src/${name}.ts`, fine(name)]);
	return testProject({...SHOP, ...Object.fromEntries(seeds), 'src/old.ts': mistyped('old')});
}

async function expectEveryAuthor(project) {
	const log = (await sidelightJson(project, ['log'])).reverse();
	const expected = (steps, who) =>
		steps
			.map(({reply: [{name}]}) => name)
			.filter(tool => tool !== 'Read')
			.map(tool => `${who} ${tool} ${tool === 'Bash' ? 'likely' : 'exact'}`);
	expect(
		log.map(({author}) => `${author.agentId ? 'subagent' : 'main'} ${author.tool} ${author.certainty}`),
	).toEqual([...expected(MAIN, 'main'), ...expected(SUBAGENT, 'subagent')]);
}

describe.skipIf(!rig || !client)('with the real client', () => {
	test("each new error is in the model's very next request", async () => {
		const project = seededProject();
		await sidelight(project, ['init']);
		const out = await play(project);

		const requests = readFileSync(join(out, 'requests.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
		const reportedIn = (thread, turn) => {
			const {file} = requests.find(request => request.thread === thread && request.turn === turn);
			const {messages} = JSON.parse(readFileSync(join(out, file), 'utf8'));
			const news = stringsIn(
				messages.slice(messages.findLastIndex(message => message.role === 'assistant') + 1),
			).join('\n');
			return Array.from(news.matchAll(/^(\w+)\.ts:\n {2}✖/gm), match => match[1]);
		};
		expect([...MAIN, ...SUBAGENT].filter(step => step.breaks)).toHaveLength(12);
		for (const [thread, steps] of [
			['main', MAIN],
			['HELPER', SUBAGENT],
		]) {
			expect(steps.map((_, turn) => reportedIn(thread, turn + 1))).toEqual(
				steps.map(step => (step.breaks ? [step.breaks] : [])),
			);
		}
		expect(reportedIn('main', MAIN.length + 1)).toEqual(['a1', 'a2', 'a3']);

		await expectEveryAuthor(project);
	});

	test('without hooks, the transcripts alone give each edit its author', async () => {
		const project = seededProject();
		await play(project);
		await expectEveryAuthor(project);
	});
});
