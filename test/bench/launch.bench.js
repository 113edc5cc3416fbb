/** From spawning in a pseudo-terminal to the last byte of the first frame. */
import {fileURLToPath} from 'node:url';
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
		const command = [process.execPath, fileURLToPath(new URL('ink-hello.js', import.meta.url))];
		const {app, hello} = await interleaved(11, {
			app: () => untilShown('quit'),
			hello: () => untilShown('hello', {command}),
		});
		return [
			{
				what: 'Launch to first frame, 5,000 files',
				value: app,
				reference: 'unbundled Ink "hello"',
				referenceValue: hello,
				unit: 'ms',
				goal: 1,
			},
		];
	} finally {
		await project.remove();
	}
}
