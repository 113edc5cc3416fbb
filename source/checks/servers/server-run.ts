/**
 * One process of a server, from its start to its end: it works through the backlog in rounds.
 * Invariant: rounds never overlap, and a steady stream of edits cannot keep a round from finishing.
 */

import {existsSync} from 'node:fs';
import {join} from 'node:path';
import type {FileChange} from '../../history/watch/types.js';
import {Alarm} from '../../system/alarm.js';
import {Spellings} from '../../system/spelling.js';
import type {Fault} from '../lsp/faults.js';
import {startServer} from '../lsp/start-server.js';
import type {Checked, Checker, CheckerContext, FileResults, Launch, ServerPlan} from './adapter.js';
import {AuditBudget} from './audit-budget.js';
import type {Backlog} from './backlog.js';

const MOST_SUPERSEDED_IN_A_ROW = 2;

export interface RunHost
	extends Pick<CheckerContext, 'project' | 'inputs' | 'changedAt' | 'recheck' | 'report' | 'progress'> {
	silenceLimitMs: number;
	auditShare: number;
	backlog: Backlog;
	files(): readonly string[];
	/** May end the run. */
	beforeRound(): void;
	onRoundStart(changes: readonly FileChange[]): void;
	onRoundEnd(outcome: Checked): void;
	onOutdated(): void;
	onAudited(results: FileResults): void;
	onFault(fault: Fault, lastOutput: string): void;
}

export type ServerRun = ReturnType<typeof startRun>;

/** Where names ignore case, a deleted path can still lead to the file, which a rename by case has left there. */
function renamedByCase(project: string, changes: readonly FileChange[]): Set<FileChange> {
	const spellings = new Spellings();
	const stillFound = changes.filter(({path, kind}) => kind === 'deleted' && existsSync(join(project, path)));
	return new Set(stillFound.filter(({path}) => spellings.pathOnDisk(project, path) !== path));
}

export function startRun(plan: ServerPlan, launch: Launch, host: RunHost) {
	const {project, inputs, changedAt, backlog, silenceLimitMs} = host;
	let working: Promise<void> | undefined;
	let isEnded = false;
	let isFirst = true;
	let supersededInARow = 0;
	/** Interrupts the round or the audit under way. */
	let interruption: AbortController | undefined;
	/** The audit under way. Resolves to false if it is interrupted. */
	let auditing: Promise<boolean> | undefined;
	let isTurnOver = false;
	const budget = new AuditBudget(host.auditShare);
	const auditAlarm = new Alarm(() => void audit());

	/** Wraps a callback so that a process that has been replaced can no longer call it. */
	function untilEnded<Values extends unknown[]>(tell: (...values: Values) => void) {
		return (...values: Values): void => {
			if (!isEnded) tell(...values);
		};
	}

	const onFault = untilEnded((fault: Fault) => host.onFault(fault, connection.server.lastOutput()));
	const server = startServer(plan, launch, {project, silenceLimitMs, onFault});
	const {connection, scratch, run} = server;
	const giveUp = untilEnded((error: unknown) => connection.fail(error));
	const recheck = untilEnded(host.recheck);
	const report = untilEnded(host.report);
	const progress = untilEnded((done: number, total: number) => {
		connection.sawWork();
		host.progress(done, total);
	});
	let checker: Checker;
	try {
		checker = plan.createChecker({connection, project, scratch, run, inputs, changedAt, recheck, report, progress});
	} catch (error) {
		isEnded = true;
		void server.stop();
		throw error;
	}

	async function work(): Promise<void> {
		if (isFirst) await connection.supervise(server.initialize);
		while (backlog.hasWaiting && !isEnded) {
			host.beforeRound();
			if (!isEnded) await doRound();
		}
		working = undefined;
		planAudit();
	}

	async function doRound(): Promise<void> {
		const controller = new AbortController();
		const mayYield = !isFirst && supersededInARow < MOST_SUPERSEDED_IN_A_ROW;
		interruption = mayYield ? controller : undefined;
		const taken = backlog.take();
		host.onRoundStart(taken);
		// A running server may go on calling such a file by its old name, and a new one must not take it for gone.
		const renamed = renamedByCase(project, taken);
		if (renamed.size > 0 && !isFirst) return host.onOutdated();
		const changes = taken.filter(change => !renamed.has(change));
		const round = {isFirst, changes, files: host.files(), superseded: controller.signal};
		const outcome = await connection.supervise(() => checker.check(round));
		isFirst = false;
		supersededInARow = outcome.kind === 'superseded' ? supersededInARow + 1 : 0;
		if (outcome.kind === 'superseded' || isEnded) return;
		if (outcome.kind === 'outdated') host.onOutdated();
		else host.onRoundEnd(outcome);
	}

	function planAudit(): void {
		auditAlarm.clear();
		if (!isEnded && !working && checker.recheckAll) auditAlarm.setFor(budget.dueAt(performance.now(), isTurnOver));
	}

	async function recheckAll(): Promise<boolean> {
		const started = performance.now();
		const controller = new AbortController();
		interruption = controller;
		const results = await checker.recheckAll?.(controller.signal).catch(giveUp);
		budget.spend(started, performance.now());
		auditing = undefined;
		if (results && !isEnded) host.onAudited(results);
		// The interrupting round may be over by now, and have planned the next audit before this one was paid for.
		if (controller.signal.aborted) planAudit();
		return !controller.signal.aborted;
	}

	function audit(): Promise<boolean> {
		auditing ??= recheckAll();
		return auditing;
	}

	return {
		checker,
		pid: connection.server.pid,
		/** Call when the backlog has grown. */
		wake(): void {
			auditAlarm.clear();
			isTurnOver = false;
			interruption?.abort();
			// Not at once, so that no event fires inside the call that handed over the changes.
			working ??= Promise.resolve().then(work).catch(giveUp);
		},
		turnEnded(): void {
			isTurnOver = true;
			planAudit();
		},
		/** Audits whatever the budget says. Resolves once an audit has finished or the process has ended. */
		async auditNow(): Promise<void> {
			while (!isEnded && !connection.hasFailed) {
				if (working) await working;
				else if (await audit()) return;
			}
		},
		async stop(): Promise<void> {
			isEnded = true;
			auditAlarm.clear();
			await checker.dispose?.();
			await server.stop();
		},
	};
}
