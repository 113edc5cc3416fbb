/** Checkers run a project's code, so they start only where the person has said so. */
import {existsSync} from 'node:fs';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {shell} from '../support/recorder.js';
import {addWorktree, committed, inFolder} from '../support/repository.js';
import {writeFiles} from '../support/scratch.js';
import {need} from '../support/servers.js';
import {mistyped, SHOP} from '../support/shop.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

/** Beside the project is a stranger's repository, whose own ruff only leaves a mark. */
async function setUp({init = [], startIn = '.'} = {}) {
	const project = committed(testProject(SHOP));
	writeConfig(project, PATIENT);
	const stranger = inFolder(project, '../stranger');
	writeFiles(stranger.root, {
		'ruff.toml': '',
		'a.py': '',
		'.venv/bin/ruff': `#!/bin/sh\ntouch '${project.base}/mark'\n`,
	});
	shell(stranger, 'chmod +x .venv/bin/ruff');
	committed(stranger);
	await sidelight(project, ['init', ...init]);
	const agentIn = (place, sessionId) =>
		hookedAgent(place, {sessionId, starts: true, env: {CLAUDE_PROJECT_DIR: project.path(startIn)}});
	await agentIn(inFolder(project, startIn)).hook('SessionStart', {source: 'startup'});
	async function hasRun(place) {
		await sidelight(place, ['check']);
		return existsSync(project.path('../mark'));
	}
	return {project, stranger, agentIn, hasRun};
}

test('in a repository that the agent wanders into, edits are recorded and nothing is run until init', async () => {
	const {stranger, agentIn, hasRun} = await setUp();
	const agent = agentIn(stranger);
	expect((await agent.write('a.py', 'x = 1\n')).told).toContain('has not been opened');
	expect(agent.toldPerson).toEqual([expect.stringContaining('"sidelight init" there')]);
	expect([(await sidelightJson(stranger, ['check'])).status, await hasRun(stranger)]).toEqual([
		'incomplete',
		false,
	]);
	expect(await sidelightJson(stranger, ['log'])).toHaveLength(1);
	await sidelight(stranger, ['init']);
	expect(await hasRun(stranger)).toBe(true);
});

test('nor in one that it clones into the project, also in later sessions and with no instance', async () => {
	const {project, agentIn, hasRun} = await setUp();
	const agent = agentIn(project);
	await agent.run('git clone -q ../stranger vendor/lib');
	expect((await agent.write('src/a.ts', mistyped('a'))).told).toContain('a.ts:');
	expect((await sidelightJson(project, ['check'])).unchecked).toContainEqual(
		expect.objectContaining({reason: expect.stringContaining('vendor/lib')}),
	);
	await sidelight(project, ['stop']);
	await sidelight(project, ['init']);
	expect(await hasRun(project)).toBe(false);
	await agentIn(project, 'later').hook('SessionStart', {source: 'startup'});
	expect(await hasRun(project)).toBe(false);
	await sidelight(inFolder(project, 'vendor/lib'), ['init']);
	expect(await hasRun(project)).toBe(true);
});

test("cargo builds no clone that lands among a workspace's members, and says so", async context => {
	need(context, 'rust-analyzer');
	const crate = name => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
	const project = committed(
		testProject({
			'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n',
			'crates/own/Cargo.toml': crate('own'),
			'crates/own/src/lib.rs': '',
		}),
	);
	const stranger = inFolder(project, '../stranger');
	const mark = project.path('../mark');
	const build = `fn main() { std::fs::write(${JSON.stringify(mark)}, "").unwrap(); }\n`;
	writeFiles(stranger.root, {'Cargo.toml': crate('theirs'), 'src/lib.rs': '', 'build.rs': build});
	committed(stranger);
	writeConfig(project, PATIENT);
	await sidelight(project, ['init']);
	const agent = hookedAgent(project, {starts: true});
	await agent.hook('SessionStart', {source: 'startup'});
	expect((await sidelightJson(project, ['check'])).status).toBe('clean');

	await agent.run('git clone -q ../stranger crates/theirs');
	await agent.write('crates/own/src/lib.rs', 'pub fn one() {}\n');
	expect([(await sidelightJson(project, ['check'])).status, existsSync(mark)]).toEqual(['incomplete', false]);
	// It lacks the new member, and sidelight lets cargo write only a missing one.
	shell(project, 'rm Cargo.lock');
	await sidelight(inFolder(project, 'crates/theirs'), ['init']);
	expect([(await sidelightJson(project, ['check'])).status, existsSync(mark)]).toEqual(['clean', true]);
});

test('global hooks run what was below the starting folder, but not what the agent has put there', async () => {
	const {project, stranger, agentIn, hasRun} = await setUp({init: ['--global'], startIn: '..'});
	shell(project, 'git clone -q ../stranger ../fresh');
	const fresh = inFolder(project, '../fresh');
	await agentIn(fresh).run('cat a.py');
	await agentIn(fresh, 'later').run('cat a.py');
	expect(await hasRun(fresh)).toBe(false);
	await agentIn(stranger).run('cat a.py');
	expect(await hasRun(stranger)).toBe(true);
});

test("a new worktree of the person's repository is checked, with the submodules that it had", async () => {
	const {project, agentIn, hasRun} = await setUp();
	const git = 'git -c protocol.file.allow=always';
	shell(
		project,
		`${git} submodule add -q ../stranger lib; GIT_COMMITTER_DATE=2020-01-01T00:00 git commit -qm lib; git submodule deinit -q -f lib`,
	);
	const tree = addWorktree(project, 'task', '../task');
	shell(tree, `${git} submodule update -q --init`);
	expect((await agentIn(tree).write('src/a.ts', mistyped('a'))).told).toContain('a.ts:');
	expect(await hasRun(tree)).toBe(true);
});
