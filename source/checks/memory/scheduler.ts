/** Starts one instance's checkers in their order, and puts them to sleep when they are idle or their memory is needed. */
import {availableParallelism} from 'node:os';
import type {Config} from '../../model/config.js';
import {Alarm} from '../../system/alarm.js';
import {MEGABYTE} from '../../system/words.js';
import {allot} from './allotment.js';
import {likeliestOf, nextToStart, type Ranked} from './order.js';
import {processSizes} from './process-sizes.js';
import {
	type CheckerUsage,
	megabytesOf,
	memoryBudget,
	publishUsage,
	type Usage,
	usageOfOthers,
	withdrawUsage,
} from './usage.js';

/** For a checker that no instance has measured yet. */
const USUAL_MEGABYTES = 200;
/** Of the budget. The rest is for what processes grow by before they are measured again. */
const PLANNED_SHARE = 0.9;
/** A first check that takes longer, as cargo's does, no longer holds up the others. */
const HEAD_START_MS = 15_000;
/** A tool's further processes have given the baseline, and most will not be needed again. */
const UNUSED_MS = 20_000;
const LOOK_MS = {waiting: 100, awake: 1000, asleep: 10_000};
const MEASURE_MS = {busy: 3000, quiet: 60_000};

export interface Scheduled extends Ranked {
	readonly id: string;
	/** `starting` lasts until its process has checked everything once. */
	readonly activity: 'off' | 'asleep' | 'waiting' | 'starting' | 'busy' | 'idle';
	readonly pid: number | undefined;
	begin(): void;
	sleep(): void;
	wake(): void;
}

interface Seen {
	activity: Scheduled['activity'];
	since: number;
	/** When its process was last expected to be of use. */
	wantedAt: number;
	megabytes?: number;
}

export class Scheduler {
	readonly #checkers = new Map<Scheduled, Seen>();
	readonly #alarm = new Alarm(() => void this.#look().catch(this.onBug));
	#others: Usage[] = [];
	#published = '';
	#measureAt = Number.POSITIVE_INFINITY;
	/** When the instance began, or the latest prompt came. */
	#expectedAt = Date.now();
	#isStopped = false;

	constructor(
		private readonly root: string,
		private readonly config: Config,
		private readonly onBug: (error: unknown) => void,
	) {
		this.#lookIn(LOOK_MS.awake);
	}

