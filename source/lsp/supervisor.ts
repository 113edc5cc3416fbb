/**
 * Keeps one server going for one root: starts it, restarts it, and gives up on it.
 * Invariant: a fault never clears results or settles a check; only a finished round does.
 */

import {messageOf, type Trouble} from '../base/trouble.js';
import type {FileChange} from '../watch/types.js';
import type {Plan, ServerAdapter} from './adapter.js';
import {Backlog} from './backlog.js';
import {ServerFault} from './client/health.js';
import {Ledger} from './ledger.js';
import {RestartPolicy} from './restart-policy.js';
import {type RunHost, ServerRun} from './server-run.js';
import type {ServerOptions, ServerStatus} from './types.js';

const SILENCE_LIMIT_MS = 120_000;
const PROGRESS_INTERVAL_MS = 100;

const identityOf = (plan: Plan): string => JSON.stringify([plan.launch?.command, plan.identity]);

export class Supervisor {
	readonly id: string;
	readonly backlog = new Backlog();
	/** Undefined until a round has finished. */
	covered: ReadonlySet<string> | undefined;
	isUnsignalled = false;
	private live: Pick<ServerStatus, 'state' | 'progress' | 'checkMs' | 'trouble' | 'lastOutput'> = {
		state: 'starting',
	};
	private readonly ledger: Ledger;
	private run: ServerRun | undefined;
	private readonly stopping = new Set<Promise<void>>();
	private restartTimer: NodeJS.Timeout | undefined;
	private policy = new RestartPolicy();
	private progressAt = 0;
	private roundRevision = 0;
	private firstCheck: 'under way' | 'catching up' | 'sent' = 'under way';

	constructor(
		readonly adapter: ServerAdapter,
		public plan: Plan,
		private readonly options: ServerOptions & {revision(): number},
	) {
		this.id = `${adapter.name}:${plan.root}`;
		this.ledger = new Ledger((path, diagnostics) =>
			options.onEvent({kind: 'results', server: this.id, path, diagnostics, revision: this.roundRevision}),
		);
	}

	get isDown(): boolean {
		return this.live.state === 'failed' || this.live.state === 'missing';
	}

	status(): ServerStatus {
		const {name, language} = this.adapter;
		const files = (this.isDown ? undefined : this.covered?.size) ?? this.plan.files.length;
		return {id: this.id, name, language, root: this.plan.root, files, ...this.live};
	}

	canAffect(changed: string, path: string): boolean {
		return this.run?.checker.canAffect?.(changed, path) ?? true;
	}

	/** Starts afresh, forgiving earlier faults. */
	start(): void {
		this.policy = new RestartPolicy();
		this.launch(this.firstCheck === 'sent' ? 'restarting' : 'starting');
	}

	/** Returns whether the new plan needs a new process. */
	replan(plan: Plan): boolean {
		const differs = identityOf(plan) !== identityOf(this.plan);
		this.plan = plan;
		return differs;
	}

	tell(changes: readonly FileChange[]): void {
		const deleted = new Set(changes.filter(({kind}) => kind === 'deleted').map(({path}) => path));
		if (this.isDown && this.policy.retriesOnChange) this.start();
		if (this.isDown) {
			this.roundRevision = this.options.revision();
			this.ledger.clear(path => deleted.has(path));
			return;
		}
		this.backlog.add(changes, this.options.revision());
		this.run?.wake();
		if (this.live.state === 'settled' || this.live.state === 'unsignalled') this.update({state: 'checking'});
	}

	/** For a server that the project no longer calls for. */
	retire(): Promise<void> {
		const stopped = this.stop();
		this.roundRevision = this.options.revision();
		this.ledger.clear(() => true);
		if (this.firstCheck === 'sent') this.announceChecked();
		return stopped;
	}

	async stop(): Promise<void> {
		this.endRun();
		this.backlog.drop();
		await Promise.all(this.stopping);
	}

