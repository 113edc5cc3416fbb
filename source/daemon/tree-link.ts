/**
 * A screen's copy of one tree's model, and the way to its actions.
 * Invariant: a model that no instance is keeping up to date says so, and never reads as clean.
 */
import {setTimeout as pause} from 'node:timers/promises';
import {READING_CALLS} from '../model/actions.js';
import {type Model, startingModel} from '../model/model.js';
import type {TreeActions} from '../model/repository.js';
import {messageFor} from '../system/bug-log.js';
import {type ErrorMessage, UserError} from '../system/errors.js';
import {remote} from '../system/remote.js';
import {Attachment, type Interruption} from './attachment.js';
import {END_IT, type Instance} from './client.js';
import {patched} from './model-patch.js';
import {HEARTBEAT_MS} from './protocol.js';
import type {Need} from './start.js';

/** Between two patches. The screen draws less often still. */
const PATCH_PAUSE_MS = 40;
const STALLED_AFTER_MS = HEARTBEAT_MS + 3000;

const READS = new Set<string>([...READING_CALLS, 'timelineEvents', 'recentTurns', 'reformats']);

const TO_START = 'R starts it, and so does the next hook.';
const NOT_RUNNING: ErrorMessage = {cause: 'sidelight is not running on this tree.', nextStep: TO_START};
const STOPPED: ErrorMessage = {cause: 'sidelight has been stopped on this tree.', nextStep: TO_START};
const STALLED: ErrorMessage = {cause: 'sidelight does not answer on this tree.', nextStep: END_IT};

interface Listener {
	onChange(): void;
	onNotice(error: ErrorMessage): void;
}

export class TreeLink {
	model: Model;
	/** Why it is not watched. */
	error: ErrorMessage | undefined;
	readonly actions = remote<TreeActions>((name, values) => this.#act(name, values));
	readonly #attachment: Attachment;
	#latest: Model;
	#patching: Promise<void> = Promise.resolve();
	/** Called when the next model has come, or none will. */
	#onOutcome: (() => void)[] = [];

	constructor(
		readonly root: string,
		need: Need,
		private readonly listener: Listener,
	) {
		this.#latest = startingModel(root);
		this.model = this.#latest;
		this.#attachment = new Attachment(root, need, {
			wantsEvents: false,
			follow: instance => this.#follow(instance),
			onInterruption: interruption => this.#interrupted(interruption),
		});
	}

	/** Starts an instance if none runs. Rejects, at any later time too, if the tree cannot be watched. */
	async run(): Promise<void> {
		this.#restart();
		await this.#attach(true);
	}

	watch(): void {
		if (!this.#attachment.instance && this.error) void Promise.allSettled([this.run()]);
	}

	attachIfRunning(): void {
		if (!this.#attachment.isActive) void Promise.allSettled([this.#attach(false)]);
	}

	async close(): Promise<void> {
		await this.#attachment.close();
	}

	async #attach(mayStart: boolean): Promise<void> {
		if (!mayStart && !this.error) this.#show(NOT_RUNNING);
		try {
			await this.#attachment.run(mayStart);
		} catch (error) {
			this.#show(messageFor(error, 'following an instance'));
			throw error;
		}
	}

	#restart(): void {
		this.#latest = {...this.#latest, isChecking: true};
		this.error = undefined;
		this.model = this.#latest;
		this.listener.onChange();
	}

	#interrupted(interruption: Interruption): void {
		if (interruption.kind === 'replaced') this.#restart();
		else this.#show(interruption.kind === 'died' ? interruption.error : STOPPED);
		if (interruption.kind === 'died') this.listener.onNotice(interruption.error);
	}

	#show(error?: ErrorMessage): void {
		const reason = error && `${error.cause} ${error.nextStep}`;
		const unchecked = reason ? [{language: 'all', files: 0, reason, incomplete: true}] : [];
		const unwatched = error && {
			snapshot: undefined,
			isChecking: false,
			servers: [],
			errors: [error],
			unchecked,
		};
		this.error = error;
		this.model = unwatched ? {...this.#latest, ...unwatched} : this.#latest;
		for (const done of this.#onOutcome.splice(0)) done();
		this.listener.onChange();
	}

	/** One at a time, since each patch builds on the one before. */
	#fetch(instance: Instance): Promise<void> {
		const fetching = this.#patching.then(async () => {
			const parts = [await instance.call.modelPatch()];
			while (!parts.at(-1)?.isLast) parts.push(await instance.call.modelPatch());
			const next = patched(
				this.#latest,
				parts.map(({patch}) => patch),
			);
			if (next === this.#latest && !this.error) return;
			this.#latest = next;
			this.#show();
		});
		this.#patching = Promise.allSettled([fetching]).then(() => {});
		return fetching;
	}

	async #follow(instance: Instance): Promise<never> {
		const stall = setTimeout(() => this.#show(STALLED), STALLED_AFTER_MS);
		try {
			for (;;) {
				await this.#fetch(instance);
				await pause(PATCH_PAUSE_MS);
				stall.refresh();
				await instance.call.waitForChange();
			}
		} finally {
			clearTimeout(stall);
		}
	}

	async #act(name: string, values: unknown[]): Promise<unknown> {
		const isRead = READS.has(name);
		if (!isRead) this.watch();
		if (!this.#attachment.instance && !this.error) await new Promise<void>(done => this.#onOutcome.push(done));
		const {instance} = this.#attachment;
		if (!instance || this.error) throw new UserError(this.error ?? NOT_RUNNING, 1);
		const result = await Reflect.get(instance.call, name)(...values);
		if (!isRead) await this.#fetch(instance);
		return result;
	}
}
