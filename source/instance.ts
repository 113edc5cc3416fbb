/** The background process of one working tree. Its arguments are the folder and its options; its starter is on descriptor 3. */
import {Socket} from 'node:net';
import {setTimeout as pause} from 'node:timers/promises';
import {RunningInstance} from './daemon/instance.js';
import type {StartOptions} from './daemon/protocol.js';
import {refuseAll} from './daemon/server.js';
import {rememberStartFailure} from './daemon/start-failures.js';
import {loadConfig} from './project/config.js';
import {logBug} from './system/bug-log.js';
import {UserError} from './system/errors.js';
import {inTime} from './system/in-time.js';

const STOP_PATIENCE_MS = 10_000;
/** For the last answers to leave. */
const PARTING_MS = 20;

const [root = '', optionsText = ''] = process.argv.slice(2);
const options: StartOptions = JSON.parse(optionsText);
const starter = new Socket({fd: 3}).on('error', () => {});
const signalled = new Promise(resolve => {
	for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
});

process.on('uncaughtException', error => {
	logBug(error, 'running in the background');
	process.exit(2);
});

let instance: RunningInstance | undefined;
try {
	instance = new RunningInstance(root, await loadConfig(), options);
	if (await instance.open()) {
		const isForViewer = options.neededBy === 'screen' || options.neededBy === 'watch';
		if (!starter.destroyed) instance.serve(starter, isForViewer);
		if (!isForViewer) void instance.run();
		void signalled.then(() => instance?.end('stopped'));
		if (!(isForViewer && starter.destroyed)) await instance.isDue;
	}
} catch (error) {
	const failure = error instanceof UserError ? error : new UserError(logBug(error, 'starting'));
	rememberStartFailure(root, failure.details);
	await inTime(refuseAll(starter, failure), STOP_PATIENCE_MS);
}
await inTime(Promise.all([instance?.stop(), pause(PARTING_MS)]), STOP_PATIENCE_MS);
process.exit(0);
