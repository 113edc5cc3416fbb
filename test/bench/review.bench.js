/** Reviewing a large turn beside a small one, and its patch beside git's. */
import {execSync, spawnSync} from 'node:child_process';
import {setTimeout as pause} from 'node:timers/promises';
import {sidelight} from '../support/command.js';
import {hookedAgent} from '../support/hooked-agent.js';
import {bin, createProject} from '../support/scratch.js';
import {openTerminal} from '../support/terminal.js';
import {interleaved, timed} from './measure.js';

const pathOf = n => `src/module-${String(n).padStart(3, '0')}.ts`;

/** 200 lines. A change rewrites 20 of them, in four places, which a diff counts as 40. */
const moduleText = (n, isChanged) =>
	Array.from({length: 200}, (_, line) => {
		const factor = isChanged && line % 50 >= 10 && line % 50 < 15 ? 'changed' : 'first';
		return `export const value${n}_${line} = '${factor}'.repeat(${line});\n`;
	}).join('');

async function withTurn(files) {
	const numbers = Array.from({length: files}, (_, n) => n);
	const project = createProject(Object.fromEntries(numbers.map(n => [pathOf(n), moduleText(n, false)])));
	execSync('git init -q; git add .; git commit -qm first', {cwd: project.root, env: project.env});
	const app = openTerminal(project);
	await app.waitFor('No new problems');
	const agent = hookedAgent(project);
	await agent.hook('UserPromptSubmit', {prompt: 'Go'});
	await agent.call('Bash', {command: 'rewrite'}, () => {
		for (const n of numbers) project.write(pathOf(n), moduleText(n, true));
	});
	await sidelight(project, ['check']);
	await app.waitFor('no new problems', `Review ${(files * 4).toLocaleString('en-US')} hunks`);
	return {project, app};
}

/** From writing the key to the end of the frame that has this text. */
async function keyTime(app, key, text) {
	let output = '';
	const time = await timed(() => {
		app.press(key);
		return new Promise(shown => {
			const listener = app.child.onData(data => {
				output += data;
				if (output.includes(text) && output.endsWith('2026l')) shown(listener.dispose());
			});
		});
	});
	await pause(150);
	return time;
}

/** A mark changes the store, so that nothing is answered from what the last opening read. */
async function openingTime({project, app}, run) {
	spawnSync(process.execPath, [bin, 'mark', `run-${run}`], {cwd: project.root, env: project.env});
	await pause(300);
	const time = await keyTime(app, 'D', 'value0_10');
	await keyTime(app, 'h', '[files]');
	return time;
}

async function keysTime({app}, run) {
	const [key, file] = run % 8 < 4 ? ['}', (run % 4) + 1] : ['{', 3 - (run % 4)];
	return keyTime(app, key, `file ${file + 1}/`);
}

async function keepTime({app}) {
	const time = await keyTime(app, ' ', '1/3');
	await keyTime(app, 'u', '1/4');
	return time;
}

export default async function measure() {
	const [small, large] = [await withTurn(5), await withTurn(500)];
	try {
		const both = (runs, time) =>
			interleaved(runs, {small: run => time(small, run), large: run => time(large, run)});
		const row = (what, times) => ({
			what,
			value: times.large,
			reference: '5 files',
			referenceValue: times.small,
			unit: 'ms',
			goal: 1.5,
		});
		const opening = await both(15, openingTime);
		for (const {app} of [small, large]) await keyTime(app, 'D', 'value0_10');
		const [keys, keeps] = [await both(31, keysTime), await both(15, keepTime)];

		const {root: cwd, env} = large.project;
		const run = (program, ...words) =>
			timed(() => {
				const {status, stderr} = spawnSync(program, words, {cwd, env, maxBuffer: 2 ** 28});
				if (status !== 0) throw new Error(String(stderr));
			});
		const times = await interleaved(15, {
			own: () => run(process.execPath, bin, 'diff', '0..500'),
			node: () => run(process.execPath, '-e', '0'),
			git: () => run('git', 'diff'),
		});
		return [
			row('Opening the review of 500 files and 20,000 changed lines', opening),
			row('The key to its next file', keys),
			row('The key that keeps a hunk', keeps),
			{
				what: "`diff` of that range, after Node's start",
				value: times.own - times.node,
				reference: '`git diff`',
				referenceValue: times.git,
				unit: 'ms',
				goal: 3,
			},
		];
	} finally {
		await Promise.all([small.project.remove(), large.project.remove()]);
	}
}
