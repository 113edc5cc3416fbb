/** The instance's side of the screens and `watch` commands that are attached to it. */

import type {EngineApi} from '../model/engine-api.js';
import type {EngineEvent} from '../model/events.js';
import type {Model} from '../model/model.js';
import {inTime} from '../system/in-time.js';
import {type ModelPatch, patchesBetween} from './model-patch.js';
import {type EventBatch, HEARTBEAT_MS} from './protocol.js';

const MOST_WAITING_EVENTS = 100_000;

const FELL_BEHIND: EngineEvent = {
	kind: 'error',
	error: {
		cause: 'Events were left out, because they were not read in time.',
		nextStep: '"sidelight log" has every edit.',
	},
};

/** Gives the events that tell a latecomer how things stand. */
export function eventsSoFar(engine: EngineApi): () => EngineEvent[] {
	const latest: Partial<Record<EngineEvent['kind'], EngineEvent>> = {};
	engine.onEvent(event => {
		if (event.kind === 'ready' || event.kind === 'settled') latest[event.kind] = event;
	});
	return () => {
		const {errors, isChecking} = engine.getModel();
		const standing = errors.map((error): EngineEvent => ({kind: 'error', error}));
		return [standing, latest.ready ?? [], (!isChecking && latest.settled) || []].flat();
	};
}

export class Viewer {
	#sent: Model | undefined;
	#unsent: ModelPatch[] = [];
	#events: EngineEvent[];
	#wake = () => {};
	readonly #unsubscribe: () => void;

	/** With `firstEvents` it follows the events, and otherwise the model. */
	constructor(
		private readonly engine: EngineApi,
		firstEvents?: EngineEvent[],
	) {
		this.#events = firstEvents ?? [];
		this.#unsubscribe = firstEvents
			? engine.onEvent(event => this.#add(event))
			: engine.subscribe(() => this.#wake());
	}

	async waitForChange(): Promise<void> {
		if (this.engine.getModel() === this.#sent) await inTime(this.#woken(), HEARTBEAT_MS);
	}

	modelPatch() {
		if (this.#unsent.length === 0) {
			const before = this.#sent;
			this.#sent = this.engine.getModel();
			this.#unsent = patchesBetween(before, this.#sent);
		}
		return {patch: this.#unsent.shift() as ModelPatch, isLast: this.#unsent.length === 0};
	}

	async nextEvents(): Promise<EventBatch> {
		if (this.#events.length === 0) await this.#woken();
		return this.takeEvents();
	}

	takeEvents(): EventBatch {
		return {events: this.#events.splice(0), agentNames: this.engine.getModel().agentNames};
	}

	close(): void {
		this.#unsubscribe();
	}

	#woken(): Promise<void> {
		return new Promise(resolve => {
			this.#wake = resolve;
		});
	}

	#add(event: EngineEvent): void {
		if (this.#events.length >= MOST_WAITING_EVENTS) this.#events = [FELL_BEHIND];
		this.#events.push(event);
		this.#wake();
	}
}
