/**
 * A temporary folder, and the commands that run in it.
 * Invariant: neither outlives sidelight. A guard process waits on a pipe from us, which closes however we end, even
 * on SIGKILL. It then kills the running command's process group and removes the folder.
 */
import {spawn} from 'node:child_process';
import {randomUUID} from 'node:crypto';
import {once} from 'node:events';
import {realpathSync} from 'node:fs';
import {constants, tmpdir} from 'node:os';
import {join} from 'node:path';
import {unlessSystemError} from '../system/errors.js';
import {inTime} from '../system/in-time.js';
import {KEPT_OUTPUT, outputEnd} from '../system/output-end.js';

/** The second try is for read-only folders, and for files that a dying process still wrote. */
const GUARD = `while read -r next; do group=$next; done
[ -z "$group" ] || kill -s KILL -- "-$group"
rm -rf -- "$1" || { sleep 1; find "$1" -type d -exec chmod u+rwx {} ';'; rm -rf -- "$1"; }`;
/** For a process that has left the group and keeps the output open. */
const OUTPUT_PATIENCE_MS = 500;

export interface CommandOptions {
	cwd: string;
	env: NodeJS.ProcessEnv;
	limitMs: number;
	signal: AbortSignal;
}

/** As in a shell, the code is 127 for a program that cannot be started. Undefined if the time ran out. */
export type Ending = {code: number | undefined; output: string};

export class Workspace {
	/** For the caller to make, once the guard is there to remove it. */
	readonly folder = join(realpathSync(tmpdir()), `sidelight-bisect-${randomUUID().slice(0, 8)}`);
	readonly #guard = spawn('/bin/sh', ['-c', GUARD, 'sidelight-guard', this.folder], {
		cwd: '/',
		detached: true,
		env: {PATH: '/usr/bin:/bin'},
		stdio: ['pipe', 'ignore', 'ignore'],
	});
	readonly #removed = once(this.#guard, 'exit');

	/** The guard removes a large one while sidelight ends, so that the answer need not wait. */
	isLarge = false;

	constructor() {
		// If someone has killed the guard, that is no reason to end a screen.
		this.#guard.stdin.on('error', () => {});
	}

	async run(
		[program = '', ...words]: readonly string[],
		{cwd, env, limitMs, signal}: CommandOptions,
	): Promise<Ending> {
		signal.throwIfAborted();
		const child = spawn(program, words, {
			cwd,
			env: {...env, PWD: cwd},
			detached: true,
			stdio: ['ignore', 'pipe', 'pipe'],
		});
		if (child.pid === undefined) return {code: 127, output: String((await once(child, 'error'))[0].message)};
		const group = child.pid;
		this.#guard.stdin.write(`${group}\n`);
		let output = '';
		for (const stream of [child.stdout, child.stderr]) {
			stream.setEncoding('utf8').on('data', text => {
				output = (output + text).slice(-2 * KEPT_OUTPUT);
			});
		}
		const closed = once(child, 'close');
		try {
			if (!(await inTime(once(child, 'exit', {signal}), limitMs)))
				return {code: undefined, output: outputEnd(output)};
		} finally {
			unlessSystemError(() => process.kill(-group, 'SIGKILL'));
			this.#guard.stdin.write('\n');
			await inTime(closed, OUTPUT_PATIENCE_MS);
			for (const stream of [child.stdout, child.stderr]) stream.destroy();
		}
		return {
			code: child.exitCode ?? 128 + constants.signals[child.signalCode ?? 'SIGKILL'],
			output: outputEnd(output),
		};
	}

	async remove(): Promise<void> {
		this.#guard.stdin.end();
		if (this.isLarge) this.#guard.unref();
		else await this.#removed;
	}
}
