/** From spawning in a pseudo-terminal to the last byte of the first frame. */
import {fileURLToPath} from 'node:url';
import {startWatch} from '../support/command.js';
import {openTerminal} from '../support/terminal.js';
import {projectWithModules} from './many-files.js';
import {interleaved} from './measure.js';

export default async function measure() {
	const project = projectWithModules(5000);
	async function untilShown(text, options) {
		const start = performance.now();
		const app = openTerminal(project, [], options);
		await new Promise(shown => app.child.onData(() => app.output().includes(text) && shown()));
		const ms = performance.now() - start;
		app.press('q');
		await app.exited;
		return ms;
	}
	try {
		await startWatch(project);
		const command = [process.execPath, fileURLToPath(new URL('ink-hello.js', import.meta.url))];
		const {app, filled, hello} = await interleaved(11, {
			app: () => untilShown('quit'),
			filled: () => untilShown('no new problems'),
			hello: () => untilShown('hello', {command}),
		});
		const row = (what, value, goal) => ({
			what,
			value,
			reference: 'unbundled Ink "hello"',
			referenceValue: hello,
			unit: 'ms',
			goal,
		});
		return [
			row('Launch to first frame, attached, 5,000 files', app, 1),
			row("Launch to the instance's results", filled),
		];
	} finally {
		await project.remove();
	}
}
