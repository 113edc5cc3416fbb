/** A temporary folder, and the commands that run in it. Invariant: neither outlives sidelight. */
import {spawn} from 'node:child_process';
import {randomUUID} from 'node:crypto';
import {once} from 'node:events';
import {mkdirSync, realpathSync, statfsSync, symlinkSync} from 'node:fs';
import {constants, tmpdir} from 'node:os';
import {join} from 'node:path';
import {unlessSystemError} from '../system/errors.js';
import {startGuard} from '../system/guard.js';
import {inTime} from '../system/in-time.js';
import {KEPT_OUTPUT, outputEnd} from '../system/output-end.js';
import {DiskThreads} from './disk/disk-threads.js';

/** For a process that has left the group and keeps the output open. */
const OUTPUT_PATIENCE_MS = 500;
const NEEDS_NO_QUOTING = /^[\w/.-]+$/;

export interface Command {
	words: readonly string[];
	cwd: string;
	env: NodeJS.ProcessEnv;
}

/** As in a shell, the code is 127 for a program that cannot be started. Undefined if the time ran out. */
export type CommandResult = {code: number | undefined; output: string};

export class Workspace {
	readonly #name = `sidelight-bisect-${randomUUID().slice(0, 8)}`;
	readonly folder = join(realpathSync(tmpdir()), this.#name);
	readonly #plainFolder = NEEDS_NO_QUOTING.test(this.folder) ? this.folder : join('/tmp', this.#name);
	readonly #guard = startGuard([this.folder, this.#plainFolder]);

	/** Each path that is copied reappears below this. */
	readonly top = join(this.folder, 'copy');
	/** The same, by a name that can stand in a URL, a script or a shebang line. */
	readonly plainTop = join(this.#plainFolder, 'copy');
	/** For what the copy is put back from. */
	readonly spare = join(this.folder, 'spare');
	readonly threads = new DiskThreads();

	/** The guard removes a large one while sidelight ends, so that the answer need not wait. */
	isLarge = false;

	make(): void {
		mkdirSync(this.folder, {mode: 0o700});
		if (this.#plainFolder !== this.folder) symlinkSync(this.folder, this.#plainFolder);
	}

	freeBytes(): number {
		const {bavail, bsize} = statfsSync(this.folder);
		return bavail * bsize;
	}

	async run(
		{words: [program = '', ...words], cwd, env}: Command,
		limitMs: number,
		signal: AbortSignal,
	): Promise<CommandResult> {
		signal.throwIfAborted();
		const child = spawn(program, words, {
			cwd,
			env: {...env, PWD: cwd},
			detached: true,
			stdio: ['ignore', 'pipe', 'pipe'],
		});
		if (child.pid === undefined) return {code: 127, output: String((await once(child, 'error'))[0].message)};
		const group = child.pid;
		this.#guard.setGroup(group);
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
			this.#guard.setGroup(undefined);
			await inTime(closed, OUTPUT_PATIENCE_MS);
			for (const stream of [child.stdout, child.stderr]) stream.destroy();
		}
		return {
			code: child.exitCode ?? 128 + constants.signals[child.signalCode ?? 'SIGKILL'],
			output: outputEnd(output),
		};
	}

	async remove(): Promise<void> {
		await this.threads.stop();
		if (this.isLarge) this.#guard.cleanUpInBackground();
		else await this.#guard.cleanUp();
	}
}
