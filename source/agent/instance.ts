/** One engine with its socket: what the app and `watch` both run. */
import {messageOf, TroubleError} from '../base/trouble.js';
import type {Config} from '../engine/config.js';
import {Engine} from '../engine/engine.js';
import {claim} from './claim.js';
import {listen} from './server.js';

export class RunningInstance {
	readonly engine: Engine;
	#stopListening: (() => void) | undefined;
	#isStopped = false;

	constructor(root: string, config: Config) {
		this.engine = new Engine(root, config);
	}

	/** Resolves once every change can be undone. Without `needsStore`, it runs on even if history cannot be kept. */
	async start({needsStore}: {needsStore: boolean}): Promise<void> {
		const {engine} = this;
		const outcome = await claim(engine.root, () => engine.open());
		if (outcome.kind === 'running') {
			outcome.instance.close();
			const cause = `sidelight is already running on ${engine.root} (pid ${outcome.instance.pid}).`;
			throw new TroubleError({cause, nextStep: 'Use that one, or quit it first.'}, 1);
		}
		if (outcome.kind === 'unusable' && needsStore) throw new TroubleError(outcome.trouble);
		await Promise.all([engine.run(), this.openSocket()]);
	}

	async openSocket(): Promise<void> {
		try {
			this.#stopListening = await listen(this.engine);
			if (this.#isStopped) this.closeSocket();
		} catch (error) {
			this.engine.health.add({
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
		await this.engine.stop();
	}
}
