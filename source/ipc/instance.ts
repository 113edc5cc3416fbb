/** One engine with its socket: what the app and `watch` both run. */
import {isSystemError, messageOf, TroubleError} from '../base/trouble.js';
import {claudeTranscripts} from '../claude-code/transcript-source.js';
import type {Config} from '../engine/api/config.js';
import {createEngine, type EngineHost} from '../engine/api/create-engine.js';
import type {EngineApi} from '../engine/api/engine-api.js';
import {claim} from './claim.js';
import {instanceMethods} from './methods.js';
import {listen} from './server.js';

export class RunningInstance {
	readonly engine: EngineApi;
	readonly #host: EngineHost;
	#stopListening: (() => void) | undefined;
	#isStopped = false;

	constructor(
		private readonly root: string,
		private readonly config: Config,
	) {
		this.#host = createEngine(root, config, claudeTranscripts(root));
		this.engine = this.#host.api;
	}

	/** Resolves once every change can be undone. Without `needsStore`, it runs on even if history cannot be kept. */
	async start({needsStore}: {needsStore: boolean}): Promise<void> {
		const outcome = await claim(this.root, () => this.#host.open());
		if (outcome.kind === 'running') {
			outcome.instance.close();
			const cause = `sidelight is already running on ${this.root} (pid ${outcome.instance.pid}).`;
			throw new TroubleError({cause, nextStep: 'Use that one, or quit it first.'}, 1);
		}
		if (outcome.kind === 'unusable' && needsStore) throw new TroubleError(outcome.trouble);
		await Promise.all([this.#host.run(), this.openSocket()]);
	}

	async openSocket(): Promise<void> {
		const {health} = this.#host;
		try {
			this.#stopListening = await listen(this.root, {
				methodsFor: isWaiting => instanceMethods(this.engine, this.config.hookBudgetSeconds * 1000, isWaiting),
				onBug: health.reportBug,
			});
			if (this.#isStopped) this.closeSocket();
		} catch (error) {
			if (!isSystemError(error)) return void health.reportBug(error, 'opening the socket');
			health.add({
				cause: `The hook and other commands cannot reach this instance: ${messageOf(error)}`,
				nextStep: 'Set SIDELIGHT_STATE_DIR to a writable folder on a local disk.',
			});
		}
	}

	/** With the socket gone, a hook returns at once instead of waiting for a suspended process. */
	closeSocket(): void {
		this.#stopListening?.();
		this.#stopListening = undefined;
	}

	async stop(): Promise<void> {
		this.#isStopped = true;
		this.closeSocket();
		await this.#host.stop();
	}
}
