/** Decides when a server that has failed is worth starting again. */
import type {ServerFault} from './client/health.js';

const DELAYS_MS = [100, 400, 1600];
/** After this long a crash is forgotten. */
const MEMORY_MS = 60_000;

export type Verdict = {kind: 'restart'; delayMs: number} | {kind: 'give-up'; restarts: number};

export class RestartPolicy {
	private restarts = 0;
	private latest: {kind: ServerFault['kind']; at: number} | undefined;

	afterFault({kind}: ServerFault): Verdict {
		this.latest = {kind, at: performance.now()};
		if (kind !== 'crash') return {kind: 'give-up', restarts: 0};
		const delayMs = DELAYS_MS[this.restarts];
		if (delayMs === undefined) return {kind: 'give-up', restarts: this.restarts};
		this.restarts++;
		return {kind: 'restart', delayMs};
	}

	afterCheck(): void {
		if (this.isCrashForgotten) this.restarts = 0;
	}

	/** Whether a change on disk earns a server that was given up on another try. */
	get retriesOnChange(): boolean {
		return this.latest?.kind === 'refusal' || this.isCrashForgotten;
	}

	private get isCrashForgotten(): boolean {
		return this.latest?.kind === 'crash' && performance.now() - this.latest.at > MEMORY_MS;
	}
}
