/**
 * One process of a server, from its start to its end: it works through the backlog in rounds.
 * Invariant: rounds never overlap, and a steady stream of edits cannot keep a round from finishing.
 */
import type {FileChange} from '../watch/types.js';
import type {Checked, Checker, CheckerContext, FileResults, Launch, ServerPlan} from './adapter.js';
import type {Backlog} from './backlog.js';
import type {Fault} from './client/faults.js';
import {startServer} from './client/start-server.js';

const MOST_SUPERSEDED_IN_A_ROW = 2;
const PAUSE_BEFORE_RECHECK_MS = 3000;

export interface RunHost extends Pick<CheckerContext, 'project' | 'inputs' | 'recheck' | 'report' | 'progress'> {
	silenceLimitMs: number;
	backlog: Backlog;
	files(): readonly string[];
	onRoundStart(changes: readonly FileChange[]): void;
	onRoundEnd(outcome: Checked, milliseconds: number): void;
	onOutdated(): void;
	onRecheckedAll(results: FileResults): void;
	onFault(fault: Fault, lastOutput: string): void;
}

export class ServerRun {
	readonly checker: Checker;
	readonly #server: ReturnType<typeof startServer>;
	#isWorking = false;
	#isEnded = false;
	#isFirst = true;
	#supersededInARow = 0;
	/** Interrupts the round or the full recheck under way. */
	#interruption: AbortController | undefined;
	#recheckTimer: NodeJS.Timeout | undefined;
	readonly #host: RunHost;

	constructor(plan: ServerPlan, launch: Launch, host: RunHost) {
		this.#host = host;
		const {project, inputs, silenceLimitMs} = host;
		this.#server = startServer(plan, launch, {
			project,
			silenceLimitMs,
			onFault: this.#untilEnded(fault => host.onFault(fault, connection.server.lastOutput())),
		});
		const {connection, scratch, run} = this.#server;
		const [recheck, report] = [this.#untilEnded(host.recheck), this.#untilEnded(host.report)];
		const progress = this.#untilEnded((done: number, total: number) => {
			connection.sawWork();
			host.progress(done, total);
		});
		try {
			this.checker = plan.createChecker({connection, project, scratch, run, inputs, recheck, report, progress});
		} catch (error) {
			void this.stop();
			throw error;
		}
	}

	/** Call when the backlog has grown. */
	wake(): void {
		clearTimeout(this.#recheckTimer);
		this.#interruption?.abort();
		if (this.#isWorking) return;
		this.#isWorking = true;
		// Not at once, so that no event fires inside the call that handed over the changes.
		queueMicrotask(() => this.#work().catch(this.#giveUp));
	}

	async stop(): Promise<void> {
		this.#isEnded = true;
		clearTimeout(this.#recheckTimer);
		await this.checker?.dispose?.();
		await this.#server.stop();
	}

	async #work(): Promise<void> {
		if (this.#isFirst) await this.#server.connection.supervise(this.#server.initialize);
		while (this.#host.backlog.hasWaiting && !this.#isEnded) await this.#round();
		this.#isWorking = false;
		if (this.#isEnded || !this.checker.recheckAll) return;
		this.#recheckTimer = setTimeout(() => this.#recheckAll().catch(this.#giveUp), PAUSE_BEFORE_RECHECK_MS);
	}

	async #round(): Promise<void> {
		const [host, isFirst] = [this.#host, this.#isFirst];
		const started = performance.now();
		const controller = new AbortController();
		const mayYield = !isFirst && this.#supersededInARow < MOST_SUPERSEDED_IN_A_ROW;
		this.#interruption = mayYield ? controller : undefined;
		const round = {isFirst, changes: host.backlog.take(), files: host.files(), superseded: controller.signal};
		host.onRoundStart(round.changes);
		const outcome = await this.#server.connection.supervise(() => this.checker.check(round));
		this.#isFirst = false;
		this.#supersededInARow = outcome.kind === 'superseded' ? this.#supersededInARow + 1 : 0;
		if (outcome.kind === 'superseded' || this.#isEnded) return;
		if (outcome.kind === 'outdated') host.onOutdated();
		else host.onRoundEnd(outcome, performance.now() - started);
	}

	async #recheckAll(): Promise<void> {
		this.#interruption = new AbortController();
		const results = await this.checker.recheckAll?.(this.#interruption.signal);
		if (results && !this.#isEnded) this.#host.onRecheckedAll(results);
	}

	#untilEnded<Values extends unknown[]>(tell: (...values: Values) => void) {
		return (...values: Values): void => {
			if (!this.#isEnded) tell(...values);
		};
	}

	readonly #giveUp = (error: unknown): void => {
		if (!this.#isEnded) this.#server.connection.fail(error);
	};
}
