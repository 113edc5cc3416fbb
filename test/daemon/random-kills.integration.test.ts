import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {setTimeout as pause} from 'node:timers/promises';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {signal} from '../../source/system/processes.js';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {liveInstances} from '../support/instances.js';
import {processes, stillRunning} from '../support/processes.js';
import {addWorktree} from '../support/repository.js';
import {rounds} from '../support/rounds.js';
import {bin} from '../support/scratch.js';
import {openTerminal} from '../support/terminal.js';
import {shopRepository} from './shop-repository.js';

const ROUNDS = rounds(10, 30);
const round = fc.record({
	tree: fc.constantFrom(0, 1),
	victim: fc.constantFrom('instance', 'instance', 'screen', 'hook'),
	afterMs: fc.noBias(fc.nat(900)),
});

/** A second process may start and find the lock taken. Only one that serves has a language server. */
function servingInstances(project) {
	const all = processes();
	const serves = ({pid}) => all.some(({parent, command}) => parent === pid && command.includes('--lsp'));
	const instances = all.filter(each => each.command.includes(`instance.js ${project.base}/`) && serves(each));
	const family = all.filter(each => instances.some(({pid}) => pid === each.pid || pid === each.parent));
	return {
		roots: instances.map(({command}) => /instance\.js (.*) \{/.exec(command)[1]),
		pids: family.map(({pid}) => pid),
	};
}

test('whatever is killed, no announced edit is lost, no tree has two instances, and nothing is left', {
	timeout: 900_000,
}, async () => {
	const project = shopRepository({}, {idleMinutes: 0.05});
	const trees = [project, addWorktree(project, 'other')];
	const watches = [await startWatch(trees[0]), await startWatch(trees[1])];
	let screen = openTerminal(project);
	const [seenPids, doubled, hooks] = [new Set(), [], new Set()];
	const sampling = setInterval(() => {
		const {roots, pids} = servingInstances(project);
		for (const pid of pids) seenPids.add(pid);
		if (new Set(roots).size < roots.length) doubled.push(roots);
	}, 100);
	project.beforeRemoval(() => clearInterval(sampling));

	async function hook(tree, fields) {
		const child = spawn(process.execPath, [bin, 'hook', '--start'], {env: project.env});
		hooks.add(child);
		child.stdin.on('error', () => {}).end(JSON.stringify({session_id: 's', cwd: tree.root, ...fields}));
		const [output, [code]] = await Promise.all([child.stdout.toArray(), once(child, 'exit')]);
		hooks.delete(child);
		expect([0, null]).toContain(code);
		return Buffer.concat(output).toString();
	}

	const kills = {
		instance(tree) {
			for (const {pid, command} of liveInstances(project))
				if (command.includes(`${tree.root} {`)) signal(pid, 'SIGKILL');
		},
		screen() {
			screen.child.kill('SIGKILL');
			screen = openTerminal(project);
		},
		hook() {
			for (const child of hooks) child.kill('SIGKILL');
		},
	};
	const toldOf = [[], []];
	for (const [n, {tree, victim, afterMs}] of fc.sample(round, ROUNDS).entries()) {
		const [path, content] = [`src/f${n % 3}.ts`, `export const value: ${n} = 'round ${n}';\n`];
		const call = {
			tool_name: 'Write',
			tool_use_id: `t${n}`,
			tool_input: {file_path: trees[tree].path(path), content},
		};
		// The moment is the input here.
		const killing = pause(afterMs).then(() => kills[victim](trees[tree]));
		// Every other call begins after its kill, so it has to be answered however slow the machine is.
		if (n % 2 === 0) await killing;
		await hook(trees[tree], {hook_event_name: 'PreToolUse', ...call});
		trees[tree].write(path, content);
		const told = await hook(trees[tree], {hook_event_name: 'PostToolUse', ...call});
		if (told.includes(`round ${n}\\"`)) toldOf[tree].push(`+${content}`);
		await killing;
	}

	screen.child.kill('SIGKILL');
	for (const watch of watches) await watch.stop('SIGKILL');
	await expect.poll(() => [...liveInstances(project), ...stillRunning([...seenPids])]).toEqual([]);
	expect(doubled).toEqual([]);
	expect(toldOf.flat().length).toBeGreaterThan(ROUNDS / 3);
	for (const [index, tree] of trees.entries()) {
		const log = await sidelightJson(tree, ['log']);
		const announced = watches[index].events.flatMap(({edit}) => edit ?? []);
		const identities = edits => edits.map(({id, path, time}) => ({id, path, time}));
		expect(announced).not.toEqual([]);
		expect(identities(log)).toEqual(expect.arrayContaining(identities(announced)));
		let diffs = '';
		for (const {id} of log) diffs += (await sidelight(tree, ['diff', String(id)])).stdout;
		expect(toldOf[index].filter(line => !diffs.includes(line))).toEqual([]);
		expect((await sidelight(tree, ['doctor'])).stdout).toContain('The integrity check passes.');
	}
});
