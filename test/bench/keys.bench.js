/** From writing a key to the pseudo-terminal to the last byte of the frame that shows its effect. */
import {spawn} from 'node:child_process';
import {setTimeout as pause} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {sidelight} from '../support/command.js';
import {createProject} from '../support/scratch.js';
import {mistyped} from '../support/shop.js';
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
	await app.waitFor('✖ 5000 new');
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

export default async function measure() {
	const [empty, busy] = [createProject(), projectWithModules(500)];
	try {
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
		return [row('median', 0.5, 1.5), row('p95', 0.95, 3)];
	} finally {
		await Promise.all([empty.remove(), busy.remove()]);
	}
}
