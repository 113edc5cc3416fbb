/** Runs one server in a process group of its own. Invariant: neither that nor its scratch folder outlives sidelight. */
import {type ChildProcess, spawn} from 'node:child_process';
import {startGuard} from '../../system/guard.js';
import {runFailure} from '../../system/run-failure.js';

/** A file in the scratch folder that holds the id of one more process group to end, for a helper that leaves ours. */
export const EXTRA_GROUP_FILE = 'extra-group';

const KEPT_OUTPUT = 2000;

export type ServerProcess = ReturnType<typeof startProcess>;

const endOf = (child: ChildProcess, cwd: string): Promise<string> =>
	new Promise(resolve => {
		child.on('error', error => resolve(`could not be started (${runFailure(error, cwd)})`));
		child.on('exit', (code, signal) => resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`));
	});

export function startProcess(
	[program = '', ...words]: readonly string[],
	options: {cwd: string; scratch: string; environment?: Record<string, string>},
) {
	const guard = startGuard([options.scratch], `${options.scratch}/${EXTRA_GROUP_FILE}`);
	const child = spawn(program, words, {
		cwd: options.cwd,
		detached: true,
		env: {...process.env, TMPDIR: options.scratch, ...options.environment},
	});
	// A broken pipe means that the process has ended, which `ended` reports.
	child.stdin.on('error', () => {});
	guard.setGroup(child.pid);
	const ended = endOf(child, options.cwd);

	let output = '';
	const remember = (text: string) => {
		output = (output + text.slice(-KEPT_OUTPUT)).slice(-KEPT_OUTPUT);
	};
	child.stderr.setEncoding('utf8').on('data', remember);

	return {
		pid: child.pid,
		stdin: child.stdin,
		stdout: child.stdout,
		stderr: child.stderr,
		/** Resolves with how it ended, in words. */
		ended,
		remember,
		/** The end of what it printed on stderr or passed to `remember`. */
		lastOutput: () => output.trim(),
		async kill() {
			child.kill('SIGKILL');
			await Promise.all([ended, guard.cleanUp()]);
			for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
		},
	};
}
