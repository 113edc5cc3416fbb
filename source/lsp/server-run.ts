/**
 * One process of a server, from its start to its end: it works through the backlog in rounds.
 * Invariant: rounds never overlap, and a steady stream of edits cannot keep a round from finishing.
 */
import {messageOf} from '../base/trouble.js';
import type {FileChange} from '../watch/types.js';
import type {Checked, Checker, FileResults, Launch, Plan, Session} from './adapter.js';
import type {Backlog} from './backlog.js';
import {ServerFault} from './client/health.js';
import {type StartedServer, startServer} from './client/start-server.js';

const MOST_SUPERSEDED_IN_A_ROW = 2;
const PAUSE_BEFORE_SWEEP_MS = 3000;

export interface RunHost extends Pick<Session, 'project' | 'inputs' | 'recheck' | 'report' | 'progress'> {
	silenceLimitMs: number;
	backlog: Backlog;
	files(): readonly string[];
	onRoundStart(changes: readonly FileChange[]): void;
	onRoundEnd(outcome: Checked, milliseconds: number): void;
	onOutdated(): void;
	onSweep(results: FileResults): void;
	onFault(fault: ServerFault, lastOutput: string): void;
}

export class ServerRun {
	readonly checker: Checker;
	private readonly server: StartedServer;
	private isWorking = false;
	private isEnded = false;
	private isFirst = true;
	private supersededInARow = 0;
	/** Interrupts the round or the sweep under way. */
	private interruption: AbortController | undefined;
	private sweepTimer: NodeJS.Timeout | undefined;

	constructor(
		plan: Plan,
		launch: Launch,
		private readonly host: RunHost,
	) {
		const {project, silenceLimitMs} = host;
		this.server = startServer(plan, launch, {
			project,
			silenceLimitMs,
			onFault: fault => this.isEnded || host.onFault(fault, connection.server.lastOutput()),
		});
		const {connection, scratch, run} = this.server;
		this.checker = plan.createChecker({
			connection,
			project,
			scratch,
			run,
			inputs: host.inputs,
			recheck: () => this.isEnded || host.recheck(),
			report: (path, diagnostics) => this.isEnded || host.report(path, diagnostics),
			progress: (done, total) => {
				connection.sawWork();
				if (!this.isEnded) host.progress(done, total);
			},
		});
	}

	/** Call when the backlog has grown. */
	wake(): void {
		clearTimeout(this.sweepTimer);
		this.interruption?.abort();
		if (this.isWorking) return;
		this.isWorking = true;
		// Not at once, so that no event fires inside the call that handed over the changes.
		queueMicrotask(() => this.work().catch(error => this.giveUp(error)));
	}

	async stop(): Promise<void> {
		this.isEnded = true;
		clearTimeout(this.sweepTimer);
		await this.checker.dispose?.();
		await this.server.stop();
	}

	private async work(): Promise<void> {
		if (this.isFirst) await this.server.connection.supervise(this.server.initialize);
		while (this.host.backlog.hasWaiting && !this.isEnded) await this.round();
		this.isWorking = false;
		if (this.isEnded || !this.checker.sweep) return;
		this.sweepTimer = setTimeout(() => this.sweep().catch(error => this.giveUp(error)), PAUSE_BEFORE_SWEEP_MS);
	}

	private async round(): Promise<void> {
		const {host, isFirst} = this;
		const started = performance.now();
		const controller = new AbortController();
		const mayYield = !isFirst && this.supersededInARow < MOST_SUPERSEDED_IN_A_ROW;
		this.interruption = mayYield ? controller : undefined;
		const round = {isFirst, changes: host.backlog.take(), files: host.files(), superseded: controller.signal};
		host.onRoundStart(round.changes);
		const outcome = await this.server.connection.supervise(() => this.checker.check(round));
		this.isFirst = false;
		this.supersededInARow = outcome.kind === 'superseded' ? this.supersededInARow + 1 : 0;
		if (outcome.kind === 'superseded' || this.isEnded) return;
		if (outcome.kind === 'outdated') host.onOutdated();
		else host.onRoundEnd(outcome, performance.now() - started);
	}

	private async sweep(): Promise<void> {
		this.interruption = new AbortController();

		const results = await this.checker.sweep?.(this.interruption.signal);
		if (results && !this.isEnded) this.host.onSweep(results);
	}

	/** An error in place of an answer leaves the server's state unknown, so it counts as a crash. */
	private giveUp(error: unknown): void {
		const what = `could not finish a check (${messageOf(error).split('\n')[0]?.slice(0, 300)})`;
		this.server.connection.fail(error instanceof ServerFault ? error : new ServerFault('crash', what));
	}
}
