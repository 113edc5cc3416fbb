/**
 * Sweeps the input sets, when asked and now and then. No events are used: inputs lie in too many folders.
 * Invariant: sweeps are spaced by what they cost, so that a large project idles as cheaply as a small one.
 */
import {setImmediate as yieldToEvents} from 'node:timers/promises';
import type {InputSet} from './input-set.js';

const LOOKS_PER_SLICE = 2000;
const IDLE = {leastMs: 2000, timesCost: 400};
/** One change is often the first of several, as in an install or a build. */
const AFTER_CHANGE = {leastMs: 200, timesCost: 20};

export class Sweeps {
	#costMs = 0;
	#timer: NodeJS.Timeout | undefined;
	#dueAt = Number.POSITIVE_INFINITY;
	#isStopped = false;

	constructor(
		private readonly sets: () => InputSet[],
		/** Called when a sweep that nobody asked for has found changes. */
		private readonly onChange: () => void,
	) {}

	async sweep(): Promise<void> {
		let cost = 0;
		let looks = 0;
		let sliceStart = performance.now();
		for (const set of this.sets()) {
			for (const _ of set.sweep()) {
				if (++looks % LOOKS_PER_SLICE !== 0) continue;
				cost += performance.now() - sliceStart;
				await yieldToEvents();
				sliceStart = performance.now();
			}
		}
		this.#costMs = cost + performance.now() - sliceStart;
	}

	soon(): void {
		this.#plan(AFTER_CHANGE);
	}

	stop(): void {
		this.#isStopped = true;
		clearTimeout(this.#timer);
	}

	#plan({leastMs, timesCost}: typeof IDLE): void {
		const delay = Math.max(leastMs, timesCost * this.#costMs);
		if (this.#isStopped || performance.now() + delay >= this.#dueAt) return;
		this.#dueAt = performance.now() + delay;
		clearTimeout(this.#timer);
		this.#timer = setTimeout(() => void this.#sweepUnasked(), delay).unref();
	}

	async #sweepUnasked(): Promise<void> {
		this.#dueAt = Number.POSITIVE_INFINITY;
		await this.sweep();
		if (!this.#isStopped && this.sets().some(set => set.hasChanges)) this.onChange();
		this.#plan(IDLE);
	}
}
