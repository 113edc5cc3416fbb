import {execFileSync} from 'node:child_process';
import {cpSync, readdirSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, startWatch} from '../support/command.js';
import {testProject} from '../support/project.js';
import {addWorktree, committed} from '../support/repository.js';
import {checkout} from '../support/scratch.js';
import {BROKEN_CALL, BROKEN_PRICE, SHOP} from '../support/shop.js';

const SETTINGS = '.claude/settings.local.json';
const THEIRS = {
	permissions: {allow: ['Bash(ls)']},
	hooks: {PostToolUse: [{matcher: 'Edit', hooks: [{type: 'command', command: 'lint'}]}], PreCompact: []},
};

test('keeps all else, changes nothing the second time, and --remove gives the file back as it was', async () => {
	const original = `${JSON.stringify(THEIRS, undefined, '\t')}\n`.replaceAll('\n', '\r\n');
	const project = testProject({[SETTINGS]: original});
	await sidelight(project, ['init']);
	const installed = project.read(SETTINGS);
	expect(JSON.parse(installed)).toMatchObject({
		permissions: THEIRS.permissions,
		hooks: {PostToolUse: [THEIRS.hooks.PostToolUse[0], {}]},
	});
	expect((await sidelight(project, ['init'])).stdout).toContain('already');
	expect(project.read(SETTINGS)).toBe(installed);
	await sidelight(project, ['init', '--remove']);
	expect(project.read(SETTINGS)).toBe(original);
});

test('--remove leaves no empty file or folder', async () => {
	const project = testProject({});
	await sidelight(project, ['init']);
	await sidelight(project, ['init', '--remove']);
	expect(readdirSync(project.root)).toEqual([]);
});

test('a byte order mark or an empty file is fine', async () => {
	for (const text of ['\ufeff{"model": "é"}', '\n']) {
		const project = testProject({[SETTINGS]: text});
		await sidelight(project, ['init']);
		expect(JSON.parse(project.read(SETTINGS))).toEqual({
			...JSON.parse(text.trim() || '{}'),
			hooks: expect.any(Object),
		});
	}
});

test.each(['{"hooks": ', '[]', '{"hooks": []}', '{"hooks": {"Stop": {}}}'])('refuses %s untouched', async text => {
	const project = testProject({[SETTINGS]: text});
	expect(await sidelight(project, ['init'])).toMatchObject({
		code: 2,
		stderr: expect.stringContaining('It is left as it is'),
	});
	expect(project.read(SETTINGS)).toBe(text);
});

test('the command works from an install that is off PATH, with a space and a quote in its path, and replaces an older one', async () => {
	const project = testProject(SHOP);
	const install = join(project.base, "my tools/it's here");
	for (const name of ['dist', 'package.json']) cpSync(join(checkout, name), join(install, name), {recursive: true});
	await sidelight(project, ['init']);
	execFileSync(process.execPath, [join(install, 'dist/sidelight.cjs'), 'init'], {
		cwd: project.root,
		env: project.env,
	});
	const groups = JSON.parse(project.read(SETTINGS)).hooks.PostToolUse;
	expect(groups).toHaveLength(1);
	expect(groups[0].hooks[0].command).toContain('my tools');

	await startWatch(project);
	project.write('src/price.ts', BROKEN_PRICE);
	const input = JSON.stringify({
		hook_event_name: 'PostToolUse',
		session_id: 's',
		cwd: project.path('src'),
		tool_name: 'Bash',
		tool_use_id: 't',
	});
	const output = execFileSync('/bin/sh', ['-c', groups[0].hooks[0].command], {
		input,
		env: {...project.env, PATH: '/nonexistent'},
	});
	expect(JSON.parse(output).hookSpecificOutput.additionalContext).toContain(BROKEN_CALL);
});

const commandsIn = text =>
	new Set(
		Object.values(JSON.parse(text).hooks).flatMap(groups =>
			groups.map(({hooks}) => / hook( --start)?/.exec(hooks[0].command)[0]),
		),
	);
const hookFindings = async project =>
	(await sidelight(project, ['doctor'])).stdout.split('Claude Code')[1].split('Store')[0];

test('hooks of the first release are left as they are until init upgrades them, and --no-start keeps their behaviour', async () => {
	const hooks = [
		{type: 'command', command: `${process.execPath} ${checkout}/dist/sidelight.cjs hook 2>/dev/null || true`},
	];
	const project = testProject({
		[SETTINGS]: JSON.stringify({hooks: {PostToolUse: [{matcher: 'Edit|Write', hooks}]}}),
	});
	expect(await hookFindings(project)).toContain('another install or version');
	await sidelight(project, ['init']);
	expect(commandsIn(project.read(SETTINGS))).toEqual(new Set([' hook --start']));
	await sidelight(project, ['init', '--no-start']);
	expect(commandsIn(project.read(SETTINGS))).toEqual(new Set([' hook']));
	expect(await hookFindings(project)).toContain('only while sidelight runs');
});

test('hooks that lack the waiting one are outdated, and init adds it', async () => {
	const project = testProject({});
	await sidelight(project, ['init']);
	const installed = project.read(SETTINGS);
	const settings = JSON.parse(installed);
	expect(settings.hooks.Stop[0].hooks.pop()).toMatchObject({asyncRewake: true});
	project.write(SETTINGS, `${JSON.stringify(settings, undefined, 2)}\n`);
	expect(await hookFindings(project)).toContain('another install or version');
	await sidelight(project, ['init']);
	expect(project.read(SETTINGS)).toBe(installed);
});

test('the matchers take whole tool names', async () => {
	const project = testProject({});
	await sidelight(project, ['init']);
	const {PreToolUse, PostToolUse} = JSON.parse(project.read(SETTINGS)).hooks;
	const tools = ['Write', 'TodoWrite', 'Bash', 'BashOutput', 'TaskCreate', 'AgentOutput'];
	for (const [{matcher}] of [PreToolUse, PostToolUse])
		expect(tools.filter(tool => new RegExp(matcher).test(tool))).toEqual(['Write', 'Bash']);
});

test('from a worktree it also installs in the main tree, where the client looks, and doctor lists the trees', async () => {
	const project = committed(testProject(SHOP));
	const tree = addWorktree(project, 'a', '../a');
	await sidelight(tree, ['init']);
	expect(await hookFindings(addWorktree(project, 'b'))).toContain(`✓ The hooks are in ${project.path(SETTINGS)}`);
	expect((await sidelight(project, ['doctor'])).stdout).toContain(`The worktree ${tree.root} is not watched now.`);
});

test('init and doctor say when disableAllHooks turns the hooks off', async () => {
	const project = testProject({'.claude/settings.json': '{"disableAllHooks": true}'});
	expect((await sidelight(project, ['init'])).stderr).toContain('disableAllHooks');
	expect(await hookFindings(project)).toMatch(/✖ No hook runs, because .*settings\.json/);
});
