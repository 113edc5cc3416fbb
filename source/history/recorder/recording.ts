/**
 * A running watch: the watcher's batches go into the store, and out as events.
 * Invariant: an edit is announced only once it is stored, and changes are announced whether it could be or not.
 */
import {setImmediate as yieldToCalls} from 'node:timers/promises';
import type {WritingCall} from '../../model/agent-events.js';
import type {ErrorMessage} from '../../system/errors.js';
import {Disk} from '../disk.js';
import {isUnstored, sizeOf, UNKNOWN} from '../state.js';
import {type LogEntry, publicEdit} from '../store/log.js';
import type {Store} from '../store/store.js';
import {unreadable} from '../watch/errors.js';
import type {Scope} from '../watch/scope.js';
import {stampText} from '../watch/stamp.js';
import {filesOf} from '../watch/survey.js';
import type {FileChange} from '../watch/types.js';
import {type NoticedChange, Watcher} from '../watch/watcher.js';
import {BranchSwitches} from './branch-switches.js';
import {Bursts} from './bursts.js';
import type {GuardedStore} from './guarded-store.js';
import {type Candidate, intake, type Miss} from './intake.js';
import {Splitter} from './splitter.js';
import {StandingFolders} from './standing-folders.js';
import type {RecorderEvent} from './types.js';

/** A store that the whole tree has been compared with, and what it has been told since. */
interface Compared {
	store: Store;
	standing: StandingFolders;
	switches: BranchSwitches;
	scope?: Scope;
}

export class Recording {
	isStarted = false;
	readonly watcher: Watcher;
	/** Files that are yet to be stored. Only a failing store leaves any here for long. */
	readonly #backlog = new Map<string, Candidate>();
	/** Files that are tried again after each sweep. */
	readonly #missed = new Map<string, Miss>();
	readonly #bursts = new Bursts();
	readonly #splitter = new Splitter();
	#compared: Compared | undefined;

