/** The first snapshot against git, and how restart, scan, store, memory and idling grow with the number of files. */

import {execFileSync} from 'node:child_process';
import {lstatSync, readdirSync, readFileSync, rmSync, statSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as pause} from 'node:timers/promises';
import {Worker} from 'node:worker_threads';
import {sidelight, startWatch} from '../support/command.js';
import {cpuSeconds, residentMegabytes} from '../support/processes.js';
import {recorderOptions} from '../support/recorder-options.js';
import {checkout, createProject} from '../support/scratch.js';
import {interleaved, timed} from './measure.js';

const IDLE_SECONDS = 60;
/** For the watches to be set up after `ready`. */
const WARM_UP_MS = 15_000;

/** Pieces of real source text, 1 to 9 KB and all different, twenty to a folder. No language server takes `.txt`. */
function projectOf(files) {
	const text = readFileSync(join(checkout, 'node_modules/@types/node/fs.d.ts'), 'utf8');
	const project = createProject();
	for (let at = 0; at < files; at++) {
		const start = (at * 7919) % (text.length - 9000);
		const path = `src/${Math.floor(at / 400)}/${Math.floor(at / 20) % 20}/file-${at}.txt`;
		project.write(path, `${at}\n${text.slice(start, start + 1000 + ((at * 131) % 8000))}`);
	}
	return project;
}

async function timeToReady(project) {
	let watch;
	const time = await timed(async () => {
		watch = await startWatch(project, {ready: 'ready'});
	});
	await watch.stop('SIGTERM');
	return time;
}

async function firstSnapshot() {
	const project = projectOf(10_000);
	const gitDir = join(project.base, 'repository');
	const git = (...args) =>
		execFileSync('git', ['--git-dir', gitDir, '--work-tree', '.', ...args], {cwd: project.root, env: project.env});
	const times = await interleaved(3, {
		ours() {
			rmSync(project.env.SIDELIGHT_STATE_DIR, {recursive: true, force: true});
			return timeToReady(project);
		},
		git() {
			rmSync(gitDir, {recursive: true, force: true});
			git('init', '--quiet');
			return timed(() => git('add', '-A'));
		},
	});
	await project.remove();
	const what = 'First snapshot of 10,000 files, launch to ready';
	return {what, value: times.ours, reference: '`git add -A`', referenceValue: times.git, unit: 'ms', goal: 1.5};
}

/** What the hook waits for before any check. Its floor is one `lstat` a file. */
async function catchUp() {
	const project = projectOf(5000);
	const paths = readdirSync(project.root, {recursive: true}).map(project.path);
	const worker = new Worker(join(checkout, 'dist/recorder.worker.js'), {env: project.env});
	const call = (method, ...values) =>
		new Promise(resolve => {
			worker.on('message', function reply({id}) {
				if (id === method) resolve(worker.off('message', reply));
			});
			worker.postMessage({id: method, method, values});
		});
	await call('open', recorderOptions(project));
	await call('watch');
	await pause(WARM_UP_MS / 5);
	const times = await interleaved(21, {
		ours: () => timed(() => call('catchUp')),
		floor: () => timed(() => paths.map(path => lstatSync(path).size)),
	});
	await call('close');
	await worker.terminate();
	await project.remove();
	const what = 'Sweep of 5,000 unchanged files';
	return {what, value: times.ours, reference: 'a bare `lstat` of each', referenceValue: times.floor, unit: 'ms'};
}

const megabytesIn = folder =>
	readdirSync(folder, {recursive: true}).reduce((sum, path) => sum + statSync(join(folder, path)).size, 0) /
	2 ** 20;

async function growth() {
	const projects = {small: projectOf(5000), large: projectOf(50_000)};
	const each = measure =>
		Object.fromEntries(Object.entries(projects).map(([size, project]) => [size, measure(project, size)]));
	const restart = await interleaved(
		3,
		each(project => () => timeToReady(project)),
	);
	const store = each(project => megabytesIn(project.env.SIDELIGHT_STATE_DIR));

	const pids = {};
	for (const [size, project] of Object.entries(projects))
		pids[size] = (await startWatch(project, {ready: 'ready'})).instancePid();
	await pause(WARM_UP_MS);
	const scan = await interleaved(
		7,
		each(project => () => timed(() => sidelight(project, ['log']))),
	);
	const cpuBefore = each((_, size) => cpuSeconds(pids[size]));
	await pause(IDLE_SECONDS * 1000);
	const idle = each((_, size) => ((cpuSeconds(pids[size]) - cpuBefore[size]) / IDLE_SECONDS) * 100);
	const memory = each((_, size) => residentMegabytes(pids[size]));
	await pause(IDLE_SECONDS * 1000);
	const collected = each((_, size) => residentMegabytes(pids[size]));
	for (const project of Object.values(projects)) await project.remove();

	const row = (what, {small, large}, unit) => ({
		what: `${what} at 50,000 files`,
		value: large,
		reference: 'at 5,000',
		referenceValue: small,
		unit,
		goal: 12,
	});
	return [
		row('Restart', restart, 'ms'),
		row('Scan (`log`, which sweeps the tree)', scan, 'ms'),
		row('Store', store, 'MB'),
		row('Memory after an idle minute', memory, 'MB'),
		row('Memory after two', collected, 'MB'),
		{what: '`watch` idle for a minute at 5,000 files', value: idle.small, unit: '% of a core', goal: 1},
		{what: '`watch` idle for a minute at 50,000 files', value: idle.large, unit: '% of a core', goal: 1},
	];
}

export default async () => [await firstSnapshot(), await catchUp(), ...(await growth())];
