/** Keeps a screen or `watch` attached to one project's instance, through that instance's ends and replacements. */
import {existsSync} from 'node:fs';
import {setTimeout as pause} from 'node:timers/promises';
import {type ErrorMessage, ignoreUserError} from '../system/errors.js';
import {inTime} from '../system/in-time.js';
import {connectToInstance, type Instance, ignoreLoss} from './client.js';
import type {EventBatch} from './protocol.js';
import {isOutdated, type Need, reachInstance} from './start.js';
import {untilEnded} from './stop.js';

const DETACH_PATIENCE_MS = 3000;
/** Before starting again. It doubles while instances keep dying. */
const PAUSE_MS = {first: 250, longest: 30_000};
const STABLE_AFTER_MS = 60_000;

export type Interruption = {kind: 'stopped' | 'replaced'} | {kind: 'died'; error: ErrorMessage};

interface Listener {
	wantsEvents: boolean;
	/** Reads from the instance until the connection is lost. */
	follow(instance: Instance): Promise<void>;
	/** After `died` and `replaced`, it goes on by itself. */
	onInterruption(interruption: Interruption): void;
}

const died = (root: string): ErrorMessage => ({
	cause: `sidelight's background process for ${root} ended unexpectedly.`,
	nextStep: 'It is started again, and records what has changed meanwhile.',
});

export class Attachment {
	instance: Instance | undefined;
	#attached: Promise<void> | undefined;
	#pauseMs = PAUSE_MS.first;
	#mayStart = false;
	#isClosed = false;

	constructor(
		private readonly root: string,
		private need: Need,
		private readonly listener: Listener,
	) {}

	get isActive(): boolean {
		return this.#attached !== undefined;
	}

	/** Resolves when it is no longer attached for good, and rejects if no instance could be had or kept. */
	run(mayStart: boolean): Promise<void> {
		this.#mayStart ||= mayStart;
		this.#attached ??= this.#stayAttached().finally(() => {
			this.#mayStart = false;
			this.#attached = undefined;
		});
		return this.#attached;
	}

	/** If the instance ends for it, this waits until it has. Gives the last events. */
	async close(): Promise<EventBatch | undefined> {
		this.#isClosed = true;
		const {instance} = this;
		if (!instance)
			return void (await inTime(this.#attached?.catch(ignoreUserError) ?? Promise.resolve(), DETACH_PATIENCE_MS));
		const detaching = instance.call.detach().catch(ignoreUserError);
		const last = (await inTime(detaching, DETACH_PATIENCE_MS)) ? await detaching : undefined;
		if (last?.isEnding) await untilEnded(instance);
		instance.close();
		return last;
	}

	async #reach(): Promise<Instance | undefined> {
		const running = this.#mayStart ? undefined : await connectToInstance(this.root);
		if (running && !isOutdated(running)) return running;
		running?.close();
		// It may have been allowed to meanwhile.
		return this.#mayStart ? reachInstance(this.root, this.need) : undefined;
	}

	async #stayAttached(): Promise<void> {
		while (!this.#isClosed) {
			const instance = await this.#reach();
			if (!instance) return;
			this.#mayStart = true;
			if (this.#isClosed) return this.#leaveUnused(instance);
			// Two screens with different configs would otherwise replace each other's instance for ever.
			this.need = {...this.need, config: undefined};
			const attachedAt = Date.now();
			const reason = await this.#follow(instance);
			if (this.#isClosed) return;
			const hasDied = reason === undefined || reason === 'failed';
			this.listener.onInterruption(hasDied ? {kind: 'died', error: died(this.root)} : {kind: reason});
			if (reason === 'stopped' || !existsSync(this.root)) return;
			if (!hasDied || Date.now() - attachedAt > STABLE_AFTER_MS) this.#pauseMs = PAUSE_MS.first;
			await pause(this.#pauseMs);
			this.#pauseMs = Math.min(PAUSE_MS.longest, 2 * this.#pauseMs);
		}
	}

	async #leaveUnused(instance: Instance): Promise<void> {
		this.instance = instance;
		await instance.call.attach(false).catch(ignoreUserError);
		await this.close();
	}

	/** Resolves to why the instance ended, if it said. */
	async #follow(instance: Instance) {
		try {
			await instance.call.attach(this.listener.wantsEvents);
			this.instance = instance;
			const [reason] = await Promise.all([
				instance.call.waitForEnd().catch(ignoreLoss),
				this.listener.follow(instance).catch(ignoreLoss),
			]);
			return reason;
		} catch (error) {
			return ignoreLoss(error);
		} finally {
			if (!this.#isClosed) instance.close();
			this.instance = undefined;
		}
	}
}
