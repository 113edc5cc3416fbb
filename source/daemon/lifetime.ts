/** Decides when nobody needs an instance any longer. */
import {existsSync} from 'node:fs';
import type {EndReason} from './protocol.js';

/** The silence after which it ends once its sessions have. Long enough for a `check`, or for the next session to begin. */
const AFTER_SESSIONS_MS = 2 * 60_000;
const TICK_MS = 2000;

interface Options {
	root: string;
	idleMs: number;
	/** Whether a session whose hooks would start it again is still alive. */
	hasLiveSession(): boolean;
	onTick(): void;
	end(reason: EndReason): void;
}

export class Lifetime {
	/** Each is a connection. Callers are hooks and commands. */
	readonly #viewers = new Set<unknown>();
	readonly #callers = new Set<unknown>();
	readonly #timer: NodeJS.Timeout;
	#requests = 0;
	#neededAt = Date.now();
	/** Set when the last viewer has left and no session was alive. */
	#isAbandoned = false;

	constructor(private readonly options: Options) {
		this.#timer = setInterval(() => this.#tick(), Math.min(TICK_MS, options.idleMs / 4));
	}

	addViewer(connection: unknown): void {
		this.#viewers.add(connection);
		this.#isAbandoned = false;
	}

	async whileAnswering<Result>(connection: unknown, work: () => Promise<Result>): Promise<Result> {
		this.#callers.add(connection);
		this.#requests++;
		try {
			return await work();
		} finally {
			this.#requests--;
			this.#neededAt = Date.now();
		}
	}

	/** Returns whether the instance ends for it. */
	remove(connection: unknown): boolean {
		this.#callers.delete(connection);
		if (this.#viewers.delete(connection)) {
			this.#neededAt = Date.now();
			this.#isAbandoned = this.#viewers.size === 0;
		}
		this.#isAbandoned &&= !this.options.hasLiveSession();
		const isEnding = this.#isAbandoned && this.#callers.size === 0;
		if (isEnding) this.options.end('stopped');
		return isEnding;
	}

	stop(): void {
		clearInterval(this.#timer);
	}

	#tick(): void {
		const {root, idleMs, hasLiveSession, onTick, end} = this.options;
		onTick();
		// After an upgrade of Node it could start no server.
		if (this.#requests === 0 && !existsSync(process.execPath)) end('replaced');
		if (this.#viewers.size > 0 || this.#requests > 0) return;
		const silentMs = Date.now() - this.#neededAt;
		if (silentMs > idleMs || !existsSync(root) || (silentMs > AFTER_SESSIONS_MS && !hasLiveSession()))
			end('stopped');
	}
}
