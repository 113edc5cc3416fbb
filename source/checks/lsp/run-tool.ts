/** Runs a program of the toolchain to its end, to ask it what its server does not say. */
import {execFile} from 'node:child_process';
import {runFailure} from '../../system/run-failure.js';
import {type ServerFault, UnusableAnswer} from './faults.js';

const LARGEST_OUTPUT = 512 * 1024 * 1024;

/** Resolves with its standard output. An exit code is an answer too, unless `refusal` gives a fault for it. */
export type ToolRunner = (
	command: readonly string[],
	options?: {cwd?: string; refusal?: (stderr: string) => ServerFault},
) => Promise<string>;

export function toolRunner(folder: string, environment: Record<string, string>, signal: AbortSignal): ToolRunner {
	const env = {...process.env, ...environment};
	return ([program = '', ...words], {cwd = folder, refusal} = {}) =>
		new Promise((resolve, reject) => {
			const settings = {cwd, env: {...env, PWD: cwd}, signal, maxBuffer: LARGEST_OUTPUT};
			execFile(program, words, settings, (error, stdout, stderr) => {
				if (error && typeof error.code !== 'number') reject(new UnusableAnswer(runFailure(error, cwd)));
				else if (error && refusal) reject(refusal(stderr));
				else resolve(stdout);
			});
		});
}
