import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {shellWord} from '../../../source/system/shell-word.js';
import {sidelight, startWatch} from '../../support/command.js';
import {testProject} from '../../support/project.js';
import {hasRealClient, runClient, use} from '../../support/real-client.js';
import {treeOf} from '../../support/recorder.js';
import {committed} from '../../support/repository.js';
import {rounds} from '../../support/rounds.js';
import {need} from '../../support/servers.js';
import {mistyped, SHOP} from '../../support/shop.js';
import {PATIENT, writeConfig} from '../../support/user-config.js';

const SETTINGS = '.claude/settings.local.json';
const TURNS_OF_EACH_ORDER = rounds(2, 10);
const UNTIDY = 'export const  rate =  1\nexport const  tax =  2\n';

/** Has the two hooks after each call end in this order, by making one wait for the other's mark. */
function addPrettier(project, order) {
	const mark = shellWord(join(project.base, 'ended'));
	const first = command => `${command}; touch ${mark}`;
	const second = command => `until [ -e ${mark} ]; do sleep 0.05; done; rm ${mark}; ${command}`;
	const [ours, theirs] = order === 'sidelight' ? [first, second] : [second, first];
	const prettier = `${shellWord(process.env.SIDELIGHT_TOOLS)}/bin/prettier --write "$path" >/dev/null`;
	const format = `path=$(node -p 'JSON.parse(fs.readFileSync(0)).tool_input.file_path'); ${theirs(prettier)}`;
	const settings = JSON.parse(project.read(SETTINGS));
	const groups = settings.hooks.PostToolUse;
	groups[0].hooks[0].command = ours(groups[0].hooks[0].command);
	groups.push({matcher: 'Edit|Write', hooks: [{type: 'command', command: format}]});
	project.write(SETTINGS, JSON.stringify(settings));
}

describe.runIf(hasRealClient)('with the real client', () => {
	test.for(['sidelight', 'Prettier'])(
		'undo --turn takes back what Prettier made of each edit, if the hook of %s ends first',
		{timeout: 400_000},
		async (order, context) => {
			need(context, 'prettier');
			const project = committed(testProject({...SHOP, 'src/rate.ts': UNTIDY}));
			writeConfig(project, PATIENT);
			await sidelight(project, ['init']);
			addPrettier(project, order);
			await startWatch(project);
			const before = treeOf(project.path('src'));
			for (let turn = 1; turn <= TURNS_OF_EACH_ORDER; turn++) {
				const main = [
					use('Read', {file_path: 'src/rate.ts'}),
					use('Edit', {file_path: 'src/rate.ts', old_string: '=  1', new_string: `=  ${turn}0`}),
					use('Write', {file_path: 'src/new.ts', content: `export const  turn =  ${turn}`}),
				];
				await runClient(project, {main});
				expect([project.read('src/rate.ts'), project.read('src/new.ts')]).toEqual([
					`export const rate = ${turn}0;\nexport const tax = 2;\n`,
					`export const turn = ${turn};\n`,
				]);
				const {code, stderr} = await sidelight(project, ['undo', '--turn']);
				expect({turn, code, stderr, tree: treeOf(project.path('src'))}).toEqual({
					turn,
					code: 0,
					stderr: '',
					tree: before,
				});
			}
		},
	);

	test("the hooks outlast the agent's git clean, in its session and the next", async () => {
		const project = committed(testProject(SHOP));
		writeConfig(project, PATIENT);
		await sidelight(project, ['init']);
		const write = name => use('Write', {file_path: `src/${name}.ts`, content: mistyped(name)});
		const first = await runClient(project, {main: [use('Bash', {command: 'git clean -fdx'}), write('a')]});
		expect(first.newsOf('main').at(-1)).toContain('a.ts:');
		await sidelight(project, ['stop']);
		const next = await runClient(project, {main: [write('b')]});
		expect(next.newsOf('main').at(-1)).toContain('b.ts:');
	});

	test('with sidelight gone, the client is given a message for the person, and the agent goes on', async () => {
		const project = committed(testProject(SHOP));
		await sidelight(project, ['init']);
		project.write(SETTINGS, project.read(SETTINGS).replaceAll('/dist/sidelight.cjs', '/gone/sidelight.cjs'));
		const args = ['--output-format', 'stream-json', '--verbose'];
		const {output} = await runClient(project, {args, main: [use('Write', {file_path: 'a.txt', content: 'a'})]});
		expect([output.includes('sidelight cannot be run'), project.read('a.txt')]).toEqual([true, 'a']);
	});
});
