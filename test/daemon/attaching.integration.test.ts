import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {instancePid, liveInstances} from '../support/instances.js';
import {writeFiles} from '../support/scratch.js';
import {BROKEN_PRICE, mistyped, PRICE} from '../support/shop.js';
import {stallingServerFlags} from '../support/stalling-command.js';
import {openTerminal} from '../support/terminal.js';
import {filesIn, problems, shopRepository} from './shop-repository.js';

async function openScreen(project, args) {
	const app = openTerminal(project, args);
	await app.waitFor('No new problems');
	return app;
}

test('two screens show the same; one that is stalled or closed holds up neither the hook nor the other', async () => {
	const project = shopRepository();
	const [first, second] = await Promise.all([openScreen(project), openScreen(project)]);
	// Not their parents, which change when the screen that started one ends.
	const pids = () => liveInstances(project).map(({pid}) => pid);
	const instances = pids();
	expect(instances).toHaveLength(1);
	first.child.kill('SIGSTOP');
	try {
		expect(filesIn((await hookedAgent(project).write('src/price.ts', BROKEN_PRICE)).told)).toEqual(['cart.ts']);
		await second.waitFor('✖ 1 new');
	} finally {
		first.child.kill('SIGCONT');
	}
	await first.waitFor('✖ 1 new');
	first.press('q');
	await first.exited;
	second.press('z', 'enter');
	await second.waitFor('Restored src/price.ts');
	expect([project.read('src/price.ts'), pids()]).toEqual([PRICE, instances]);
});

test('when the instance dies the screen says so, and comes back with what happened meanwhile', async () => {
	const project = shopRepository();
	const app = await openScreen(project);
	process.kill(instancePid(project), 'SIGKILL');
	project.write('src/price.ts', BROKEN_PRICE);
	await app.waitFor('ended unexpectedly', '✖ 1 new', 'Since edit #1');
	app.press('z', 'enter');
	await app.waitFor('Restored src/price.ts', 'No new problems');
});

test('a stalled or stopped instance never reads as clean, and R starts it again', async () => {
	const project = shopRepository();
	const app = await openScreen(project);
	const pid = instancePid(project);
	process.kill(pid, 'SIGSTOP');
	await app.waitFor('? not watched', 'does not answer').finally(() => process.kill(pid, 'SIGCONT'));
	await app.waitFor('✓ no new problems');
	await sidelight(project, ['stop']);
	await app.waitFor('? not watched', 'has been stopped');
	expect([app.screen().includes('✓'), liveInstances(project)]).toEqual([false, []]);
	project.write('src/a.ts', mistyped('a'));
	app.press('R');
	await app.waitFor('✖ 1 new');
});

test('--server is honoured by an instance that was running without it, and the other screens follow', async () => {
	const project = shopRepository({'a.foo': 'fine\n'});
	const app = await openScreen(project);
	project.write('src/price.ts', BROKEN_PRICE);
	await app.waitFor('✖ 1 new');
	await startWatch(project, {args: stallingServerFlags('none')});
	project.write('a.foo', 'BAD\n');
	await app.waitFor('✖ 2 new');
	expect(await problems(project)).toEqual(['a.foo new #2', 'src/cart.ts new #1', 'src/old.ts old']);
});

test('where a sandbox forbids the socket, commands say so and change nothing', async () => {
	const project = shopRepository();
	await hookedAgent(project, {starts: true}).write('src/price.ts', BROKEN_PRICE);
	writeFiles(project.base, {
		'sandbox.cjs': `require('node:net').Socket.prototype.connect = function () {
			process.nextTick(() => this.destroy(Object.assign(new Error('connect EPERM'), {code: 'EPERM', syscall: 'connect'})));
			return this;
		};`,
	});
	const env = {NODE_OPTIONS: `--require "${join(project.base, 'sandbox.cjs')}"`};
	for (const args of [['check'], ['log'], ['undo', 'src/price.ts'], ['status'], ['stop']]) {
		const {stdout, stderr} = await sidelight(project, args, {env});
		expect(stdout + stderr, args[0]).toContain('as happens in a sandbox');
	}
	expect([project.read('src/price.ts'), liveInstances(project).length]).toEqual([BROKEN_PRICE, 1]);
});