	private launch(state: 'starting' | 'restarting'): void {
		this.endRun();
		const {name, install} = this.adapter;
		if (!this.plan.launch) {
			this.goDown('missing', {cause: `${name} is not installed.`, nextStep: install});
			return;
		}
		this.backlog.oweEverything();
		this.ledger.doubtAll();
		try {
			this.run = new ServerRun(this.plan, this.plan.launch, this.host());
			this.run.wake();
			this.update({state, trouble: undefined, lastOutput: undefined});
		} catch (error) {
			this.recover(new ServerFault('misbehaviour', `could not be started (${messageOf(error)})`), '');
		}
	}

	private host(): RunHost {
		return {
			project: this.options.root,
			silenceLimitMs: this.options.silenceLimitMs ?? SILENCE_LIMIT_MS,
			backlog: this.backlog,
			files: () => this.plan.files,
			report: (path, diagnostics) => this.ledger.report(path, diagnostics),
			progress: (done, total) => {
				if (performance.now() - this.progressAt < PROGRESS_INTERVAL_MS) return;
				this.progressAt = performance.now();
				this.update({progress: {done, total}});
			},
			onRoundStart: changes => {
				this.roundRevision = this.options.revision();
				this.progressAt = performance.now();
				for (const {path, kind} of changes) if (kind === 'deleted') this.ledger.report(path, []);
			},
			onRoundEnd: ({kind, covered}, milliseconds) => {
				const before = this.covered;
				if (before !== covered) this.ledger.clear(path => !!before?.has(path) && !covered.has(path));
				this.ledger.clearUnconfirmed();
				this.covered = covered;
				this.isUnsignalled = kind === 'unsignalled';
				this.finishRound(kind === 'checked' ? 'settled' : kind, Math.round(milliseconds));
			},
			onSweep: results => {
				// A round that has begun since sends its own `checked`.
				const isIdle = !this.backlog.owes(Number.POSITIVE_INFINITY);
				if (this.ledger.correct(results) && isIdle) this.announceChecked();
			},
			onFault: (fault, lastOutput) => this.recover(fault, lastOutput),
		};
	}

	private finishRound(state: 'settled' | 'unsignalled', checkMs: number): void {
		this.policy.afterCheck();
		const {hasWaiting} = this.backlog;
		// The first round may have read edits made meanwhile. Its `checked` must name them, or they would pass for old.
		if (this.firstCheck === 'under way' && hasWaiting) {
			this.firstCheck = 'catching up';
			return;
		}
		this.firstCheck = 'sent';
		this.backlog.settle();
		this.live = {state: hasWaiting ? 'checking' : state, checkMs};
		this.announceChecked();
		this.update({});
	}

	private recover(fault: ServerFault, lastOutput: string): void {
		this.endRun();
		const verdict = this.policy.afterFault(fault);
		const tries = verdict.kind === 'give-up' && verdict.restarts > 0 ? `, after ${verdict.restarts} restarts` : '';
		const nextStep =
			fault.kind === 'refusal'
				? 'Its last output says why. It is tried again at the next edit.'
				: 'Run "sidelight doctor" to see its command, and try that by hand to find out why.';
		const trouble = {cause: `${this.adapter.name} ${fault.message}${tries}.`, nextStep};
		if (verdict.kind === 'give-up') {
			this.goDown('failed', trouble, lastOutput);
			return;
		}
		this.backlog.oweEverything();
		this.restartTimer = setTimeout(() => this.launch('restarting'), verdict.delayMs);
		this.update({state: 'restarting', progress: undefined, trouble, lastOutput});
	}

	private goDown(state: 'failed' | 'missing', trouble: Trouble, lastOutput?: string): void {
		this.backlog.drop();
		this.live = {state, trouble, lastOutput};
		this.update({});
	}

	private endRun(): void {
		clearTimeout(this.restartTimer);
		const stopped = this.run?.stop();
		this.run = undefined;
		if (!stopped) return;
		this.stopping.add(stopped);
		void stopped.then(() => this.stopping.delete(stopped));
	}

	private announceChecked(): void {
		this.options.onEvent({kind: 'checked', server: this.id, revision: this.roundRevision});
	}

	private update(change: Partial<Supervisor['live']>): void {
		this.live = {...this.live, ...change};
		this.options.onEvent({kind: 'status'});
	}
}
