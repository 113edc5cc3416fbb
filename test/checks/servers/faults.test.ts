import {spawn} from 'node:child_process';
import {join} from 'node:path';
import {setImmediate as readWaitingOutput} from 'node:timers/promises';
import {build} from 'esbuild';
import {expect, onTestFinished, test, vi} from 'vitest';
import {until} from '../../support/command.js';
import {processes, stillRunning} from '../../support/processes.js';
import {testProject} from '../../support/project.js';
import {checkout} from '../../support/scratch.js';
import {fakeServer, startServers} from '../../support/servers.js';

const FILES = {'a.fake': 'bad\n', 'b.fake': 'good\n'};
const checked = events => events.filter(({kind}) => kind === 'checked').map(({revision}) => revision);

test('a server killed in the middle of a check is restarted, and the check waits for it', async () => {
	const fake = fakeServer();
	const {settled, edit, servers, events} = startServers(FILES, {custom: fake.custom});
	expect(await settled()).toEqual(['a.fake:1:1 bad']);
	fake.setFault('hold');
	edit({'a.fake': 'good\n', 'b.fake': 'bad\n'});
	await until(() => fake.read('holding') !== undefined);
	process.kill(fake.pids()[0], 'SIGKILL');
	await until(() => servers.statuses()[0].state === 'restarting');
	expect([servers.isBusy(), checked(events)]).toEqual([true, [0]]);
	fake.setFault('');
	expect(await settled()).toEqual(['b.fake:1:1 bad']);
	expect(servers.statuses()).toMatchObject([{id: 'fake:', state: 'settled'}]);
	expect(fake.pids()).toHaveLength(2);
});

test.for([
	['crash', /exited with code 7, after 3 restarts/, 'out of cheese'],
	['error', /could not finish a check \(no idea\)/, ''],
	['hang', /gave no answer for 120 s/, 'thinking'],
	['garbage', /not the language server protocol/, 'Segmentation fault'],
	['bad json', /not the language server protocol/, '{oops'],
	['flood', /flooded/, 'again'],
	['malformed', /malformed/, '"diagnostics":3'],
])(
	'a server that fails by %s keeps its results, is shown as failed, and can be retried',
	async ([fault, cause, output]) => {
		const fake = fakeServer();
		// With the clocks stopped, a busy machine neither looks like a hang nor spreads a flood out.
		vi.useFakeTimers({toFake: ['setInterval', 'clearInterval', 'performance']});
		const {settled, edit, servers, events, problems} = startServers(FILES, {custom: fake.custom});
		await settled();
		fake.setFault(fault);
		const revision = edit({'a.fake': 'good\n'});
		if (fault === 'hang') {
			await until(() => fake.pids().length === 2);
			await readWaitingOutput();
			vi.advanceTimersByTime(120_000);
		}
		await servers.whenChecked(revision);

		const [{state, error, lastOutput}] = servers.statuses();
		expect([state, error.cause, lastOutput]).toEqual([
			'failed',
			expect.stringMatching(cause),
			expect.stringContaining(output),
		]);
		expect(servers.unchecked()).toEqual([
			{language: 'fake', files: 2, reason: expect.stringMatching(cause), incomplete: true},
		]);
		expect(servers.whyUnchecked('b.fake')).toMatch(cause);
		expect([servers.isBusy(), checked(events), problems()]).toEqual([false, [0], ['a.fake:1:1 bad']]);
		await expect.poll(() => stillRunning(fake.pids())).toEqual([]);

		fake.setFault('');
		servers.retry();
		expect(await settled()).toEqual([]);
		expect([servers.unchecked(), checked(events)]).toEqual([[], [0, 1]]);
	},
);

test('a program that is no language server fails at once, with what it printed', async () => {
	const {servers} = startServers(FILES, {custom: fakeServer('pull', 'usage').custom});
	await servers.whenChecked(0);
	expect(servers.statuses()).toMatchObject([{state: 'failed', lastOutput: 'Usage: pass --stdio'}]);
});

test('a request that a change overtook is asked again', async () => {
	const fake = fakeServer('pull', 'cancel');
	expect(await startServers(FILES, {custom: fake.custom}).settled()).toEqual(['a.fake:1:1 bad']);
	expect(fake.pids()).toHaveLength(1);
});

test('stopping ends a hung server and its children', async () => {
	const fake = fakeServer('pull', 'hang');
	const {servers} = startServers(FILES, {custom: fake.custom});
	await until(() => fake.pids().length === 2);
	const waiting = servers.whenChecked(0);
	await Promise.all([servers.stop(), waiting]);
	await expect.poll(() => stillRunning(fake.pids())).toEqual([]);
});

test('a hung server and its children do not outlive a sidelight that is killed', async () => {
	const fake = fakeServer('pull', 'hang');
	const project = testProject(FILES);
	const config = JSON.stringify({servers: fake.custom, disabledServers: []});
	const outfile = join(project.base, 'host.cjs');
	const contents = `import {createProjectServers} from './source/checks/servers/project-servers.ts';
		import {languagesFor} from './source/languages/languages-for.ts';
		createProjectServers({root: process.cwd(), languages: languagesFor(${config}), onEvent() {}}).start(['a.fake']);`;
	await build({
		stdin: {contents, resolveDir: checkout},
		outfile,
		bundle: true,
		platform: 'node',
		mainFields: ['module', 'main'],
		logLevel: 'error',
	});
	const host = spawn(process.execPath, [outfile], {cwd: project.root, env: project.env});
	onTestFinished(() => host.kill('SIGKILL'));
	await until(() => fake.pids().length === 2);
	const family = [...fake.pids(), ...processes().flatMap(({pid, parent}) => (parent === host.pid ? pid : []))];
	host.kill('SIGKILL');
	await expect.poll(() => stillRunning(family)).toEqual([]);
});
