/** For a linter that is run as a command: its exit is its settle signal. */
import {createRequire} from 'node:module';
import {UnusableAnswer} from '../lsp/faults.js';
import type {CheckerContext, Launch} from '../servers/adapter.js';

export interface RunRequest {
	command: readonly string[];
	cwd: string;
	env?: Record<string, string>;
}

export interface RunResult {
	/** Undefined if the program did not start, or was ended. */
	code?: number;
	stdout: string;
	stderr: string;
}

/** The tool's program is the last word, for people who read a list of processes. It belongs in the plan's `configs`. */
export const runnerLaunch = ({command, origin}: Launch): Launch => ({
	command: [process.execPath, createRequire(import.meta.url).resolve('#dist/runner.host.js'), ...command],
	origin,
});

/** Runs one command at a time. An interrupted one ends early, with a result that means nothing. */
export type CommandRunner = (request: RunRequest, interrupted?: AbortSignal) => Promise<RunResult>;

export function commandRunner({connection}: CheckerContext): CommandRunner {
	let last: Promise<unknown> = Promise.resolve();
	const interrupt = () => connection.notify('interrupt');

	async function run(request: RunRequest, interrupted?: AbortSignal): Promise<RunResult> {
		if (interrupted?.aborted) return {stdout: '', stderr: ''};
		interrupted?.addEventListener('abort', interrupt);
		const result = await connection.request<RunResult>('run', request);
		interrupted?.removeEventListener('abort', interrupt);
		if (result.code === undefined && !interrupted?.aborted) throw new UnusableAnswer(result.stderr);
		return result;
	}

	return (request, interrupted) => {
		// A round can begin while an audit still waits for its command.
		const result = last.then(() => run(request, interrupted));
		last = Promise.allSettled([result]);
		return result;
	};
}