	constructor(
		private readonly guarded: GuardedStore,
		private readonly emit: (event: RecorderEvent) => void,
		private readonly reportHealth: () => void,
	) {
		this.watcher = new Watcher(guarded.options, (noticed, afterSweep) => this.#record(noticed, afterSweep));
	}

	get errors(): ErrorMessage[] {
		const paths = [...this.#missed.values()].filter(miss => miss.isUnreadable).map(miss => miss.path);
		return paths.length > 0 ? [...this.watcher.errors, unreadable(paths)] : this.watcher.errors;
	}

	listedFiles(): string[] {
		return [...filesOf(this.watcher.tree).keys()];
	}

	async start(isCancelled: () => boolean): Promise<{files: number}> {
		const files = filesOf(this.watcher.tree);
		const paths = [...files.keys()].sort();
		const ignored = paths.filter(path => !files.get(path)?.tracked);
		this.emit({kind: 'listed', files: paths, ignored});

		const entries: LogEntry[] = [];
		let done = 0;
		for (const stored of this.#store(entries, true)) {
			done += stored;
			this.emit({kind: 'progress', done, total: done + this.#backlog.size});
			await yieldToCalls();
			if (isCancelled()) break;
		}
		// Servers start from the tree as it is now, so what happened before is no news to them.
		this.#announce([], entries);
		this.isStarted = !isCancelled();
		if (this.isStarted) this.watcher.start();
		return {files: paths.length - ignored.length};
	}

	/** `own` are entries that an undo has just logged; they go out with the changes that it made. */
	catchUp(own: LogEntry[] = []): void {
		this.#record(this.watcher.catchUp(), true, own);
	}

	/** A transcript tells of a call only after its change, which may be recorded by then. */
	expectCall(path: string, call: WritingCall): void {
		this.#splitter.expect(path, call);
		const latest = this.isStarted ? this.guarded.read(({log}) => log.latestTouching(path)) : undefined;
		const [first, ...parts] = latest ? this.#split(latest) : [];
		if (!first || parts.length === 0) return;
		this.emit({kind: 'revised', edits: [publicEdit(first)], droppedIds: []});
		this.#announce([], parts);
	}

	async stop(): Promise<void> {
		if (this.isStarted) this.catchUp();
		await this.watcher.stop();
	}

	#record(due: NoticedChange[], afterSweep: boolean, own: LogEntry[] = []): void {
		// All that a switch of branch has changed goes into one batch, so that it is known to have come with it.
		const hasSwitched = this.#compared?.switches.look();
		const noticed = hasSwitched ? [...due, ...this.watcher.catchUp()] : due;
		if (afterSweep) for (const [path, candidate] of this.#missed) this.#backlog.set(path, candidate);
		for (const {path, noticedAt} of noticed) {
			if (!this.#backlog.has(path)) this.#backlog.set(path, {path, noticedAt, offline: false});
		}
		const entries = [...own];
		// A store that has failed is tried again at the pace of the sweeps, and not for each save.
		if (afterSweep || !this.guarded.obstacle) Array.from(this.#store(entries, false, afterSweep));
		const neverStill = new Set(noticed.filter(each => each.isNeverStill).map(each => each.path));
		this.guarded.markBusy(entries.filter(entry => neverStill.has(entry.path)).map(entry => entry.path));

		const changes = new Map<string, FileChange>();
		for (const {path, change} of noticed) {
			// With nothing to compare its bytes with, a file under suspicion counts as changed.
			const isInDoubt = this.#backlog.has(path) && this.watcher.tree.file(path);
			if (change || isInDoubt) changes.set(path, change ?? {path, kind: 'changed'});
		}
		for (const {path, kind} of entries)
			if (kind === 'modify' && !changes.has(path)) changes.set(path, {path, kind: 'changed'});
		const edits = entries.flatMap(entry => this.#split(entry)).sort((a, b) => a.id - b.id);
		const left = noticed.filter(each => each.hasLeft).map(each => each.path);
		this.#announce([...changes.values()], edits, left);
	}

	#split(entry: LogEntry): LogEntry[] {
		return this.guarded.read(store => this.#splitter.split(store, entry)) ?? [entry];
	}

	#announce(changes: FileChange[], entries: LogEntry[], left: string[] = []): void {
		if (changes.length + entries.length + left.length > 0)
			this.emit({kind: 'batch', changes, edits: entries.map(publicEdit), left});
		const droppedIds =
			entries.length > 0 || !this.isStarted ? this.guarded.trim(entries.map(entry => entry.path)) : [];
		if (droppedIds.length > 0) this.emit({kind: 'revised', edits: [], droppedIds});
		this.reportHealth();
	}

	/** Works off the backlog into `entries`. Yields how many files each transaction took. */
	*#store(entries: LogEntry[], atStart: boolean, afterSweep = false): Generator<number> {
		const {guarded, watcher} = this;
		if (!guarded.store && !atStart) guarded.open();
		const {store} = guarded;
		if (!store) return;
		const isRecovered = guarded.obstacle ? guarded.recover() : true;
		if (!isRecovered) return;
		try {
			const compared = this.#compared?.store === store ? this.#compared : this.#compare(store, atStart);
			const disk = new Disk(guarded.options.root, guarded.options.maxFileBytes);
			const {switches} = compared;
			const context = {store, disk, scanner: watcher.scanner, bursts: this.#bursts, switches, scope: guarded.scope};
			for (const portion of intake(context, this.#backlog.values())) {
				for (const entry of portion.entries) entries.push(entry);
				for (const path of portion.paths) {
					this.#backlog.delete(path);
					this.#missed.delete(path);
				}
				for (const miss of portion.missed) this.#missed.set(miss.path, miss);
				yield portion.paths.length;
				if (guarded.store !== store) return;
			}
			if (compared.scope !== watcher.scope) guarded.saveScope(store, watcher.scope);
			compared.scope = watcher.scope;
			switches.markRecorded();
			if (afterSweep) compared.standing.add('sweep');
			if (afterSweep || entries.some(entry => entry.kind !== 'modify')) compared.standing.removeGone();
			guarded.failure = undefined;
		} catch (error) {
			guarded.fail(error);
		}
	}

	/** Puts every file that differs from this store in the backlog. */
	#compare(store: Store, offline: boolean): Compared {
		const {guarded, watcher} = this;
		const standing = new StandingFolders(store, watcher.tree);
		standing.removeGone();
		standing.add(guarded.hasScope ? 'start' : 'first-snapshot');
		const noticedAt = Date.now();
		const files = filesOf(watcher.tree);
		for (const [path, state, stamp] of store.files.all()) {
			const file = files.get(path);
			files.delete(path);
			const canNowBeStored =
				state === UNKNOWN || (isUnstored(state) && sizeOf(state) <= guarded.options.maxFileBytes);
			const isSame = file?.tracked && !file.stamp.racy && stampText(file.stamp) === stamp && !canNowBeStored;
			if (!isSame) this.#backlog.set(path, {path, noticedAt, offline});
		}
		for (const [path, {tracked}] of files) {
			if (!tracked) continue;
			const isHeld = guarded.scope.covered(path) ? watcher.holdIfTemporary(path) : false;
			if (!isHeld) this.#backlog.set(path, {path, noticedAt, offline});
		}
		const switches = new BranchSwitches(guarded.options.root, store, watcher.tree);
		switches.look();
		this.#compared = {store, standing, switches};
		return this.#compared;
	}
}
