/**
 * Keeps one server going for one root: starts it, lets it sleep, restarts it, and gives up on it.
 * Invariant: a fault never clears results or settles a check; only a finished round does.
 */
import {isDeepStrictEqual} from 'node:util';
import type {FileChange} from '../../history/watch/types.js';
import type {ServerStatus} from '../../model/problems.js';
import {type ErrorMessage, isSystemError, messageOf} from '../../system/errors.js';
import type {Fields} from '../../system/fields.js';
import {MOST_INPUTS} from '../inputs/input-set.js';
import {type Fault, faultOf, messageOfFault, ServerFault} from '../lsp/faults.js';
import type {Scheduled} from '../memory/scheduler.js';
import type {Checked, Checker, ServerAdapter, ServerPlan, UncheckedFiles} from './adapter.js';
import {Backlog} from './backlog.js';
import {identityOfPlan} from './plans.js';
import {isChecked, isReachedBy} from './reach.js';
import {ReportedResults} from './reported-results.js';
import {RestartPolicy} from './restart-policy.js';
import {serverInputs} from './server-inputs.js';
import {type RunHost, type ServerRun, startRun} from './server-run.js';
import type {ServerOptions} from './types.js';

/** How long a server may leave a question unanswered, with no sign of work, before it counts as hung. */
const SILENCE_LIMIT_MS = 120_000;
const PROGRESS_INTERVAL_MS = 100;

const OVER_LIMIT = `it depends on more than ${MOST_INPUTS.toLocaleString('en-US')} files, which is more than sidelight follows`;

type LiveStatus = Pick<ServerStatus, 'state' | 'isAsleep' | 'progress' | 'error' | 'lastOutput'>;
type Options = ServerOptions & {beforeRound(): void; revision(): number; isListed(path: string): boolean};

export const serverIdOf = (adapter: ServerAdapter, plan: ServerPlan): string =>
	`${adapter.name}${plan.variant ? `/${plan.variant}` : ''}:${plan.root}`;

export class Supervisor implements Scheduled {
	readonly id: string;
	readonly backlog = new Backlog();
	/** Undefined until a round has finished. */
	covered: ReadonlySet<string> | undefined;
	unchecked: readonly UncheckedFiles[] = [];
	readonly inputs: ReturnType<typeof serverInputs>;
	isUnsignalled = false;
	hasUnseenLookups = false;
	checkedAt = 0;
	usedAt = 0;
	#live: LiveStatus = {state: 'starting'};
	readonly #results: ReportedResults;
	#run: ServerRun | undefined;
	/** Of the latest process. It outlasts that, as it knows which files depend on which. */
	#checker: Checker | undefined;
	/** Whether it has asked the scheduler for a process. */
	#isWaiting = false;
	readonly #changedAt = new Map<string, number>();
	/** As `covered`, but of the running process alone. What an earlier one reported goes unless it is confirmed. */
	#coveredByRun: ReadonlySet<string> | undefined;
	readonly #stopping = new Set<Promise<void>>();
	#restartTimer: NodeJS.Timeout | undefined;
	#policy = new RestartPolicy();
	#progressAt = 0;
	#round = {revision: 0, startedAt: 0};
	/** The latest batch that changed more than its sources, and the files reported on since. */
	#setupChange: {revision: number; reported: Set<string>} | undefined;
	/** `catching up`: the first round is over, and edits that were made during it are being checked. */
	#firstCheck: 'under way' | 'catching up' | 'sent' = 'under way';
	readonly #options: Options;

	constructor(
		readonly adapter: ServerAdapter,
		public plan: ServerPlan,
		options: Options,
	) {
		this.#options = options;
		this.id = serverIdOf(adapter, plan);
		this.inputs = serverInputs(adapter, options.root, options.isListed);
		this.#results = new ReportedResults((path, diagnostics) => {
			const setupChange = this.#setupChange;
			const hasSeenSetup = !!setupChange && this.#round.revision >= setupChange.revision;
			if (hasSeenSetup) setupChange.reported.add(path);
			const isAfterSetup =
				this.activity === 'starting' || (hasSeenSetup && this.backlog.isPending(setupChange.revision));
			options.onEvent({kind: 'results', server: this.id, path, diagnostics, ...this.#round, isAfterSetup});
		});
	}

