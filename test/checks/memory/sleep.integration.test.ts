/** Checkers that sleep, in real instances. */
import {execFileSync} from 'node:child_process';
import {readFileSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {untilAsleep} from '../../support/agreement.js';
import {sidelight, sidelightJson, startWatch, until} from '../../support/command.js';
import {expectAgreement, LIMIT, repositoryFor} from '../../support/expect-agreement.js';
import {hookedAgent} from '../../support/hooked-agent.js';
import {instancePid} from '../../support/instances.js';
import {familyOf, processes} from '../../support/processes.js';
import {testProject} from '../../support/project.js';
import {committed} from '../../support/repository.js';
import {linkPackages} from '../../support/tool-packages.js';
import {PATIENT, writeConfig} from '../../support/user-config.js';
import {TYPED, typeChanges, using} from '../../support/web-agreement.js';
import {compilerCommand, placeOf} from '../../support/web-commands.js';
import {needPackages, tsconfig} from '../../support/web-project.js';

const SHOP = {
	'tsconfig.json': tsconfig({lib: ['es5']}),
	'src/price.ts': 'export const price = 1;\n',
	'src/cart.ts':
		"import {price} from './price';\nexport const due: number = price;\nexport const old: string = 1;\n",
};

async function errorsIn(project, options) {
	const {problems} = await sidelightJson(project, ['check', '--all'], options);
	const errors = problems.filter(({severity}) => severity === 'error');
	return errors.map(({path, line, isNew, editId}) => `${path}:${line} ${isNew ? `by ${editId}` : 'old'}`);
}
const awakeIn = async project => (await sidelightJson(project, ['status'])).trees[0].awakeCheckers;
const compilersOf = project => {
	const family = familyOf(instancePid(project));
	return processes().filter(({pid, command}) => family.includes(pid) && command.includes('--lsp'));
};

test('a checker that sleeps has no process, keeps its results, and wakes for an edit', async () => {
	const project = testProject(SHOP);
	writeConfig(project, {sleepMinutes: 0});
	await startWatch(project);
	await until(() => compilersOf(project).length === 0);
	project.write('notes.md', 'Nothing that a compiler reads.\n');
	expect(await errorsIn(project)).toEqual(['src/cart.ts:3 old']);
	expect(compilersOf(project)).toEqual([]);

	project.write('src/price.ts', "export const price = '1';\n");
	expect(await errorsIn(project)).toEqual(['src/cart.ts:2 by 2', 'src/cart.ts:3 old']);
});

test.for([
	[
		'an edit',
		(agent, project) =>
			agent.hook('PreToolUse', {
				tool_name: 'Edit',
				tool_use_id: 'a',
				tool_input: {file_path: project.path('src/cart.ts')},
			}),
	],
	['a command that names its file', agent => agent.bash('cat src/cart.ts')],
	['a prompt', agent => agent.hook('UserPromptSubmit', {prompt: 'Go on.'})],
])('a restart serves stored results with no process, and %s wakes the checker', async ([, wake]) => {
	const project = testProject(SHOP);
	await startWatch(project);
	await sidelight(project, ['stop']);
	await startWatch(project, {env: {TERM_SESSION_ID: 'another'}});
	const agent = hookedAgent(project);
	await agent.bash('true');
	expect((await sidelight(project, ['check', '--all'])).stdout).toContain("Type 'number' is not assignable");
	expect(compilersOf(project)).toEqual([]);

	await wake(agent, project);
	await until(() => compilersOf(project).length === 1);
	expect(await errorsIn(project)).toEqual(['src/cart.ts:3 old']);
});

test.for([
	['another variable', () => {}, {GOFLAGS: '-tags=other'}],
	['a new file', project => project.write('src/more.ts', '')],
	[
		'a damaged file of results',
		project =>
			execFileSync(
				'sh',
				['-c', 'for f in "$SIDELIGHT_STATE_DIR"/projects/*/results.json; do truncate -s 99 "$f"; done'],
				{env: project.env},
			),
	],
])('stored results are not used after %s', async ([, change, env]) => {
	const project = testProject(SHOP);
	await startWatch(project);
	await sidelight(project, ['stop']);
	change(project);
	await startWatch(project, {env});
	expect(compilersOf(project)).toHaveLength(1);
	expect(await errorsIn(project)).toEqual(['src/cart.ts:3 old']);
});

test('an edit just before a stop is checked after the restart', async () => {
	const project = testProject(SHOP);
	const watch = await startWatch(project);
	process.kill(watch.instancePid(), 'SIGSTOP');
	project.write('src/price.ts', "export const price = '1';\n");
	process.kill(watch.instancePid(), 'SIGTERM');
	process.kill(watch.instancePid(), 'SIGCONT');
	await watch.closed;
	await startWatch(project);
	expect(await errorsIn(project)).toEqual(['src/cart.ts:2 by 1', 'src/cart.ts:3 old']);
});

test('a build stays stale for a deleted source, however often its checker sleeps', async () => {
	const project = testProject({
		'.gitignore': 'dist\n',
		'lib/package.json': '{"name": "lib"}',
		'lib/tsconfig.json': tsconfig({lib: ['es5'], noEmit: false, declaration: true, outDir: 'dist', rootDir: 'src'}),
		'lib/src/index.ts': 'export const one = 1;\n',
		'lib/src/gone.ts': 'export const two = 2;\n',
		'app/package.json': '{"name": "app"}',
		'app/tsconfig.json': tsconfig({lib: ['es5']}),
		'app/src/a.ts': "export * from '../../lib/dist/gone';\n",
		'lib/dist/gone.d.ts': 'export declare const two = 2;\n',
	});
	writeConfig(project, {sleepMinutes: 0});
	await startWatch(project);
	const status = async () => (await sidelightJson(project, ['check'])).status;
	expect(await status()).toBe('clean');
	await untilAsleep(project);
	rmSync(project.path('lib/src/gone.ts'));
	expect(await status()).toBe('incomplete');
	await untilAsleep(project);
	project.write('app/src/a.ts', `${project.read('app/src/a.ts')}\n`);
	expect(await status()).toBe('incomplete');
});

test('an edit wakes only the linters that it reaches', async context => {
	needPackages(context, 'eslint-9');
	const files = {'.gitignore': 'node_modules\n', 'package.json': '{"type": "module"}'};
	for (const name of ['a', 'b']) {
		files[`${name}/package.json`] = '{"type": "module", "scripts": {"lint": "eslint ."}}';
		files[`${name}/eslint.config.js`] = "export default [{rules: {'no-debugger': 'error'}}];\n";
		files[`${name}/main.js`] = 'export {};\n';
	}
	const project = repositoryFor('eslint', files);
	linkPackages(project, 'eslint-9');
	await startWatch(project);
	await sidelight(project, ['stop']);
	await startWatch(project);
	expect(await awakeIn(project)).toBe(0);

	project.write('a/main.js', 'debugger;\n');
	project.write('a/added.js', 'debugger;\n');
	expect(await errorsIn(project)).toEqual([
		expect.stringContaining('a/added.js:1 by'),
		expect.stringContaining('a/main.js:1 by'),
	]);
	expect(await awakeIn(project)).toBe(1);
});

test('worktrees take turns under a small budget, and each agent hears of its error', async () => {
	const project = committed(testProject(SHOP));
	writeConfig(project, {...PATIENT, maxMemoryMegabytes: 100});
	const trees = ['one', 'two', 'three'].map(name => {
		const root = `${project.base}/${name}`;
		execFileSync('git', ['worktree', 'add', '-q', root], {cwd: project.root, env: project.env});
		const path = file => `${root}/${file}`;
		return {
			...project,
			root,
			path,
			read: file => readFileSync(path(file), 'utf8'),
			write: (file, text) => project.write(`../${name}/${file}`, text),
		};
	});
	const told = await Promise.all(
		trees.map(async (tree, n) => {
			await startWatch(tree, {ready: 'ready'});
			return (await hookedAgent(tree, {sessionId: `session-${n}`}).edit('src/price.ts', '1', "'1'")).told;
		}),
	);
	expect(told.map(text => text.match(/✖.*/g))).toEqual(trees.map(() => [expect.stringContaining('[Line 2:14]')]));
	const awake = async () =>
		(await sidelightJson(project, ['status'])).trees.reduce((sum, tree) => sum + tree.awakeCheckers, 0);
	await until(async () => (await awake()) <= 1);

	expect((await sidelight(project, ['status'])).stdout).toMatch(
		/\nMemory \d+ MB \(\d+ MB of 100 MB for all projects\) · Disk [\d.]+ [KM]B\n$/,
	);
	expect((await sidelight(trees[0], ['doctor'])).stdout).toMatch(
		/• Memory: \d+ MB in 3 instances, of a budget of 100 MB/,
	);
});

test.for(['asleep', 'stopped'])(
	"TypeScript's errors agree with tsc's after changes made while %s",
	LIMIT,
	async (rest, context) => {
		needPackages(context, 'web');
		const project = repositoryFor('typescript', {...TYPED, 'app/src/main.ts': using(call => `${call}.toFixed()`)});
		linkPackages(project, 'web');
		const changes = [
			...typeChanges('boolean'),
			{what: 'a new ignored source', path: 'app/src/generated/more.ts', to: 'absent();\n'},
		];
		await expectAgreement(project, {
			changes,
			reference: compilerCommand('tsc'),
			opened: 'app',
			place: placeOf,
			rest,
		});
	},
);

test('a lone project that is over the budget keeps its compiler for the first edit', async () => {
	const project = testProject(SHOP);
	writeConfig(project, {maxMemoryMegabytes: 10});
	await startWatch(project);
	const compilers = compilersOf(project);
	const usage = join(project.env.SIDELIGHT_STATE_DIR, `memory/${instancePid(project)}.json`);
	await until(() => JSON.parse(readFileSync(usage, 'utf8')).checkers.every(({state}) => state === 'idle'));
	project.write('src/price.ts', "export const price = '1';\n");
	expect(await errorsIn(project)).toEqual(['src/cart.ts:2 by 1', 'src/cart.ts:3 old']);
	expect([compilers.length, compilersOf(project)]).toEqual([1, compilers]);
});
