/** Runs the command lines of a linter that has no server, inside a process group that ends with sidelight. */
import {type ChildProcess, execFile} from 'node:child_process';
import {constants, setPriority} from 'node:os';
import {createMessageConnection, StreamMessageReader, StreamMessageWriter} from 'vscode-jsonrpc/node';
import {unlessSystemError} from '../../system/errors.js';
import {runFailure} from '../../system/run-failure.js';
import type {RunRequest, RunResult} from './runner.js';

const LARGEST_OUTPUT = 200 * 1024 * 1024;

let running: ChildProcess | undefined;

function run({command: [program = '', ...words], cwd, env}: RunRequest): Promise<RunResult> {
	const options = {cwd, env: {...process.env, ...env, PWD: cwd}, maxBuffer: LARGEST_OUTPUT};
	return new Promise(resolve => {
		running = execFile(program, words, options, (error, stdout, stderr) => {
			if (!error) resolve({code: 0, stdout, stderr});
			else if (typeof error.code === 'number') resolve({code: error.code, stdout, stderr});
			else resolve({stdout, stderr: stderr || runFailure(error, cwd)});
		});
		running.stdin?.end();
	});
}

// A linter must not take a core from the compiler.
unlessSystemError(() => setPriority(constants.priority.PRIORITY_BELOW_NORMAL));
const connection = createMessageConnection(
	new StreamMessageReader(process.stdin),
	new StreamMessageWriter(process.stdout),
);
connection.onRequest('initialize', () => ({capabilities: {}}));
connection.onRequest('run', run);
connection.onNotification('interrupt', () => void running?.kill('SIGINT'));
connection.onRequest('shutdown', () => null);
connection.onNotification('exit', () => process.exit(0));
connection.listen();
