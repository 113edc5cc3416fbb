/**
 * Tells the servers of changes and keeps their results in the ledger.
 * Invariant: a server's first results are taken as old only where no change since the start can have caused them.
 */
import {join} from 'node:path';
import type {Trouble} from '../base/trouble.js';
import {isErrorOrWarning} from '../diagnostics/counts.js';
import {type Effect, type FileProblems, NO_ORIGIN, type Problem, ProblemLedger} from '../diagnostics/ledger.js';
import type {Edit, FileDiff} from '../history/types.js';
import {createProjectServers} from '../lsp/project-servers.js';
import type {ProjectServers, ServerEvent, ServerStatus} from '../lsp/types.js';
import type {FileChange} from '../watch/types.js';
import type {Config} from './api/config.js';
import {Suspects} from './blame/suspects.js';
import {textOnDisk} from './checked-text.js';
import {MoveSpotter} from './move-spotter.js';

type Results = Extract<ServerEvent, {kind: 'results'}>;
type HeldResults = Map<string, Results & {text: string}>;

/** A server's first results are held back until it is known which of them are old. */
type BaselineState =
	| {kind: 'collecting'; held: HeldResults}
	| {kind: 'deciding'; held: HeldResults; decided: Promise<void>}
	| {kind: 'set'};

/** The problems as they look from one baseline. */
interface Baseline {
	ledger: ProblemLedger;
	changedSince: Set<string>;
}

const isUp = ({state}: ServerStatus): boolean => state !== 'failed' && state !== 'missing';

export interface CheckListener {
	/** Resolves once every change now on disk has gone through `filesChanged`. Never rejects. */
	catchUp(): Promise<void>;
	/** Never rejects. */
	diff(editId: number): Promise<FileDiff | undefined>;
	/** The file's text just before an edit. Never rejects. */
	textBefore(editId: number): Promise<string | undefined>;
	onChange(what: 'results' | 'checked' | 'status'): void;
	onEffect(effect: Effect): void;
	onBug(error: unknown, activity: string): Trouble;
}

