/** The screen's own drains, and what each agent was told, in the order in which they happened. */

import type {FeedEntry} from '../model/model.js';
import type {Drain, FileProblems} from '../model/problems.js';
import {DeliveryTracker} from './diagnostics/delivery-tracker.js';

const KEPT_ENTRIES = 200;
// A long check is drained as it goes, and what the caps cut follows at a pace that can be read.
const DRAIN_AGAIN_MS = 1000;

export class Feed {
	/** Oldest first; a new array with each entry. */
	entries: readonly FeedEntry[] = [];
	readonly #deliveries: DeliveryTracker;
	/** The problems as they stood when a drain last left nothing over. */
	#drained: readonly FileProblems[] | undefined;
	#lastId = 0;
	#timer: NodeJS.Timeout | undefined;

	constructor(
		private readonly checks: {problemFiles: readonly FileProblems[]},
		uriOf: (path: string) => string,
		private readonly onEntry: (entry: FeedEntry) => void,
	) {
		this.#deliveries = new DeliveryTracker(uriOf);
	}

	drain(): void {
		this.stop();
		const standing = this.checks.problemFiles;
		if (standing === this.#drained) return;
		const drain = this.#deliveries.drain(standing);
		if (drain.more === 0) this.#drained = standing;
		if (drain.files.length > 0) this.add(drain);
		if (drain.more > 0) this.drainSoon();
	}

	drainSoon(): void {
		this.#timer ??= setTimeout(() => this.drain(), DRAIN_AGAIN_MS);
	}

	add(drain: Drain, told?: FeedEntry['told']): void {
		const entry = {id: ++this.#lastId, time: Date.now(), drain, told};
		this.entries = [...this.entries.slice(1 - KEPT_ENTRIES), entry];
		this.onEntry(entry);
	}

	clear(): void {
		this.entries = [];
	}

	stop(): void {
		clearTimeout(this.#timer);
		this.#timer = undefined;
	}
}
