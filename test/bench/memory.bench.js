/** Resident memory, of instances with all their checkers. Every result is compared with the tools'. */
import assert from 'node:assert/strict';
import {cpSync, rmSync} from 'node:fs';
import {setTimeout as pause} from 'node:timers/promises';
import {sidelight, sidelightJson, startWatch} from '../support/command.js';
import {tscErrors} from '../support/differential.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {recordedInstances} from '../support/instances.js';
import {familyMegabytes} from '../support/processes.js';
import {addWorktree, committed} from '../support/repository.js';
import {BROKEN_PRICE} from '../support/shop.js';
import {writeConfig} from '../support/user-config.js';
import {compilerCommand, eslint, placeOf, together} from '../support/web-commands.js';
import {projectWithModules} from './many-files.js';
import {rxjsWithEslint} from './web.bench.js';

const QUIET_MS = 30_000;
const PACKAGES = ['a', 'b', 'c', 'd', 'e', 'f'];
const OF_A_PACKAGE = ['src', 'tsconfig.json', 'eslint.config.js'];
const EDITED = 'packages/c/src/internal/util/isFunction.ts';
const WORKTREES = 12;
const BUDGET = 1536;
const TURNS = 3;

const megabytesIn = project => familyMegabytes(recordedInstances(project).map(({pid}) => pid));

/** Each package is rxjs, with its own `tsc` and typed ESLint. */
function workspace() {
	const project = rxjsWithEslint();
	for (const name of PACKAGES) {
		for (const path of OF_A_PACKAGE)
			cpSync(project.path(path), project.path(`packages/${name}/${path}`), {recursive: true});
		const scripts = {types: 'tsc', lint: 'eslint .'};
		project.write(`packages/${name}/package.json`, JSON.stringify({name, type: 'module', scripts}));
	}
	for (const path of OF_A_PACKAGE) rmSync(project.path(path), {recursive: true});
	return project;
}

async function sixPackages(project) {
	const commands = name => together(compilerCommand('tsc'), eslint('.'))(project, project.path(`packages/${name}`));
	const original = project.read(EDITED);
	const untouched = await commands('c');

	async function onceQuiet(names) {
		const check = async () => (await sidelightJson(project, ['check', '--all', '--timeout', '600'])).problems;
		project.write(EDITED, original);
		await startWatch(project, {ready: 'ready'});
		await check();
		project.write(EDITED, original.replace('return typeof', 'absent();\n  return typeof'));
		await check();
		await pause(QUIET_MS);
		const megabytes = megabytesIn(project);
		const ours = (await check()).filter(({severity}) => severity === 'error').map(placeOf);
		const edited = await commands('c');
		const theirs = names.flatMap(name =>
			(name === 'c' ? edited : untouched).map(each => `packages/${name}/${each}`),
		);
		assert.deepEqual([...new Set(ours)].sort(), theirs.sort());
		await sidelight(project, ['stop']);
		rmSync(project.env.SIDELIGHT_STATE_DIR, {recursive: true});
		return megabytes;
	}

	const value = await onceQuiet(PACKAGES);
	for (const name of PACKAGES) if (name !== 'c') rmSync(project.path(`packages/${name}`), {recursive: true});
	const what = 'Memory once quiet, after an edit in one of six packages with typed ESLint';
	return {
		what,
		value,
		reference: 'that package alone',
		referenceValue: await onceQuiet(['c']),
		unit: 'MB',
		goal: 1.5,
	};
}

/** All agents work at once. Each turn breaks a file, and mends it in the next. */
async function twelveWorktrees(project) {
	writeConfig(project, {maxMemoryMegabytes: BUDGET});
	const trees = Array.from({length: WORKTREES}, (_, n) => addWorktree(project, `tree-${n}`));
	const whole = project.read('src/price.ts');
	project.write('src/price.ts', BROKEN_PRICE);
	const expected = (await tscErrors(project)).map(error => /:(\d+:\d+) /.exec(error)[1]).sort();

	async function work(tree) {
		const agent = hookedAgent(tree, {sessionId: tree.root, starts: true});
		await agent.hook('SessionStart', {source: 'startup'});
		for (let turn = 0; turn < TURNS; turn++) {
			await agent.hook('UserPromptSubmit', {prompt: 'Go on.'});
			const {told} = await agent.write('src/price.ts', turn % 2 === 0 ? BROKEN_PRICE : whole);
			const heard = `${told}${await agent.hook('Stop')}`.matchAll(/✖ \[Line (\d+:\d+)/g);
			assert.deepEqual(Array.from(heard, ([, place]) => place).sort(), turn % 2 === 0 ? expected : []);
		}
	}

	let peak = 0;
	const sampling = setInterval(() => {
		peak = Math.max(peak, megabytesIn(project));
	}, 500);
	await Promise.all(trees.map(work)).finally(() => clearInterval(sampling));
	await pause(QUIET_MS);
	return [
		{what: 'Peak memory of twelve busy worktrees under a budget of 1.5 GB', value: peak, unit: 'MB', goal: BUDGET},
		{what: 'The same once quiet', value: megabytesIn(project), unit: 'MB', goal: BUDGET},
	];
}

export default async function memory() {
	const rows = [];
	for (const [create, measure] of [
		[workspace, sixPackages],
		[() => committed(projectWithModules(200)), twelveWorktrees],
	]) {
		const project = create();
		rows.push(await measure(project).finally(project.remove));
	}
	return rows.flat();
}
