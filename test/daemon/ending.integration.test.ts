import {execFileSync, spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {cpSync, symlinkSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {sidelight, startWatch} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {instancePid, liveInstances} from '../support/instances.js';
import {familyOf, stillRunning} from '../support/processes.js';
import {addWorktree, git} from '../support/repository.js';
import {checkout} from '../support/scratch.js';
import {BROKEN_PRICE} from '../support/shop.js';
import {problems, shopRepository} from './shop-repository.js';

const family = project => familyOf(instancePid(project));

async function startedByHook(project, options) {
	const agent = hookedAgent(project, {starts: true, ...options});
	await agent.write('src/price.ts', BROKEN_PRICE);
	return agent;
}

test('after the stated silence it ends with its servers, and the next hook brings it back as it was', async () => {
	const project = shopRepository({}, {idleMinutes: 0.05});
	const agent = await startedByHook(project);
	const pids = family(project);
	expect(pids.length).toBeGreaterThan(1);
	await expect.poll(() => stillRunning(pids)).toEqual([]);
	expect((await agent.bash('true')).told).toBe('');
	expect(await problems(project)).toEqual(['src/cart.ts new #1', 'src/old.ts old']);
});

test('the last viewer ends it only if no hooked session is alive', async () => {
	const project = shopRepository();
	const agent = await startedByHook(project);
	const pids = family(project);
	await (await startWatch(project)).stop('SIGTERM');
	expect(stillRunning(pids)).toHaveLength(pids.length);
	await agent.hook('SessionEnd');
	await (await startWatch(project)).stop('SIGTERM');
	expect(stillRunning(pids)).toEqual([]);
});

test('a session whose client was killed is not alive', async () => {
	const project = shopRepository();
	const client = spawn('cat');
	await startedByHook(project, {env: {CLAUDE_PID: String(client.pid)}});
	client.kill('SIGKILL');
	await once(client, 'exit');
	await (await startWatch(project)).stop('SIGTERM');
	expect(liveInstances(project)).toEqual([]);
});

test('stop ends one tree and waits for it, --all ends the rest, and both are content with none', async () => {
	const project = shopRepository();
	const trees = [project, addWorktree(project, 'a'), addWorktree(project, 'b', '../b')];
	for (const tree of trees) await startedByHook(tree);
	const pids = family(project);
	expect(await sidelight(project, ['stop'])).toMatchObject({
		code: 0,
		stdout: `Stopped sidelight on ${project.root}.\n`,
	});
	expect([stillRunning(pids), liveInstances(project).length]).toEqual([[], 2]);
	await sidelight(project, ['stop', '--all']);
	expect(liveInstances(project)).toEqual([]);
	for (const args of [['stop'], ['stop', '--all']]) expect((await sidelight(project, args)).code).toBe(0);
});

test('stop also ends one that has stalled, and the watch that is attached', async () => {
	const project = shopRepository();
	const watch = await startWatch(project);
	const pids = family(project);
	process.kill(pids[0], 'SIGSTOP');
	await sidelight(project, ['stop']);
	await expect.poll(() => stillRunning(pids)).toEqual([]);
	expect([await watch.closed, liveInstances(project)]).toEqual([0, []]);
});

test("a removed worktree's instance ends", async () => {
	const project = shopRepository();
	const tree = addWorktree(project, 'a');
	await startedByHook(tree);
	git(project, 'worktree', 'remove', '--force', tree.root);
	await expect.poll(() => liveInstances(project)).toEqual([]);
});

test('a newer client replaces an older instance, and the older client then uses the newer one', async () => {
	const project = shopRepository();
	const install = join(project.base, 'newer');
	cpSync(join(checkout, 'source'), join(install, 'source'), {recursive: true});
	cpSync(join(checkout, 'tsconfig.json'), join(install, 'tsconfig.json'));
	symlinkSync(join(checkout, 'node_modules'), join(install, 'node_modules'));
	const {default: manifest} = await import('../../package.json');
	writeFileSync(join(install, 'package.json'), JSON.stringify({...manifest, version: '999.0.0'}));
	execFileSync(process.execPath, [join(install, 'source/build.js'), '--no-types']);
	const agent = await startedByHook(project);

	spawnSync(process.execPath, [join(install, 'dist/sidelight.cjs'), 'log'], {cwd: project.root, env: project.env});
	const newer = liveInstances(project);
	expect(newer).toMatchObject([{command: expect.stringContaining(install)}]);
	await agent.bash('true');
	expect(await problems(project)).toEqual(['src/cart.ts new #1', 'src/old.ts old']);
	expect(liveInstances(project)).toEqual(newer);
});