	get isDown(): boolean {
		return this.#live.state === 'failed' || this.#live.state === 'missing';
	}

	get activity(): Scheduled['activity'] {
		if (this.#isWaiting) return 'waiting';
		if (!this.#run) return this.#live.isAsleep ? 'asleep' : 'off';
		if (!this.#coveredByRun) return 'starting';
		// Nobody knows when one without a settle signal is idle.
		return this.backlog.isEmpty && !this.isUnsignalled ? 'idle' : 'busy';
	}

	get pid(): number | undefined {
		return this.#run?.pid;
	}

	status(): ServerStatus {
		const {name, language} = this.adapter;
		const files = this.covered && !this.isDown ? this.covered.size : this.plan.files.length;
		return {id: this.id, name, language, root: this.plan.root, files, ...this.#live};
	}

	canAffect(changed: string, path: string): boolean {
		return this.inputs
			.namesOf(changed)
			.some(name => name === path || (this.#checker?.canAffect?.(name, path) ?? true));
	}

	isCurrent(path: string): boolean {
		const setupChange = this.#setupChange;
		if (!this.#results.isConfirmed(path)) return false;
		return !setupChange || !this.backlog.isPending(setupChange.revision) || setupChange.reported.has(path);
	}

	/** Starts afresh, forgiving earlier faults. */
	start(): void {
		this.#policy = new RestartPolicy();
		this.#launch(this.#firstCheck === 'sent' ? 'restarting' : 'starting');
	}

	begin(): void {
		const {launch} = this.plan;
		if (!launch) return;
		this.#isWaiting = false;
		try {
			this.#run = startRun(this.plan, launch, this.#host());
			this.#checker = this.#run.checker;
			this.#run.wake();
			this.#options.scheduler?.follow(this);
		} catch (error) {
			const what = `could not be started (${messageOf(error)})`;
			this.#recover(isSystemError(error) ? new ServerFault('misbehaviour', what) : faultOf(error), '');
		}
	}

	sleep(): void {
		if (this.activity !== 'idle') return;
		this.#endRun();
		this.#update({isAsleep: true});
	}

	wake(): void {
		if (this.#live.isAsleep) this.#launch('starting');
	}

	willNeed(paths: readonly string[]): void {
		if (!paths.some(path => isChecked(this, path))) return;
		this.usedAt = Date.now();
		this.wake();
	}

	/** Starts asleep if the results of an earlier run still hold. `names` stands for the list of the project's files. */
	resume(names: string): void {
		this.#round = {revision: this.#options.revision(), startedAt: Date.now()};
		const stored = this.#options.storedResults?.find(this, names);
		if (!stored) {
			this.start();
			return;
		}
		const {results, covered, ...facts} = stored;
		Object.assign(this, facts, {covered: new Set(covered)});
		for (const [path, diagnostics] of results) this.#results.report(path, diagnostics);
		this.#firstCheck = 'sent';
		this.#announceChecked();
		this.#update({state: 'settled', isAsleep: true});
	}

	/** Its results as the next run can resume them, unless they are not final. */
	sealedResults(names: string): Fields | undefined {
		const {covered, unchecked, hasUnseenLookups, checkedAt, usedAt} = this;
		if (!covered || this.#live.state !== 'settled') return undefined;
		const facts = {covered: [...covered], unchecked, hasUnseenLookups, checkedAt, usedAt};
		this.inputs.addSources([...this.plan.files, ...covered]);
		return this.#options.storedResults?.seal(this, names, {results: this.#results.entries(), ...facts});
	}

	/** Follows a new plan, with a new process if it needs one. */
	replan(plan: ServerPlan): void {
		const differs = identityOfPlan(plan) !== identityOfPlan(this.plan);
		const hasOtherFiles = !isDeepStrictEqual(plan.files, this.plan.files);
		this.plan = plan;
		if (differs) this.start();
		else if (hasOtherFiles && !this.isDown) this.#enqueue([], this.#options.revision());
	}

	/** Takes a batch from the project's watcher, and with it whatever has changed among the other inputs. */
	tell(watched: readonly FileChange[]): void {
		const {changes, beyondSources} = this.inputs.take(watched);
		if (changes.length === 0) return;
		const revision = this.#options.revision();
		if (beyondSources.length > 0 || changes.some(change => isReachedBy(this, change))) {
			this.usedAt = Date.now();
		} else if (this.#live.isAsleep) {
			this.#round.revision = revision;
			this.#announceChecked();
			return;
		}
		if (beyondSources.length > 0) {
			this.#setupChange = {revision, reported: new Set()};
			this.#options.onEvent({kind: 'inputs-changed', paths: beyondSources.map(({path}) => path)});
		}
		const mustRestart = beyondSources.some(({effect}) => effect === 'restart');
		// A mended config or an install may be just what a failed server needed.
		const mayRecover = this.#live.state === 'failed' && (beyondSources.length > 0 || this.#policy.retriesOnChange);
		if (mustRestart || mayRecover) this.start();
		if (!this.isDown) {
			this.#enqueue(changes, revision);
			return;
		}
		const deleted = new Set(changes.filter(({kind}) => kind === 'deleted').map(({path}) => path));
		this.#round.revision = revision;
		this.#results.clear(path => deleted.has(path));
	}

	turnEnded(): void {
		this.#run?.turnEnded();
	}

	async auditNow(): Promise<void> {
		this.wake();
		await this.#run?.auditNow();
	}

	/** For a server that the project no longer calls for. */
	retire(): Promise<void> {
		const stopped = this.stop();
		this.#round.revision = this.#options.revision();
		this.#results.clear(() => true);
		if (this.#firstCheck === 'sent') this.#announceChecked();
		return stopped;
	}

	async stop(): Promise<void> {
		this.#endRun();
		this.backlog.drop();
		this.#live = {...this.#live, isAsleep: undefined};
		this.#options.scheduler?.follow(this);
		await Promise.all(this.#stopping);
	}

	#launch(state: 'starting' | 'restarting'): void {
		this.#endRun();
		this.inputs.renew(this.plan);
		const {name, install} = this.adapter;
		const {launch, obstacle} = this.plan;
		if (!launch) {
			const isFailure = obstacle && !obstacle.isNotice;
			this.#goDown(
				isFailure ? 'failed' : 'missing',
				obstacle ?? {cause: `${name} is not installed.`, nextStep: install},
			);
			return;
		}
		this.backlog.requireFullCheck();
		this.#results.markUnconfirmed();
		this.#coveredByRun = undefined;
		this.#isWaiting = true;
		this.#update({state, isAsleep: undefined, error: undefined, lastOutput: undefined});
		if (!this.#options.scheduler) this.begin();
	}

	#host(): RunHost {
		return {
			project: this.#options.root,
			silenceLimitMs: this.plan.silenceLimitMs ?? SILENCE_LIMIT_MS,
			auditShare: this.#options.auditShare ?? 0,
			backlog: this.backlog,
			inputs: this.inputs.set,
			changedAt: this.#changedAt,
			recheck: () => this.#enqueue([], this.#options.revision()),
			files: () => this.plan.files,
			report: (path, diagnostics) => this.#results.report(path, diagnostics),
			progress: (done, total) => {
				if (performance.now() - this.#progressAt < PROGRESS_INTERVAL_MS) return;
				this.#progressAt = performance.now();
				this.#update({progress: {done, total}});
			},
			beforeRound: this.#options.beforeRound,
			onRoundStart: changes => {
				this.#round = {revision: this.#options.revision(), startedAt: Date.now()};
				this.#progressAt = performance.now();
				for (const {path, kind} of changes) if (kind === 'deleted') this.#results.report(path, []);
			},
			onRoundEnd: outcome => this.#finishRound(outcome),
			onOutdated: () => this.start(),
			onAudited: results => {
				// A round that has begun since has newer results, and sends its own `checked`.
				const isIdle = this.backlog.isEmpty;
				const {isChanged, mistaken} = this.#results.correct(results);
				if (isChanged && isIdle) this.#announceChecked();
				if (mistaken.length > 0 && isIdle) this.#options.onMistaken?.(this.id, mistaken);
			},
			onFault: (fault, lastOutput) => this.#recover(fault, lastOutput),
		};
	}

	#enqueue(changes: readonly FileChange[], revision: number): void {
		this.wake();
		this.backlog.add(changes, revision);
		this.#run?.wake();
		if (this.#live.state === 'settled' || this.#live.state === 'unsignalled') this.#update({state: 'checking'});
	}

	#finishRound({kind, covered, unchecked = [], hasUnseenLookups = false}: Checked): void {
		const before = this.#coveredByRun;
		if (before !== covered) this.#results.clear(path => !!before?.has(path) && !covered.has(path));
		this.#results.clearUnconfirmed();
		this.covered = covered;
		this.#coveredByRun = covered;
		this.unchecked = this.inputs.set.isOverLimit
			? [...unchecked, {reason: OVER_LIMIT, paths: [...covered]}]
			: unchecked;
		this.isUnsignalled = kind === 'unsignalled';
		this.hasUnseenLookups = hasUnseenLookups;
		this.checkedAt = Date.now();
		this.#policy.afterCheck();
		// An input that became known in this round may have changed after the tool read it.
		if (this.inputs.set.hasChanges) {
			this.tell([]);
			return;
		}
		const state = kind === 'checked' ? 'settled' : kind;
		const {hasWaiting} = this.backlog;
		// The first round may have read edits made meanwhile. Its `checked` must name them, or they would pass for old.
		if (this.#firstCheck === 'under way' && hasWaiting) {
			this.#firstCheck = 'catching up';
			return;
		}
		this.#firstCheck = 'sent';
		this.backlog.settle();
		this.#live = {state: hasWaiting ? 'checking' : state};
		this.#announceChecked();
		this.#update({});
	}

	#recover(fault: Fault, output: string): void {
		this.#endRun();
		const delayMs = this.#policy.afterFault(fault);
		const hasUsedUpRestarts = delayMs === undefined && fault.kind === 'crash';
		const restarts = hasUsedUpRestarts ? this.#policy.restarts : 0;
		const error = messageOfFault(fault, this.adapter.name, restarts);
		const lastOutput = fault.kind === 'bug' ? undefined : output;
		if (!this.#coveredByRun) this.inputs.set.followEarlier();
		if (delayMs === undefined) {
			this.#goDown('failed', error, lastOutput);
			return;
		}
		this.backlog.requireFullCheck();
		this.#restartTimer = setTimeout(() => this.#launch('restarting'), delayMs);
		this.#update({state: 'restarting', progress: undefined, error, lastOutput});
	}

	#goDown(state: 'failed' | 'missing', error: ErrorMessage, lastOutput?: string): void {
		this.backlog.drop();
		this.#live = {state, error, lastOutput};
		this.#update({});
	}

	#endRun(): void {
		clearTimeout(this.#restartTimer);
		this.#isWaiting = false;
		const stopped = this.#run?.stop();
		this.#run = undefined;
		if (!stopped) return;
		this.#stopping.add(stopped);
		void stopped.then(() => this.#stopping.delete(stopped));
	}

	#announceChecked(): void {
		this.#options.onEvent({kind: 'checked', server: this.id, revision: this.#round.revision});
	}

	#update(change: Partial<LiveStatus>): void {
		this.#live = {...this.#live, ...change};
		this.#options.scheduler?.follow(this);
		this.#options.onEvent({kind: 'status'});
	}
}
