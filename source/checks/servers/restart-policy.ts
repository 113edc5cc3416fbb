/** Decides when a server that has failed is worth starting again. */
import type {Fault} from '../lsp/faults.js';

const DELAYS_MS = [100, 400, 1600];
/** After this long a crash is forgotten. */
const MEMORY_MS = 60_000;

export class RestartPolicy {
	restarts = 0;
	#latest: {kind: Fault['kind']; at: number} | undefined;

	/** Returns how long to wait before a restart, or undefined to give up. */
	afterFault({kind}: Fault): number | undefined {
		this.#latest = {kind, at: performance.now()};
		const delayMs = kind === 'crash' ? DELAYS_MS[this.restarts] : undefined;
		if (delayMs !== undefined) this.restarts++;
		return delayMs;
	}

	afterCheck(): void {
		if (this.#isCrashForgotten) this.restarts = 0;
	}

	/** Whether a change on disk earns a server that was given up on another try. */
	get retriesOnChange(): boolean {
		return this.#latest?.kind === 'refusal' || this.#latest?.kind === 'bug' || this.#isCrashForgotten;
	}

	get #isCrashForgotten(): boolean {
		return this.#latest?.kind === 'crash' && performance.now() - this.#latest.at > MEMORY_MS;
	}
}