export class Checks {
	readonly servers: ProjectServers;
	revision = 0;
	/** Once set, a result may have been lost, so no check is complete. */
	bug: Trouble | undefined;
	readonly #suspects = new Suspects({
		canAffect: (...question) => this.servers.canAffect(...question),
		diff: id => this.listener.diff(id),
	});
	readonly #moves = new MoveSpotter();
	readonly #first: Baseline = {ledger: new ProblemLedger(), changedSince: new Set()};
	/** One that the person took. The first is kept up to date beside it, so that they can go back to it. */
	#taken: Baseline | undefined;
	/** By server. */
	readonly #states = new Map<string, BaselineState>();
	#queue = Promise.resolve();
	#queued = 0;

	constructor(
		private readonly root: string,
		config: Config,
		private readonly listener: CheckListener,
	) {
		this.servers = createProjectServers({
			root,
			custom: config.servers,
			disabled: config.disabledServers,
			onEvent: event => this.guard(() => this.#take(event)),
			onInputsWaiting: () => void listener.catchUp(),
		});
	}

	get isBusy(): boolean {
		return this.servers.isBusy() || this.#decisions.length > 0 || this.#queued > 0;
	}

	get problemFiles(): readonly FileProblems[] {
		return (this.#taken ?? this.#first).ledger.files();
	}

	get problemFilesByFirstBaseline(): readonly FileProblems[] {
		return this.#first.ledger.files();
	}

	get lastProblemId(): number {
		return this.#first.ledger.lastProblemId;
	}

	/** The one in force comes first. */
	get #baselines(): Baseline[] {
		return this.#taken ? [this.#taken, this.#first] : [this.#first];
	}

	get #decisions(): Promise<void>[] {
		return [...this.#states.values()].flatMap(state => (state.kind === 'deciding' ? [state.decided] : []));
	}

	filesChanged(changes: readonly FileChange[], edits: readonly Edit[]): void {
		// What changed while nothing ran is part of the tree as it was at the start.
		const offline = new Set(edits.flatMap(edit => (edit.offline ? [edit.path, edit.fromPath] : [])));
		const live = edits.filter(edit => !edit.offline);
		this.#noteChanged(changes.map(({path}) => path).filter(path => !offline.has(path)));
		for (const {from, to} of this.#moves.among(live))
			for (const {ledger} of this.#baselines) ledger.fileRenamed(from, to);
		this.revision++;
		const reading = this.#suspects.add(live, this.revision, this.servers.isBusy())?.catch(this.#hitBug);
		if (reading) this.#enqueue(() => reading);
		this.servers.filesChanged(changes, this.revision);
	}

	/**
	 * Finds what has changed among the servers' inputs while `recording` does so for the project's files. The servers
	 * hear of it with that batch if there is one, so that a problem can be traced to the batch's edits.
	 */
	async catchUp(recording?: Promise<unknown>): Promise<void> {
		const [recorded] = await Promise.allSettled([recording, this.servers.sweepInputs().catch(this.#hitBug)]);
		if (this.servers.hasInputChanges()) this.guard(() => this.filesChanged([], []));
		if (recorded.status === 'rejected') throw recorded.reason;
	}

	/** Whether a problem may be passed on although checking is still under way. */
	isCurrent({server, path}: Problem): boolean {
		return this.#queued === 0 && this.servers.isCurrent(server, path);
	}

	/** Resolves once every batch so far has been checked, or cannot be. */
	async whenChecked(): Promise<void> {
		const {revision} = this;
		await this.servers.whenChecked(revision);
		await this.#queue;
		if (this.#decisions.length === 0) return;
		await Promise.all(this.#decisions);
		await this.servers.whenChecked(this.revision);
		await this.#queue;
	}

	takeAsBaseline(): void {
		this.#taken = {ledger: (this.#taken ?? this.#first).ledger.copy(), changedSince: new Set()};
		this.#taken.ledger.takeAsBaseline();
	}

	restoreBaseline(): void {
		this.#taken = undefined;
	}

	/** Runs work that the results depend on. */
	guard(work: () => void): void {
		try {
			work();
		} catch (error) {
			this.#hitBug(error);
		}
	}

	readonly #hitBug = (error: unknown): void => {
		const trouble = this.listener.onBug(error, 'keeping track of problems');
		this.bug ??= trouble;
	};

	#noteChanged(paths: readonly string[]): void {
		for (const {changedSince} of this.#baselines) for (const path of paths) changedSince.add(path);
	}

	/** Servers' events wait, in order, for the diffs by which their results are weighed. */
	#enqueue(work: () => unknown): void {
		const done = () => {
			this.#queued--;
			if (this.#queued === 0) this.listener.onChange('status');
		};
		this.#queued++;
		this.#queue = this.#queue.then(work).catch(this.#hitBug).then(done).catch(this.#hitBug);
	}

	#take(event: ServerEvent): void {
		if (event.kind === 'inputs-changed') {
			this.#noteChanged(event.paths);
			return;
		}
		const isShown = event.kind === 'results' && event.diagnostics.length > 0;
		const {text, changedAt} = isShown ? textOnDisk(join(this.root, event.path)) : {text: '', changedAt: 0};
		if (isShown && changedAt > event.startedAt) {
			this.#enqueue(async () => this.#receive(event, (await this.#textWhenChecked(event)) ?? text));
		} else if (this.#queued > 0) {
			this.#enqueue(() => this.#receive(event, text));
		} else {
			this.#receive(event, text);
		}
	}

	/** For a file that was written again after its check began. Positions in the results refer to the earlier text. */
	async #textWhenChecked({path, revision}: Results): Promise<string | undefined> {
		if (this.#suspects.firstEditAfter(path, revision) === undefined) await this.listener.catchUp();
		const editId = this.#suspects.firstEditAfter(path, revision);
		return editId === undefined ? undefined : this.listener.textBefore(editId);
	}

	#receive(event: Exclude<ServerEvent, {kind: 'inputs-changed'}>, text: string): void {
		if (event.kind === 'status') {
			const down = this.servers.statuses().flatMap(status => (isUp(status) ? [] : status.id));
			for (const {ledger} of this.#baselines) ledger.hideServers(down);
		} else {
			this.#states.set(event.server, this.#advance(event, text));
		}
		this.listener.onChange(event.kind);
	}

	/** Takes a server's event, and returns the state that follows. */
	#advance(event: Extract<ServerEvent, {server: string}>, text: string): BaselineState {
		const {server, revision} = event;
		const state: BaselineState = this.#states.get(server) ?? {kind: 'collecting', held: new Map()};
		if (event.kind === 'results') {
			if (state.kind !== 'set') state.held.set(event.path, {...event, text});
			else for (const baseline of this.#baselines) this.#report(baseline, event, text);
		} else if (state.kind === 'set') {
			this.#noteChecked(server, revision);
		} else if (state.kind === 'collecting') {
			const decided = this.#decideBaseline(server, revision, state.held).catch(this.#hitBug);
			return {kind: 'deciding', held: state.held, decided};
		}
		return state;
	}

	async #decideBaseline(server: string, revision: number, held: HeldResults): Promise<void> {
		// The server reads the disk itself, so it may have seen a write that the watcher has yet to report.
		await this.listener.catchUp();
		this.#states.set(server, {kind: 'set'});
		for (const baseline of this.#baselines) this.guard(() => this.#reportFirst(baseline, server, held));
		this.#noteChecked(server, revision);
		this.listener.onChange('checked');
	}

	#reportFirst(baseline: Baseline, server: string, held: HeldResults): void {
		const {ledger, changedSince} = baseline;
		const changed = [...changedSince];
		for (const [path, results] of held) {
			if (changedSince.has(path) || changed.some(each => this.servers.canAffect(server, each, path))) {
				this.#report(baseline, {...results, revision: this.revision}, results.text);
			} else {
				ledger.report(server, path, {...results, asOfEdit: 0}, () => NO_ORIGIN);
				ledger.takeAsBaseline({server, path});
			}
		}
	}

	#noteChecked(server: string, revision: number): void {
		const up = this.servers.statuses().flatMap(status => (isUp(status) ? status.id : []));
		this.#suspects.serverChecked(server, revision, up);
	}

	#report(baseline: Baseline, {server, path, diagnostics, revision}: Results, text: string): void {
		const now = {text, diagnostics, asOfEdit: this.#suspects.latestEditTo(path, revision)};
		const effects = baseline.ledger.report(server, path, now, this.#suspects.originFinder(server, path, revision));
		if (baseline !== this.#baselines[0]) return;
		for (const effect of effects.filter(isErrorOrWarning)) this.listener.onEffect(effect);
	}
}
