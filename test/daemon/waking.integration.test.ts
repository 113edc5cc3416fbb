/** Runs the waiting hook as `init` writes it. */
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, sidelightJson, until} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {liveInstances} from '../support/instances.js';
import {familyOf} from '../support/processes.js';
import {testProject} from '../support/project.js';
import {committed} from '../support/repository.js';
import {PATIENT, writeConfig} from '../support/user-config.js';

const SILENT = {code: 0, stderr: ''};

async function atWork() {
	const project = committed(testProject({'a.txt': 'one\n'}));
	writeConfig(project, PATIENT);
	await sidelight(project, ['init']);
	const agent = hookedAgent(project, {starts: true});
	await agent.edit('a.txt', 'one', '1');
	const {command} = JSON.parse(project.read('.claude/settings.local.json')).hooks.Stop[0].hooks[1];
	const sessions = join(project.env.SIDELIGHT_STATE_DIR, 'sessions');
	const waiterPid = () => {
		const name = existsSync(sessions) && readdirSync(sessions).find(each => each.endsWith('.waiter.json'));
		return name && JSON.parse(readFileSync(join(sessions, name), 'utf8')).pid;
	};

	/** Resolves once it waits or has ended. */
	async function startWaiter(env) {
		const child = spawn('/bin/sh', ['-c', command], {env: {...project.env, CLAUDE_CODE_ENTRYPOINT: 'cli', ...env}});
		child.stdin.end(JSON.stringify({hook_event_name: 'Stop', session_id: 'session-1', cwd: project.root}));
		const ended = Promise.all([once(child, 'close'), child.stderr.toArray()]);
		const hasEnded = () => child.exitCode !== null;
		project.beforeRemoval(() => {
			if (!hasEnded()) for (const pid of familyOf(child.pid)) process.kill(pid);
		});
		await until(() => hasEnded() || familyOf(child.pid).includes(waiterPid()));
		return {outcome: ended.then(([[code], chunks]) => ({code, stderr: chunks.join('')}))};
	}
	return {project, agent, startWaiter, comment: text => sidelight(project, ['comment', 'a.txt:1', text])};
}

test('it wakes the session once for each sending, with no instance running, and takes no comment itself', async () => {
	const {project, agent, startWaiter, comment} = await atWork();
	const first = await startWaiter();
	await agent.hook('Stop');
	await sidelight(project, ['stop']);
	await comment('in words');
	expect(await first.outcome).toEqual({code: 2, stderr: expect.stringContaining('has sent comments')});
	expect(liveInstances(project)).toEqual([]);

	const second = await startWaiter();
	expect(await agent.hook('UserPromptSubmit', {prompt: '<task-notification>'})).toContain('in words');
	expect(await second.outcome).toEqual(SILENT);
});

test('it does not ring for a comment that the stop itself delivers', async () => {
	const {project, agent, startWaiter, comment} = await atWork();
	await comment('in words');
	const {outcome} = await startWaiter();
	expect(await agent.hook('Stop')).toContain('in words');
	expect(await outcome).toEqual(SILENT);
	expect((await sidelightJson(project, ['status'])).sessions).toMatchObject([{state: 'working'}]);
});

test('it makes way for a newer one, and ends with its session or its client', async () => {
	const {agent, startWaiter} = await atWork();
	await agent.hook('Stop');
	const older = await startWaiter();
	const newer = await startWaiter();
	expect(await older.outcome).toEqual(SILENT);
	await agent.hook('SessionEnd', {reason: 'other'});
	expect(await newer.outcome).toEqual(SILENT);

	const client = spawn('cat');
	const orphan = await startWaiter({CLAUDE_PID: String(client.pid)});
	client.stdin.end();
	expect(await orphan.outcome).toEqual(SILENT);
});

test.each([{CLAUDE_CODE_ENTRYPOINT: 'sdk-cli'}, {CLAUDE_CODE_ENTRYPOINT: ''}, {CLAUDE_CODE_SESSION_ATTENDED: '0'}])(
	'it does not wait with %j',
	async env => {
		const {agent, startWaiter, comment} = await atWork();
		await agent.hook('Stop');
		await comment('in words');
		expect(await (await startWaiter(env)).outcome).toEqual(SILENT);
	},
);
