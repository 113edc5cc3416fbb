/**
 * Runs one server in a process group of its own.
 * Invariant: the group never outlives sidelight. A guard process waits on a pipe from us, and the pipe closes
 * however we end, even on SIGKILL; the guard then kills the group and removes its scratch folder.
 */
import {type ChildProcess, spawn} from 'node:child_process';

/** A file in the scratch folder that holds the id of one more process group to end, for a helper that leaves ours. */
export const EXTRA_GROUP_FILE = 'extra-group';

const GUARD = `read group; read never; read extra <"$1/${EXTRA_GROUP_FILE}"
for each in $group $extra; do kill -s KILL -- "-$each"; done
/bin/rm -rf -- "$1"`;
const KEPT_OUTPUT = 2000;

export type ServerProcess = ReturnType<typeof startProcess>;

const endOf = (child: ChildProcess): Promise<string> =>
	new Promise(resolve => {
		child.on('error', error => resolve(`could not be started (${error.message})`));
		child.on('exit', (code, signal) => resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`));
	});

export function startProcess(
	[program = '', ...words]: readonly string[],
	options: {cwd: string; scratch: string; environment?: Record<string, string>},
) {
	const guard = spawn('/bin/sh', ['-c', GUARD, 'sidelight-guard', options.scratch], {
		cwd: '/',
		detached: true,
		stdio: ['pipe', 'ignore', 'ignore'],
	});
	const child = spawn(program, words, {
		cwd: options.cwd,
		detached: true,
		env: {...process.env, TMPDIR: options.scratch, ...options.environment},
	});
	// A broken pipe means that the process has ended, which `ended` reports.
	for (const input of [guard.stdin, child.stdin]) input.on('error', () => {});
	guard.stdin.write(`${child.pid ?? ''}\n`);
	const [ended, guardEnded] = [endOf(child), endOf(guard)];

	let output = '';
	const remember = (text: string) => {
		output = (output + text.slice(-KEPT_OUTPUT)).slice(-KEPT_OUTPUT);
	};
	child.stderr.setEncoding('utf8').on('data', remember);

	return {
		stdin: child.stdin,
		stdout: child.stdout,
		stderr: child.stderr,
		/** Resolves with how it ended, in words. */
		ended,
		remember,
		/** The end of what it printed on stderr or passed to `remember`. */
		lastOutput: () => output.trim(),
		async kill() {
			guard.stdin.end();
			child.kill('SIGKILL');
			await Promise.all([ended, guardEnded]);
			for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
		},
	};
}
