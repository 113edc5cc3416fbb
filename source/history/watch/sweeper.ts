/**
 * Keeps the tree true to the disk: at once where an event gives a hint, and by sweeps for all that events miss.
 * Invariant: sweeps are spaced by what they cost, so that a large project idles as cheaply as a small one.
 */

import {Alarm} from '../../system/alarm.js';
import type {ErrorMessage} from '../../system/errors.js';
import {foldersAbove} from '../../system/paths.js';
import {watcherFailed} from './errors.js';
import type {HintListener} from './hints.js';
import {FolderHints, type Hints} from './hints.js';
import type {Scanner} from './scanner.js';
import {treeHints} from './tree-hints.js';

/** The pause between sweeps: at least `leastMs`, and `timesCost` times as long as one takes. */
const WITH_EVENTS = {leastMs: 3000, timesCost: 400};
/** After a pause with no event and a sweep that found nothing, a lost event is least likely. */
const AT_REST = {leastMs: 3000, timesCost: 1000};
const WITHOUT_EVENTS = {leastMs: 250, timesCost: 30};
const SOON = {leastMs: 50, timesCost: 3};
/** The kernel drops events without a word when its queue is full, and a full queue holds more than this. */
const STORM_EVENTS = 1000;
const REWATCH_PAUSE_MS = 60_000;

export class Sweeper {
	failure: ErrorMessage | undefined;
	/** To be raised for each difference found, by whatever means. */
	differences = 0;
	/** The time of day at which the latest finished sweep began, or the first listing ended. */
	sweptAt = Date.now();
	#hints: Hints | undefined;
	readonly #sweepAlarm = new Alarm(() => this.#sweepUnasked());
	readonly #doubtAlarm = new Alarm(() => this.#settleDoubts());
	readonly #doubted = new Set<string>();
	#costMs = 0;
	#events = 0;
	#rewatchAt = 0;
	#suspectsLoss = false;

	constructor(
		private readonly root: string,
		private readonly scanner: Scanner,
		/** Called after each sweep that nobody asked for, and when `failure` is set. */
		private readonly onRound: () => void,
	) {}

	start(): void {
		const listener: HintListener = {
			wants: folder => this.scanner.tree.folder(folder)?.state === 'open',
			onHint: path => this.#follow(path),
			onDoubt: folder => {
				this.#doubted.add(folder);
				this.#doubtAlarm.setFor(performance.now() + 5);
			},
			onFailure: error => {
				if (this.failure) return;
				this.failure = watcherFailed(error);
				this.sweepSoon();
			},
		};
		this.#hints =
			process.platform === 'darwin' ? treeHints(this.root, listener) : new FolderHints(this.root, listener);
		this.#plan(WITHOUT_EVENTS);
	}

	sweep(): void {
		const sweptAt = Date.now();
		const start = performance.now();
		this.scanner.sweep();
		this.sweptAt = sweptAt;
		// The cheaper of the last sweeps, so that one stall or one busy sweep does not put off the next for long.
		const cost = performance.now() - start;
		this.#costMs = this.#costMs === 0 ? cost : Math.min(cost, this.#costMs * 2);
	}

	sweepSoon(): void {
		this.#plan(SOON);
	}

	async stop(): Promise<void> {
		const hints = this.#hints;
		this.#hints = undefined;
		this.#sweepAlarm.clear();
		this.#doubtAlarm.clear();
		await hints?.close();
	}

	#plan({leastMs, timesCost}: typeof SOON): void {
		if (this.#hints) this.#sweepAlarm.setFor(performance.now() + Math.max(leastMs, timesCost * this.#costMs));
	}

	#follow(path: string): void {
		this.scanner.look(path);
		this.#events++;
		if (this.#events === STORM_EVENTS) this.sweepSoon();
	}

	#settleDoubts(): void {
		if (this.#doubted.has('')) this.sweep();
		else {
			for (const folder of this.#doubted) {
				if (![...foldersAbove(folder)].some(above => this.#doubted.has(above))) this.scanner.sweep(folder);
			}
		}
		this.#doubted.clear();
	}

	#sweepUnasked(): void {
		const wasQuiet = this.#events === 0 && this.#hints?.ready;
		const before = this.differences;
		this.#events = 0;
		// Changes that came with no event, not even a late one: a lost event can leave a dead watch behind.
		if (wasQuiet && this.#suspectsLoss) this.#rewatch();
		this.sweep();
		this.#suspectsLoss = !!wasQuiet && this.differences > before;
		const open = [...this.scanner.tree.top.withDescendants()].filter(folder => folder.state === 'open');
		this.#hints?.include(open.map(folder => folder.path));
		if (!this.#hints?.ready || this.failure) this.#plan(WITHOUT_EVENTS);
		else this.#plan(wasQuiet && !this.#suspectsLoss ? AT_REST : WITH_EVENTS);
		this.onRound();
	}

	#rewatch(): void {
		if (this.failure || performance.now() < this.#rewatchAt) return;
		this.#rewatchAt = performance.now() + Math.max(REWATCH_PAUSE_MS, 10 * WITH_EVENTS.timesCost * this.#costMs);
		this.#hints?.close().catch(error => {
			this.failure = watcherFailed(error);
		});
		this.start();
	}
}
