/** From writing a key to the pseudo-terminal to the last byte of the frame that shows its effect. */
import {spawn} from 'node:child_process';
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as pause} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {sidelight} from '../support/command.js';
import {createProject} from '../support/scratch.js';
import {BROKEN_PRICE, mistyped} from '../support/shop.js';
import {openTerminal} from '../support/terminal.js';
import {LAST_STEP, writeLargeTranscript} from './large-transcript.js';
import {projectWithModules} from './many-files.js';
import {percentile} from './measure.js';

const PRESSES = 150;

/** Times the keys 1, 2 and 3 in turn. Each is done when a frame has drawn that pane's title as focused. */
async function focusTimes(app) {
	const times = [];
	for (let press = 1; press <= PRESSES; press++) {
		const key = String((press % 3) + 1);
		const isShown = new RegExp(`\\[7m[^ ]* ${key} [A-Z][^]*2026l`);
		let output = '';
		const start = performance.now();
		app.press(key);
		await new Promise(shown => {
			const listener = app.child.onData(data => {
				output += data;
				if (isShown.test(output)) shown(listener.dispose());
			});
		});
		times.push(performance.now() - start);
		await pause(70 + (press % 7) * 10);
	}
	return times;
}

async function busyTimes(project) {
	writeLargeTranscript(project, 'large', 500 * 1024 * 1024);
	const app = openTerminal(project);
	await app.waitFor('No new problems');
	for (let round = 0; round < 19; round++) {
		for (let n = 0; n < 500; n++) project.write(`notes/${n}.md`, `# Note ${n}\n\nVersion ${round}\n`);
		await sidelight(project, ['log']);
	}
	const errors = Array.from({length: 10}, (_, n) => mistyped(`value${n}`)).join('');
	for (let n = 0; n < 500; n++) project.write(`src/broken/${n}.ts`, errors);
	await app.waitFor('✖ 5,000 new');
	app.press('3', 'enter');
	await app.waitFor(LAST_STEP);
	await app.waitForGone(/reading \d+%/);
	app.press('1');
	const writer = spawn(process.execPath, [fileURLToPath(new URL('writer.js', import.meta.url))], {
		cwd: project.root,
	});
	project.beforeRemoval(() => writer.kill());
	await app.waitFor('burst-');
	return focusTimes(app);
}

/** The styled rows that the app draws with that pane focused. Ctrl-l has it send them all. */
async function frameAfter(app, key) {
	app.press(key);
	await pause(500);
	const start = app.output().length;
	app.press('\x0c');
	await pause(500);
	const rows = app
		.output()
		.slice(start)
		.replaceAll('\x1b', '\0')
		.split(/\0\[\d+;1H/);
	return rows.slice(1).map(row => row.replace(/\0\[(K|\?2026l)/g, '').replaceAll('\0', '\x1b'));
}

async function besidePlainInk(project) {
	const app = openTerminal(project);
	await app.waitFor('No new problems');
	project.write('src/price.ts', BROKEN_PRICE);
	await app.waitFor('Since edit #1');
	const frames = {};
	for (const key of ['2', '3', '1']) frames[key] = await frameAfter(app, key);
	const file = join(project.env.HOME, 'frames.json');
	writeFileSync(file, JSON.stringify(frames));
	const command = [process.execPath, fileURLToPath(new URL('plain-ink.js', import.meta.url)), file];
	const plain = openTerminal(project, [], {command, env: {NODE_ENV: 'production'}});
	await plain.waitFor('Since edit #1');
	const [own, reference] = [await focusTimes(app), await focusTimes(plain)];
	app.press('q');
	await app.exited;
	return {
		what: 'Key to screen at 120×36, median',
		value: percentile(own, 0.5),
		reference: 'the same frames from plain <Text> rows',
		referenceValue: percentile(reference, 0.5),
		unit: 'ms',
		goal: 1,
	};
}

export default async function measure() {
	const [shop, empty, busy] = [projectWithModules(0), createProject(), projectWithModules(500)];
	try {
		const plainRow = await besidePlainInk(shop);
		const quiet = openTerminal(empty);
		await quiet.waitFor('No edits yet');
		const [floor, loaded] = [await focusTimes(quiet), await busyTimes(busy)];
		const row = (name, share, goal) => ({
			what: `Key to screen under load, ${name}`,
			value: percentile(loaded, share),
			reference: 'empty project',
			referenceValue: percentile(floor, share),
			unit: 'ms',
			goal,
		});
		return [plainRow, row('median', 0.5, 1.5), row('p95', 0.95, 3)];
	} finally {
		await Promise.all([shop.remove(), empty.remove(), busy.remove()]);
	}
}
