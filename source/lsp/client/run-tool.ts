/** Runs a program of the toolchain to its end, to ask it what its server does not say. */
import {execFile} from 'node:child_process';

const LARGEST_OUTPUT = 512 * 1024 * 1024;

export interface ToolOutput {
	exitCode: number;
	stdout: string;
	stderr: string;
}

/** An exit code is an answer. It rejects only if the program could not be run to its end. */
export type ToolRunner = (command: readonly string[], cwd?: string) => Promise<ToolOutput>;

export function toolRunner(options: {
	cwd: string;
	environment: Record<string, string>;
	signal: AbortSignal;
}): ToolRunner {
	const env = {...process.env, ...options.environment};
	return ([program = '', ...words], cwd = options.cwd) =>
		new Promise((resolve, reject) => {
			const settings = {cwd, env: {...env, PWD: cwd}, signal: options.signal, maxBuffer: LARGEST_OUTPUT};
			execFile(program, words, settings, (error, stdout, stderr) => {
				const exitCode = error ? error.code : 0;
				if (typeof exitCode === 'number') resolve({exitCode, stdout, stderr});
				else reject(error);
			});
		});
}
