/** On the 715,000 lines of effect, beside a cold `tsc` and `tsc --watch`. Every result is compared with the cold one's. */
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {rmSync} from 'node:fs';
import {createInterface} from 'node:readline';
import {setTimeout as pause} from 'node:timers/promises';
import {sidelight, startWatch} from '../support/command.js';
import {checkErrors, nativeTsc, tscErrors} from '../support/differential.js';
import {childCpuSeconds, cpuSeconds, familyOf, peakMegabytes} from '../support/processes.js';
import {median, timed} from './measure.js';
import {realProject} from './real-projects.js';

/** Work that an edit sets off in the background has this long to show. */
const AFTERMATH_MS = 5000;

const LAUNCHES = 3;

const NO_CPU = () => 0;

const append = statement => text => `${text}\n${statement}\n`;
const rename = name => text => text.replace(new RegExp(`(export (?:const|function) )${name}\\b`), '$1renamed');
const wrongBody = append('function local(): number { return "" }');

/** Each is the first edit to its file, or to that name. */
const EDITS = {
	local: [
		['Duration', wrongBody],
		['Queue', wrongBody],
		['http/Headers', wrongBody],
	],
	added: ['Function', 'Effect', 'Predicate'].map(name => [name, append('export const fresh: number = ""')]),
	renamed: [
		['Function', rename('memoize')],
		['Option', rename('firstSomeOf')],
		['Predicate', rename('isRegExp')],
	],
};

/** The edits pile up. Gives what `measure` finds for each, by kind, and puts the files back. */
async function afterEachEdit(project, measure) {
	const originals = new Map();
	const found = {};
	for (const [kind, edits] of Object.entries(EDITS)) {
		found[kind] = [];
		for (const [name, change] of edits) {
			const [path, text] = [`src/${name}.ts`, project.read(`src/${name}.ts`)];
			if (!originals.has(path)) originals.set(path, text);
			assert.notEqual(change(text), text);
			found[kind].push(await measure(() => project.write(path, change(text)), kind));
		}
	}
	for (const [path, text] of originals) project.write(path, text);
	return found;
}

async function withCost(cpu, work, write) {
	const before = cpu();
	let errors;
	const ms = await timed(async () => {
		write?.();
		errors = await work();
	});
	return {ms, errors, cpu: cpu() - before};
}

async function ofSidelight(project) {
	let watch;
	const first = [];
	for (let launch = 0; launch < LAUNCHES; launch++) {
		await sidelight(project, ['stop']);
		rmSync(project.env.SIDELIGHT_STATE_DIR, {recursive: true, force: true});
		const cost = await withCost(NO_CPU, async () => {
			watch = await startWatch(project, {ready: 'ready'});
			return checkErrors(project);
		});
		first.push(cost);
	}
	const pid = watch.instancePid();
	const cpu = () => familyOf(pid).reduce((sum, each) => sum + cpuSeconds(each), 0);
	let peak;
	const edits = await afterEachEdit(project, async (write, kind) => {
		const before = cpu();
		const cost = await withCost(NO_CPU, () => checkErrors(project), write);
		if (kind === 'local') await pause(AFTERMATH_MS);
		peak = peakMegabytes(pid);
		return {...cost, cpu: cpu() - before};
	});
	await watch.stop('SIGTERM');
	return {first, ...edits, peak};
}

async function ofTscWatch(project) {
	const child = spawn(nativeTsc, ['--watch', '--preserveWatchOutput', '--pretty', 'false'], {cwd: project.root});
	createInterface({input: child.stdout}).on(
		'line',
		line => line.includes('Watching for file changes') && child.emit('checked'),
	);
	const cpu = () => cpuSeconds(child.pid);
	const first = await withCost(cpu, () => once(child, 'checked'));
	const edits = await afterEachEdit(project, write => withCost(cpu, () => once(child, 'checked'), write));
	child.kill();
	await once(child, 'exit');
	return {first, ...edits};
}

export default async function largeProject() {
	const project = realProject('effect');
	try {
		const coldRun = write => withCost(childCpuSeconds, () => tscErrors(project), write);
		const coldFirst = await coldRun();
		const ours = await ofSidelight(project);
		const cold = await afterEachEdit(project, coldRun);
		const watching = await ofTscWatch(project);
		for (const {errors} of ours.first) assert.deepEqual(errors, coldFirst.errors);
		for (const kind of Object.keys(EDITS))
			assert.deepEqual(
				ours[kind].map(each => each.errors),
				cold[kind].map(each => each.errors),
			);

		const medianOf = (costs, field) => median([costs].flat().map(cost => cost[field]));
		const rows = (what, kind, field, goal) => {
			const referenceValue = medianOf([coldFirst, ...Object.values(cold).flat()], field);
			const row = {reference: 'cold tsc', referenceValue, unit: field === 'cpu' ? 's' : 'ms'};
			const worst = Math.max(...[ours[kind]].flat().map(cost => cost[field]));
			return [
				{...row, what: `effect: ${what}`, value: medianOf(ours[kind], field), goal},
				...(kind === 'first' ? [] : [{...row, what: 'The worst of the three', value: worst}]),
				{...row, what: 'The same for `tsc --watch`', value: medianOf(watching[kind], field)},
			];
		};
		return [
			...rows('all the CPU of a local edit', 'local', 'cpu', 0.05),
			...rows('write → `check` exits, a new export in a module that most files import', 'added', 'ms', 0.1),
			...rows('write → `check` exits, renaming an export that few files use', 'renamed', 'ms', 0.25),
			...rows('launch → first complete result', 'first', 'ms', 1.3),
			{what: 'effect: peak memory, without the server', value: ours.peak, unit: 'MB', goal: 250},
		];
	} finally {
		await project.remove();
	}
}
