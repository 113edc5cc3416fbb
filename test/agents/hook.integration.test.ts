import {existsSync, readdirSync, rmSync, statSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {describe, expect, test} from 'vitest';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {testProject} from '../support/project.js';
import {BROKEN_CALL, BROKEN_PRICE, mistyped, PRICE, SHOP} from '../support/shop.js';
import {stallingServer} from '../support/stalling-command.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

const block = summary =>
	`<new-diagnostics>The following new diagnostic issues were detected:\n\n${summary}</new-diagnostics>`;

async function watchedShop(files = {}, options = {}) {
	const project = testProject({...SHOP, 'src/old.ts': mistyped('old'), ...files});
	writeConfig(project, PATIENT);
	return {project, watch: await startWatch(project, options), agent: hookedAgent(project)};
}

describe('what the agent is told', () => {
	test('its new error in another file, once, and nothing of old errors, hints or clean edits', async () => {
		const {agent, watch} = await watchedShop();
		expect((await agent.write('src/hint.ts', 'const unused = 1;\nexport {};\n')).told).toBe('');
		expect((await agent.write('src/price.ts', BROKEN_PRICE)).told).toBe(block(`cart.ts:\n  ${BROKEN_CALL}`));
		expect((await agent.edit('src/old.ts', 'export', '// Moved down.\nexport')).told).toBe('');
		expect(await watch.event('told')).toEqual({
			event: 'told',
			sessionId: 'session-1',
			agentId: null,
			text: block(`cart.ts:\n  ${BROKEN_CALL}`),
		});
	});

	test('after a failed Bash command too, and again when a fixed problem returns', async () => {
		const {agent, project} = await watchedShop({'broken.txt': BROKEN_PRICE});
		expect((await agent.bash('cp broken.txt src/price.ts', 'PostToolUseFailure')).told).toContain(BROKEN_CALL);
		project.write('src/price.ts', PRICE);
		await sidelight(project, ['check']);
		expect((await agent.bash('cp broken.txt src/price.ts')).told).toContain(BROKEN_CALL);
	});

	test("a subagent hears of its own, never of a sibling's, and the main agent of all", async () => {
		const {agent, project} = await watchedShop();
		const [first, second] = ['a1', 'a2'].map(agentId => hookedAgent(project, {agentId}));
		await second.hook('SubagentStart');
		expect((await first.write('src/first.ts', mistyped('a'))).told).toContain('first.ts:');
		const {told} = await second.write('src/second.ts', mistyped('b'));
		expect(told.match(/\w+\.ts:/g)).toEqual(['second.ts:']);
		const main = await agent.hook('PostToolUse', {tool_name: 'Agent', tool_use_id: 'toolu_1', tool_input: {}});
		expect(main.match(/\w+\.ts:/g)).toEqual(['first.ts:', 'second.ts:']);
	});

	test('a new session is not told of what was broken before it began', async () => {
		const {agent, project} = await watchedShop();
		project.write('src/earlier.ts', mistyped('a'));
		await agent.hook('SessionStart', {source: 'startup'});
		expect((await agent.write('src/own.ts', mistyped('b'))).told.match(/\w+\.ts:/g)).toEqual(['own.ts:']);
	});

	test('how many the caps hid, and the paths of ambiguous names', async () => {
		const {agent} = await watchedShop({'src/b/index.ts': 'export {};\n'});
		const {told} = await agent.write(
			'src/a/index.ts',
			Array.from({length: 12}, (_, n) => mistyped(`v${n}`)).join(''),
		);
		expect(told.match(/✖/g)).toHaveLength(10);
		expect(told).toMatch(/\nsrc\/a\/index\.ts:\n.*<\/new-diagnostics>\n.*2 more new problems/s);
		expect((await agent.bash('true')).told.match(/Line \d+/g)).toEqual(['Line 11', 'Line 12']);
	});

	test('that an edit went unchecked, once', async () => {
		const {agent} = await watchedShop({'go.mod': 'module shop\n'}, {env: {PATH: '/nonexistent'}});
		expect((await agent.write('main.go', 'package main\n')).told).toMatch(/main\.go was not checked: .*gopls/);
		expect((await agent.write('main.go', 'package main\n\n')).told).toBe('');
	});

	test('that checking goes on when the budget runs out, and the rest next time', async () => {
		const project = testProject({'a.foo': 'fine\n'});
		const stall = join(project.base, 'stall');
		writeConfig(project, {hookBudgetSeconds: 2, servers: [stallingServer(stall)]});
		const watch = await startWatch(project);
		const agent = hookedAgent(project);
		writeFileSync(stall, '');
		expect((await agent.write('a.foo', 'BAD\n')).told).toMatch(/^sidelight: checking is still going on/);
		rmSync(stall);
		writeConfig(project, PATIENT);
		await watch.event('settled', ({errors}) => errors === 1);
		expect((await agent.bash('true')).told).toBe(block('a.foo:\n  ✖ [Line 1:1] That is bad.'));
	});

	test('what was undone, at its next prompt', async () => {
		const {agent, project} = await watchedShop();
		await agent.write('src/price.ts', BROKEN_PRICE);
		await sidelight(project, ['undo', 'src/price.ts']);
		expect(await agent.hook('UserPromptSubmit', {prompt: 'Go on'})).toMatch(
			/undid changes in src\/price\.ts\. Read those files again/,
		);
		expect(await agent.hook('UserPromptSubmit', {prompt: 'Go on'})).toBe('');
	});
});

describe('the Stop hook', () => {
	test('is off by default', async () => {
		const {agent} = await watchedShop();
		await agent.write('src/price.ts', BROKEN_PRICE);
		expect(await agent.hook('Stop', {stop_hook_active: false})).toBe('');
	});

	test('sends the agent back once, and only for its own errors', async () => {
		const {agent, project} = await watchedShop({}, {args: ['--stop-hook']});
		project.write('src/mine.ts', mistyped('a'));
		expect(await agent.hook('Stop', {stop_hook_active: false})).toBe('');
		await agent.write('src/price.ts', BROKEN_PRICE);
		const reason = await agent.hook('Stop', {stop_hook_active: false});
		expect(reason).toContain(block(`cart.ts:\n  ${BROKEN_CALL}`));
		expect(await agent.hook('Stop', {stop_hook_active: true})).toBe('');
		expect(await agent.hook('Stop', {stop_hook_active: false})).toBe('');
	});
});

describe('it is never in the way', () => {
	const silence = {code: 0, stdout: '', stderr: ''};

	const hasLoggedBug = project => existsSync(join(project.env.SIDELIGHT_STATE_DIR, 'bugs.log'));

	test('with no instance, a stopped one or a stale socket', async () => {
		const project = testProject(SHOP);
		writeConfig(project, PATIENT);
		const agent = hookedAgent(project);
		expect((await agent.write('src/a.ts', mistyped('a'))).told).toBe('');
		const watch = await startWatch(project);
		process.kill(watch.instancePid(), 'SIGSTOP');
		const whileStopped = await agent
			.write('src/b.ts', mistyped('b'))
			.finally(() => process.kill(watch.instancePid(), 'SIGCONT'));
		expect(whileStopped.told).toBe('');
		// The hook that gave up was not counted as told.
		expect((await agent.bash('true')).told).toContain('b.ts:');
		// Stopped, it cannot start another.
		watch.child.kill('SIGSTOP');
		process.kill(watch.instancePid(), 'SIGKILL');
		await watch.stop('SIGKILL');
		expect((await agent.write('src/c.ts', mistyped('c'))).told).toBe('');
		expect(hasLoggedBug(project)).toBe(false);
	});

	test('with a payload that it does not understand', async () => {
		const {project} = await watchedShop();
		const odd = {
			hook_event_name: 'PostToolUse',
			session_id: 's',
			cwd: 7,
			tool_name: 'Edit',
			tool_use_id: 't',
			tool_input: {file_path: 'a\0b'},
		};
		for (const input of ['', 'not json', 'null', '[1]', '{"hook_event_name":"Later"}', JSON.stringify(odd)]) {
			expect(await sidelight(project, ['hook'], {input})).toEqual(silence);
		}
		expect(hasLoggedBug(project)).toBe(false);
		expect(await sidelight(project, ['hook', '--unknown', '-C', '/nonexistent'], {input: '{}'})).toEqual(silence);
		expect((await sidelightJson(project, ['check'])).status).toBe('clean');
	});

	test('the socket is private, and works under a state folder with a long path', async () => {
		const project = testProject(SHOP);
		project.env.SIDELIGHT_STATE_DIR = join(project.base, 'a long name '.repeat(12));
		await startWatch(project);
		const sockets = join(project.env.SIDELIGHT_STATE_DIR, 'sockets');
		const socket = readdirSync(sockets).find(name => name.endsWith('.sock'));
		expect([sockets, join(sockets, socket)].map(path => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
		expect((await hookedAgent(project).write('src/price.ts', BROKEN_PRICE)).told).toContain(BROKEN_CALL);
	});
});
