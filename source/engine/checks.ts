/**
 * Tells the servers of changes and files their results in the ledger.
 * Invariant: a server's first results are taken as old only where no change since the start can have caused them.
 */
import {join} from 'node:path';
import {type Counts, countProblems, isErrorOrWarning} from '../diagnostics/counts.js';
import {type Effect, NO_ORIGIN, type Problem, ProblemLedger} from '../diagnostics/ledger.js';
import type {Edit, FileDiff} from '../history/types.js';
import {createProjectServers} from '../lsp/project-servers.js';
import type {ProjectServers, ServerEvent} from '../lsp/types.js';
import type {FileChange} from '../watch/types.js';
import {textOnDisk} from './checked-text.js';
import type {Config} from './config.js';
import {MoveSpotter} from './moves.js';
import {Suspects} from './suspects.js';

type Results = Extract<ServerEvent, {kind: 'results'}>;
type FirstResults = Map<string, Results & {text: string}>;

export interface CheckListener {
	/** Resolves once every change now on disk has gone through `filesChanged`. */
	catchUp(): Promise<void>;
	/** Never rejects. */
	diff(editId: number): Promise<FileDiff | undefined>;
	/** The file's text just before an edit. Never rejects. */
	textBefore(editId: number): Promise<string | undefined>;
	onChange(what: 'results' | 'checked' | 'status'): void;
	onEffect(effect: Effect): void;
}

export class Checks {
	readonly ledger = new ProblemLedger();
	readonly servers: ProjectServers;
	revision = 0;
	readonly #suspects = new Suspects({
		canAffect: (...question) => this.servers.canAffect(...question),
		diff: id => this.listener.diff(id),
	});
	readonly #moves = new MoveSpotter();
	readonly #changedSinceStart = new Set<string>();
	/** By server, held back until it is known which of them are old. */
	readonly #firstResults = new Map<string, FirstResults>();
	readonly #withBaseline = new Set<string>();
	readonly #deciding = new Map<string, Promise<void>>();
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
			onEvent: event => this.#take(event),
			onInputsWaiting: () => void listener.catchUp(),
		});
	}

	get isBusy(): boolean {
		return this.servers.isBusy() || this.#deciding.size > 0 || this.#queued > 0;
	}

	filesChanged(changes: readonly FileChange[], edits: readonly Edit[]): void {
		// What changed while nothing ran is part of the tree as it was at the start.
		const offline = new Set(edits.flatMap(edit => (edit.offline ? [edit.path, edit.fromPath] : [])));
		const live = edits.filter(edit => !edit.offline);
		for (const {path} of changes) if (!offline.has(path)) this.#changedSinceStart.add(path);
		for (const {from, to} of this.#moves.among(live)) this.ledger.fileRenamed(from, to);
		const reading = this.#suspects.add(live, ++this.revision, this.servers.isBusy());
		if (reading) this.#inTurn(() => reading);
		this.servers.filesChanged(changes, this.revision);
	}

	/**
	 * Finds what has changed among the servers' inputs while `recording` does so for the project's files. The servers
	 * hear of it with that batch if there is one, so that a problem can be traced to the batch's edits.
	 */
	async catchUp(recording?: Promise<unknown>): Promise<void> {
		const [recorded] = await Promise.allSettled([recording, this.servers.sweepInputs()]);
		if (this.servers.hasInputChanges()) this.filesChanged([], []);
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
		if (this.#deciding.size === 0) return;
		await Promise.all(this.#deciding.values());
		await this.servers.whenChecked(this.revision);
		await this.#queue;
	}

	counts(): Counts {
		return countProblems(this.ledger.files());
	}

	takeAsBaseline(): void {
		this.ledger.takeAsBaseline();
		this.#changedSinceStart.clear();
	}

	/** Servers' events wait, in order, for the diffs by which their results are weighed. */
	#inTurn(work: () => unknown): void {
		this.#queued++;
		this.#queue = this.#queue.then(work).then(() => {
			if (--this.#queued === 0) this.listener.onChange('status');
		});
	}

	#take(event: ServerEvent): void {
		if (event.kind === 'inputs-changed') {
			for (const path of event.paths) this.#changedSinceStart.add(path);
			return;
		}
		const isShown = event.kind === 'results' && event.diagnostics.length > 0;
		const {text, changedAt} = isShown ? textOnDisk(join(this.root, event.path)) : {text: '', changedAt: 0};
		if (isShown && changedAt > event.startedAt) {
			this.#inTurn(async () => this.#receive(event, (await this.#textWhenChecked(event)) ?? text));
		} else if (this.#queued > 0) {
			this.#inTurn(() => this.#receive(event, text));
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
			const down = this.servers.statuses().filter(({state}) => state === 'failed' || state === 'missing');
			this.ledger.hideServers(down.map(({id}) => id));
		} else if (this.#withBaseline.has(event.server)) {
			if (event.kind === 'results') this.#file(event, text);
			else this.#noteChecked(event.server, event.revision);
		} else if (event.kind === 'results') {
			const held: FirstResults = this.#firstResults.get(event.server) ?? new Map();
			this.#firstResults.set(event.server, held.set(event.path, {...event, text}));
		} else if (!this.#deciding.has(event.server)) {
			this.#deciding.set(event.server, this.#decideBaseline(event.server, event.revision));
		}
		this.listener.onChange(event.kind);
	}

	async #decideBaseline(server: string, revision: number): Promise<void> {
		// The server reads the disk itself, so it may have seen a write that the watcher has yet to report.
		await this.listener.catchUp();
		const changed = [...this.#changedSinceStart];
		for (const [path, results] of this.#firstResults.get(server) ?? []) {
			if (this.#changedSinceStart.has(path) || changed.some(each => this.servers.canAffect(server, each, path))) {
				this.#file({...results, revision: this.revision}, results.text);
			} else {
				this.ledger.report(server, path, {...results, asOfEdit: 0}, () => NO_ORIGIN);
				this.ledger.takeAsBaseline({server, path});
			}
		}
		this.#firstResults.delete(server);
		this.#withBaseline.add(server);
		this.#deciding.delete(server);
		this.#noteChecked(server, revision);
		this.listener.onChange('checked');
	}

	#noteChecked(server: string, revision: number): void {
		const live = this.servers.statuses().filter(({state}) => state !== 'missing' && state !== 'failed');
		this.#suspects.serverChecked(
			server,
			revision,
			live.map(({id}) => id),
		);
	}

	#file({server, path, diagnostics, revision}: Results, text: string): void {
		const now = {text, diagnostics, asOfEdit: this.#suspects.latestEditTo(path, revision)};
		const effects = this.ledger.report(server, path, now, this.#suspects.originFinder(server, path, revision));
		for (const effect of effects.filter(isErrorOrWarning)) this.listener.onEffect(effect);
	}
}
