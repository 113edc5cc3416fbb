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

export type ServerRun = ReturnType<typeof startRun>;

export function startRun(plan: ServerPlan, launch: Launch, host: RunHost) {
	const {project, inputs, backlog, silenceLimitMs} = host;
	let isWorking = false;
	let isEnded = false;
	let isFirst = true;
	let supersededInARow = 0;
	/** Interrupts the round or the full recheck under way. */
	let interruption: AbortController | undefined;
	let recheckTimer: NodeJS.Timeout | undefined;

	function untilEnded<Values extends unknown[]>(tell: (...values: Values) => void) {
		return (...values: Values): void => {
			if (!isEnded) tell(...values);
		};
	}

	const onFault = untilEnded((fault: Fault) => host.onFault(fault, connection.server.lastOutput()));
	const server = startServer(plan, launch, {project, silenceLimitMs, onFault});
	const {connection, scratch, run} = server;
	const giveUp = untilEnded((error: unknown) => connection.fail(error));
	const [recheck, report] = [untilEnded(host.recheck), untilEnded(host.report)];
	const progress = untilEnded((done: number, total: number) => {
		connection.sawWork();
		host.progress(done, total);
	});
	let checker: Checker;
	try {
		checker = plan.createChecker({connection, project, scratch, run, inputs, recheck, report, progress});
	} catch (error) {
		isEnded = true;
		void server.stop();
		throw error;
	}

	async function work(): Promise<void> {
		if (isFirst) await connection.supervise(server.initialize);
		while (backlog.hasWaiting && !isEnded) await doRound();
		isWorking = false;
		if (isEnded || !checker.recheckAll) return;
		recheckTimer = setTimeout(() => recheckAll().catch(giveUp), PAUSE_BEFORE_RECHECK_MS);
	}

	async function doRound(): Promise<void> {
		const started = performance.now();
		const controller = new AbortController();
		const mayYield = !isFirst && supersededInARow < MOST_SUPERSEDED_IN_A_ROW;
		interruption = mayYield ? controller : undefined;
		const round = {isFirst, changes: backlog.take(), files: host.files(), superseded: controller.signal};
		host.onRoundStart(round.changes);
		const outcome = await connection.supervise(() => checker.check(round));
		isFirst = false;
		supersededInARow = outcome.kind === 'superseded' ? supersededInARow + 1 : 0;
		if (outcome.kind === 'superseded' || isEnded) return;
		if (outcome.kind === 'outdated') host.onOutdated();
		else host.onRoundEnd(outcome, performance.now() - started);
	}

	async function recheckAll(): Promise<void> {
		interruption = new AbortController();
		const results = await checker.recheckAll?.(interruption.signal);
		if (results && !isEnded) host.onRecheckedAll(results);
	}

	return {
		checker,
		/** Call when the backlog has grown. */
		wake(): void {
			clearTimeout(recheckTimer);
			interruption?.abort();
			if (isWorking) return;
			isWorking = true;
			// Not at once, so that no event fires inside the call that handed over the changes.
			queueMicrotask(() => work().catch(giveUp));
		},
		async stop(): Promise<void> {
			isEnded = true;
			clearTimeout(recheckTimer);
			await checker.dispose?.();
			await server.stop();
		},
	};
}
