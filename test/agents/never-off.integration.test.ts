/** Hooks go on working, or the person is told. */
import {execFileSync} from 'node:child_process';
import {existsSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {obstacle} from '../../source/agents/claude-code/settings-files.js';
import {sidelight, sidelightJson} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {instancePid, liveInstances} from '../support/instances.js';
import {testProject} from '../support/project.js';
import {shell} from '../support/recorder.js';
import {committed, inFolder} from '../support/repository.js';
import {bin, writeFiles} from '../support/scratch.js';
import {BROKEN_PRICE, SHOP} from '../support/shop.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

const SETTINGS = '.claude/settings.local.json';

async function hooked(files) {
	const project = committed(testProject({'a.txt': 'old\n', ...files}));
	writeConfig(project, PATIENT);
	await sidelight(project, ['init']);
	return {project, agent: hookedAgent(project, {starts: true})};
}

/** A folder for PATH that holds only these programs. */
function pathWith(project, programs) {
	const folder = join(project.base, 'bin');
	writeFiles(folder, {'.keep': ''});
	for (const [name, target] of Object.entries(programs)) symlinkSync(target, join(folder, name));
	return folder;
}

/** Runs the line that `init` wrote, and gives what it prints. */
function runWritten(project, hook_event_name, PATH) {
	const {command} = JSON.parse(project.read(SETTINGS)).hooks[hook_event_name][0].hooks[0];
	const input = JSON.stringify({hook_event_name, session_id: 's', cwd: project.root, source: 'startup'});
	return execFileSync('/bin/sh', ['-c', command], {input, env: {...project.env, PATH}, encoding: 'utf8'});
}

const takeAway = (project, ...paths) =>
	project.write(
		SETTINGS,
		paths.reduce((text, path) => text.replaceAll(path, `/gone${path}`), project.read(SETTINGS)),
	);
const doctor = (project, PATH) => sidelight(project, ['doctor'], {env: {PATH}});

test.each([
	['Node has been upgraded', [process.execPath], {node: process.execPath}],
	['they were written in a container', [process.execPath, bin], {node: process.execPath, sidelight: bin}],
])('the hooks work from PATH when %s', async (_, gone, programs) => {
	const {project} = await hooked();
	takeAway(project, ...gone);
	const PATH = pathWith(project, programs);
	expect(runWritten(project, 'SessionStart', PATH)).not.toContain('cannot be run');
	expect(liveInstances(project)).toHaveLength(1);
	expect((await doctor(project, PATH)).stdout).toMatch(/• The hooks in .* another install/);
});

test('with nothing to run, the person is told at each prompt, the agent goes on, and doctor fails', async () => {
	const {project} = await hooked();
	takeAway(project, process.execPath, bin);
	const PATH = pathWith(project, {node: process.execPath});
	for (const event of ['SessionStart', 'UserPromptSubmit'])
		expect(JSON.parse(runWritten(project, event, PATH)).systemMessage).toContain('sidelight cannot be run');
	expect(runWritten(project, 'PreToolUse', PATH)).toBe('');
	expect(await doctor(project, PATH)).toMatchObject({
		code: 1,
		stdout: expect.stringMatching(/✖ The hooks .* cannot run/),
	});
});

test('an instance whose Node has gone makes way for another', async () => {
	const {project} = await hooked();
	const node = join(project.base, 'node');
	shell(project, `cp '${process.execPath}' '${node}'`);
	const input = JSON.stringify({hook_event_name: 'SessionStart', session_id: 's', cwd: project.root});
	execFileSync(node, [bin, 'hook', '--start'], {input, env: project.env});
	expect(liveInstances(project)).toHaveLength(1);
	shell(project, `rm '${node}'`);
	await expect.poll(() => liveInstances(project)).toEqual([]);
});

test("git clean by the agent or by the person leaves the hooks and the person's permissions in place", async () => {
	const {project, agent} = await hooked({
		'.gitignore': '.claude\n',
		[SETTINGS]: '{"permissions": {"allow": ["Bash(ls)"]}}',
	});
	const settings = project.read(SETTINGS);
	await agent.run('git clean -fdxq');
	expect([project.read(SETTINGS), agent.toldPerson]).toEqual([settings, [expect.stringContaining('has them now')]]);
	shell(project, 'git clean -fdxq');
	await expect.poll(() => existsSync(project.path(SETTINGS))).toBe(true);

	await sidelight(project, ['stop']);
	shell(project, 'git clean -fdxq');
	expect(await sidelight(project, ['doctor'])).toMatchObject({
		code: 1,
		stdout: expect.stringContaining('have gone'),
	});
});

test('hooks that the person took out stay out, and so do those that a stash holds', async () => {
	const {project, agent} = await hooked();
	await agent.run('git stash -q --all');
	expect(agent.toldPerson).toEqual([expect.stringContaining('while a stash holds')]);
	expect(await agent.run('git stash pop -q')).toBe(0);
	await sidelight(project, ['init', '--remove']);
	await agent.run('true');
	expect(existsSync(project.path(SETTINGS))).toBe(false);
});

test('every worktree of a bare repository gets them, a new one too', async () => {
	const project = committed(testProject({'a.txt': 'old\n'}));
	writeConfig(project, PATIENT);
	shell(
		project,
		'git clone -q --bare . ../bare; cd ../bare; git worktree add -q ../main main; git worktree add -q ../one',
	);
	const main = inFolder(project, '../main');
	await sidelight(main, ['init']);
	const hasHooks = name => existsSync(main.path(`../${name}/${SETTINGS}`));
	expect(hasHooks('one')).toBe(true);
	await hookedAgent(main, {starts: true}).run('git worktree add -q ../two');
	expect([hasHooks('two'), shell(main, 'git -C ../two status --porcelain')]).toEqual([true, '']);
	await sidelight(main, ['init', '--remove']);
	expect(['main', 'one', 'two'].filter(hasHooks)).toEqual([]);
});

test.each([
	['goes into', 'cd shop && echo new > a.txt'],
	['names a file of', 'echo new > shop/a.txt'],
])('global hooks cover a repository that a command %s, from the folder above', async (_, command) => {
	const project = committed(testProject({'a.txt': 'old\n'}));
	writeConfig(project, PATIENT);
	await sidelight(project, ['init', '--global']);
	const agent = hookedAgent(inFolder(project, '..'), {starts: true, env: {CLAUDE_PROJECT_DIR: project.base}});
	await agent.hook('UserPromptSubmit', {prompt: 'Go.'});
	await agent.run(command);
	await sidelight(project, ['undo', '--turn', '--include-likely']);
	expect([project.read('a.txt'), agent.toldPerson]).toEqual(['old\n', []]);
});

test('an instance whose recorder dies ends, and the next hook starts another', async () => {
	const {project} = await hooked();
	const [trigger, preload] = ['crash', 'preload.cjs'].map(name => join(project.base, name));
	const script = `const {existsSync, rmSync} = require('node:fs');
		if (!require('node:worker_threads').isMainThread) setInterval(() => {
			if (!existsSync(${JSON.stringify(trigger)})) return;
			rmSync(${JSON.stringify(trigger)});
			throw new Error('made up');
		}, 20);`;
	writeFiles('/', {[preload]: script});
	const agent = hookedAgent(project, {starts: true, env: {NODE_OPTIONS: `--require ${preload}`}});
	await agent.write('a.txt', 'one\n');
	const first = instancePid(project);
	writeFiles('/', {[trigger]: ''});
	await expect.poll(() => liveInstances(project)).toEqual([]);
	await agent.write('a.txt', 'two\n');
	expect(instancePid(project)).not.toBe(first);
	expect((await sidelightJson(project, ['log'])).map(({author}) => author.certainty)).toEqual(['exact', 'exact']);
});

test.each([
	['managed-settings.json', {allowManagedHooksOnly: true}, true],
	['managed-settings.json', {disableAllHooks: true}, true],
	['managed-settings.d/10-hooks.json', {strictPluginOnlyCustomization: ['hooks']}, true],
	['managed-settings.d/10-hooks.json', {strictPluginOnlyCustomization: ['mcp']}, false],
])('%s with %j turns them off: %s', (name, settings, isOff) => {
	const project = testProject({[`../managed/${name}`]: JSON.stringify(settings)});
	expect(obstacle(project.root, project.path('../managed'))?.cause.includes(name) ?? false).toBe(isOff);
});

test.each([
	['at once', ''],
	['after its removal has been recorded', 'check'],
])('a copy that takes the place of the project %s is checked, with its history', async (_, between) => {
	const {project, agent} = await hooked(SHOP);
	await agent.write('a.txt', 'one\n');
	const above = {...project, root: project.base};
	shell(above, 'cp -r shop copy; mv shop old');
	if (between) await sidelight(above, ['-C', project.root, between]);
	shell(above, 'mv copy shop');
	project.write('src/price.ts', BROKEN_PRICE);
	expect((await sidelightJson(project, ['check'])).status).toBe('problems');
	// This call starts an instance, and does not wait for its servers.
	const starting = await agent.bash('true');
	await sidelight(project, ['check']);
	expect(starting.told + (await agent.bash('true')).told).toContain('cart.ts');
	expect((await sidelightJson(project, ['log'])).at(-1).path).toBe('a.txt');
});