	/** Call whenever its activity may have changed. */
	follow(checker: Scheduled): void {
		const {activity} = checker;
		const seen = this.#checkers.get(checker);
		if (seen?.activity === activity) return;
		const now = Date.now();
		const hasStarted = seen?.activity === 'starting';
		if (activity === 'off') this.#checkers.delete(checker);
		else
			this.#checkers.set(checker, {
				...seen,
				activity,
				since: now,
				wantedAt: hasStarted ? now : (seen?.wantedAt ?? 0),
			});
		const soon = hasStarted ? now : now + MEASURE_MS.busy;
		this.#measureAt = Math.min(this.#measureAt, soon);
		this.#lookIn(0);
	}

	/** Edits may come soon, so each tool gets ready where there is room. */
	expectEdits(): void {
		this.#expectedAt = Date.now();
		let used = megabytesOf([this.#usageOf([...this.#checkerUsages([]).keys()]), ...usageOfOthers()]);
		const likeliest = likeliestOf([...this.#checkers.keys()]);
		for (const [checker, seen] of this.#checkers) {
			if (!likeliest.includes(checker) || checker.plan.isSide) continue;
			seen.wantedAt = Date.now();
			if (seen.activity !== 'asleep') continue;
			used += this.#expectedOf(checker, seen);
			if (used <= memoryBudget(this.config) * PLANNED_SHARE) checker.wake();
		}
	}

	stop(): void {
		this.#isStopped = true;
		this.#alarm.clear();
		withdrawUsage(process.pid);
	}

	#lookIn(delayMs: number): void {
		if (!this.#isStopped) this.#alarm.setFor(performance.now() + delayMs);
	}

	#doing(activity: Scheduled['activity'], sinceAfter = 0): Scheduled[] {
		return [...this.#checkers].flatMap(([checker, seen]) =>
			seen.activity === activity && seen.since > sinceAfter ? checker : [],
		);
	}

	async #look(): Promise<void> {
		const isAnyAwake = [...this.#checkers.keys()].some(({pid}) => pid);
		this.#lookIn(isAnyAwake ? LOOK_MS.awake : LOOK_MS.asleep);
		if (this.#doing('waiting').length > 0) this.#lookIn(LOOK_MS.waiting);
		if (isAnyAwake && Date.now() >= this.#measureAt) await this.#measure();
		if (this.#isStopped) return;
		this.#putIdleToSleep();

		const underWay = this.#doing('starting', Date.now() - HEAD_START_MS);
		const usages = this.#checkerUsages(nextToStart(this.#doing('waiting'), underWay, availableParallelism()));
		const own = this.#usageOf([...usages.keys()]);
		this.#exchange(own);
		const {starting, sleeping} = allot([own, ...this.#others], own.budget * PLANNED_SHARE, Date.now());
		for (const usage of sleeping) usages.get(usage)?.sleep();
		for (const usage of starting) usages.get(usage)?.begin();
	}

	async #measure(): Promise<void> {
		const isAtWork = this.#doing('starting').length + this.#doing('busy').length > 0;
		this.#measureAt = Date.now() + (isAtWork ? MEASURE_MS.busy : MEASURE_MS.quiet);
		const sizeOf = await processSizes();
		for (const [{pid}, seen] of this.#checkers) {
			const megabytes = pid && sizeOf(pid);
			// One that is starting has yet to reach its size.
			const least = seen.activity === 'starting' ? (seen.megabytes ?? USUAL_MEGABYTES) : 0;
			if (megabytes) seen.megabytes = Math.max(Math.round(megabytes), least);
		}
	}

	#putIdleToSleep(): void {
		const likeliest = likeliestOf([...this.#checkers.keys()]);
		const sleepMs = this.config.sleepMinutes * 60_000;
		for (const [checker, {activity, wantedAt}] of this.#checkers) {
			const readyMs = likeliest.includes(checker) ? sleepMs : Math.min(sleepMs, UNUSED_MS);
			if (activity === 'idle' && Date.now() >= Math.max(checker.usedAt + sleepMs, wantedAt + readyMs))
				checker.sleep();
		}
	}

	/** The same checker in another worktree is a good guess. */
	#expectedOf({id}: Scheduled, {megabytes}: Seen): number {
		const alike = this.#others.flatMap(({checkers}) => checkers).find(each => each.id === id);
		return megabytes ?? alike?.megabytes ?? USUAL_MEGABYTES;
	}

	#checkerUsages(next: readonly Scheduled[]): Map<CheckerUsage, Scheduled> {
		const usages = new Map<CheckerUsage, Scheduled>();
		const likeliest = likeliestOf([...this.#checkers.keys()]);
		for (const [checker, seen] of this.#checkers) {
			const {activity, since} = seen;
			if (activity === 'off' || activity === 'asleep' || (activity === 'waiting' && !next.includes(checker)))
				continue;
			const state = activity === 'starting' ? 'busy' : activity;
			const usedAt = Math.max(checker.usedAt, likeliest.includes(checker) ? this.#expectedAt : 0);
			usages.set({id: checker.id, state, since, usedAt, megabytes: this.#expectedOf(checker, seen)}, checker);
		}
		return usages;
	}

	#usageOf(checkers: CheckerUsage[]): Usage {
		const megabytes = Math.round(process.memoryUsage.rss() / MEGABYTE);
		return {pid: process.pid, root: this.root, megabytes, checkers, budget: memoryBudget(this.config)};
	}

	/** Its own goes out first, so that of two instances that want the same room, one at least sees the other. */
	#exchange(own: Usage): void {
		const text = JSON.stringify(own);
		if (text !== this.#published) publishUsage(own);
		this.#published = text;
		this.#others = usageOfOthers();
	}
}
