/**
 * A running watch: the watcher's batches go into the store, and out as events.
 * Invariant: an edit is announced only once it is stored with its author, and changes are announced whether it could be
 * or not.
 */
import {setImmediate as yieldToCalls} from 'node:timers/promises';
import type {Edit} from '../../model/edits.js';
import type {ErrorMessage} from '../../system/errors.js';
import type {Reading} from '../disk.js';
import {Disk} from '../disk.js';
import {isUnstored, sizeOf, UNKNOWN} from '../state.js';
import type {LogEntry} from '../store/log.js';
import {publicEdit} from '../store/log.js';
import type {Store} from '../store/store.js';
import {unreadable} from '../watch/errors.js';
import type {FileStatus} from '../watch/scanner.js';
import {coverageOf, gitIgnoringOf, type Scope} from '../watch/scope.js';
import {stampText} from '../watch/stamp.js';
import {filesOf} from '../watch/survey.js';
import type {FileChange, NoticeTimes} from '../watch/types.js';
import type {NoticedChange} from '../watch/watcher.js';
import {TreeWatcher} from '../watch/watcher.js';
import {Bursts} from './bursts.js';
import {GitMoves} from './git-moves.js';
import type {GuardedStore} from './guarded-store.js';
import type {Candidate, Miss} from './intake.js';
import {intake} from './intake.js';
import {KnownFolders} from './known-folders.js';
import {NamedFiles} from './named-files.js';
import {ProjectFolder} from './project-folder.js';
import type {RecorderEvent} from './types.js';

/** A store that the whole tree has been compared with, and what it has been told since. */
interface Compared {
	store: Store;
	folders: KnownFolders;
	git: GitMoves;
	named: NamedFiles;
	scope?: Scope;
}

/** `event`: files have fallen due. `sweep`: the tree has been swept. `request`: a hook or a command has had it swept. */
type Occasion = 'start' | 'event' | 'sweep' | 'request';

interface Listener {
	emit(event: RecorderEvent): void;
	reportHealth(): void;
	/** Gets edits that are stored and not yet announced, and may set their authors or split them. Gives whether it has. */
	onRecorded(edits: Edit[]): boolean;
}

export class Recording {
	isStarted = false;
	readonly watcher: TreeWatcher;
	/** Files that are yet to be stored. Only a failing store leaves any here for long. */
	readonly #backlog = new Map<string, Candidate>();
	/** Files that are tried again after each sweep. */
	readonly #missed = new Map<string, Miss>();
	readonly #urgent = new Set<string>();
	#isStarting = false;
	readonly #bursts = new Bursts();
	readonly #folder: ProjectFolder;
	/** Entries that have been announced, and have changed since. */
	readonly #revisedIds = new Set<number>();
	#announcedThrough: number;
	#compared: Compared | undefined;
	/** The watcher's, as of the batch before, or 0. A file that changed after that keeps its own time. */
	#sweptAt = 0;

	constructor(
		private readonly guarded: GuardedStore,
		private readonly listener: Listener,
	) {
		const options = {...guarded.options, isUnsettled: () => !!this.#compared?.git.isUnsettled};
		this.watcher = new TreeWatcher(options, (noticed, afterSweep) =>
			this.#record(noticed, afterSweep ? 'sweep' : 'event'),
		);
		this.#folder = new ProjectFolder(options.root);
		this.#announcedThrough = guarded.read(({log}) => log.lastId) ?? 0;
	}

	get errors(): ErrorMessage[] {
		const paths = [...this.#missed.values()].filter(miss => miss.isUnreadable).map(miss => miss.path);
		return paths.length > 0 ? [...this.watcher.errors, unreadable(paths)] : this.watcher.errors;
	}

	listedFiles(): string[] {
		return [...filesOf(this.watcher.tree).keys()];
	}

	async start(isCancelled: () => boolean): Promise<{files: number}> {
		const {emit} = this.listener;
		const files = filesOf(this.watcher.tree);
		const paths = [...files.keys()].sort();
		const ignored = paths.filter(path => !files.get(path)?.tracked);
		emit({kind: 'listed', files: paths, ignored});

		const entries: LogEntry[] = [];
		let done = 0;
		this.#isStarting = true;
		for (const stored of this.#store(entries, 'start')) {
			done += stored;
			emit({kind: 'progress', done, total: done + this.#backlog.size});
			await yieldToCalls();
			if (isCancelled()) break;
		}
		this.#isStarting = false;
		// Servers start from the tree as it is now, so what happened before is no news to them.
		this.#announce([], entries);
		this.isStarted = !isCancelled();
		if (this.isStarted) this.watcher.start();
		return {files: paths.length - ignored.length};
	}

	/** Has the first snapshot take these files next. Resolves to whether a change to them will now be recorded as an edit. */
	async storeFirst(paths: readonly string[]): Promise<boolean> {
		const waiting = () => paths.filter(path => this.#backlog.has(path));
		// At a later start the files are edits, whose order has to be kept.
		if (!this.guarded.hasScope) for (const path of waiting()) this.#urgent.add(path);
		while (this.#isStarting && waiting().length > 0) await yieldToCalls();
		const whyUntracked = coverageOf(this.watcher.scope);
		return waiting().length === 0 && paths.every(path => !whyUntracked(path));
	}

	/** `own` are entries that an undo has just logged; they go out with the changes that it made. */
	catchUp(own: LogEntry[] = []): void {
		this.#record(this.watcher.catchUp(), 'request', own);
	}

	callEnded(): void {
		this.#folder.callEnded();
	}

	/** Tracks an ignored file from now on. `before` is what it held, and any difference from that becomes an edit. */
	trackNamed(path: string, before: Reading): void {
		const leaving = this.guarded.read(() => this.#compared?.named.add(path, before)) ?? [];
		for (const each of leaving) this.#queue(each, this.#noticeNow());
	}

	/** For entries that have got another author, or have been split. */
	noteRevised(ids: Iterable<number>): void {
		for (const id of ids) if (id <= this.#announcedThrough) this.#revisedIds.add(id);
	}

	/** Announces what has been revised or split off since the last batch. */
	announceRevisions(): void {
		if (this.isStarted) this.#announce([], []);
	}

	async stop(): Promise<void> {
		if (this.isStarted) this.catchUp();
		this.#folder.close();
		await this.watcher.stop();
	}

	/** For what the watcher has not found itself. */
	#noticeNow(): NoticeTimes {
		return {at: Date.now(), sweptAt: this.#sweptAt};
	}

	#queue(path: string, notice: NoticeTimes, offline = false): void {
		if (!this.#backlog.has(path)) this.#backlog.set(path, {path, notice, offline});
	}

	/** Gives whether the folder at the project's path is still the project. */
	#checkFolder(): boolean {
		const {state} = this.#folder;
		this.guarded.read(store => {
			this.#folder.beginBatch(store.log.lastId);
			const isNoted = store.fact('removed-after') !== undefined;
			if (isNoted !== (state !== 'intact'))
				store.setFact('removed-after', isNoted ? undefined : String(this.#folder.intactThrough));
		});
		if (state === 'replaced') this.listener.emit({kind: 'replaced'});
		return state !== 'replaced';
	}

	#record(due: NoticedChange[], occasion: Occasion, own: LogEntry[] = []): void {
		if (!this.#checkFolder()) return;
		// All that git has changed goes into one batch, so that it is known to have come with its move.
		const hasGitMoved = this.#compared?.git.look();
		const noticed = hasGitMoved ? [...due, ...this.watcher.catchUp()] : due;
		const isAfterSweep = occasion !== 'event';
		if (isAfterSweep) for (const [path, candidate] of this.#missed) this.#backlog.set(path, candidate);
		for (const {path, notice} of noticed) this.#queue(path, notice);
		const entries = [...own];
		// A store that has failed is tried again at the pace of the sweeps, and not for each save.
		if (isAfterSweep || !this.guarded.obstacle) Array.from(this.#store(entries, occasion));
		this.#folder.endBatch(entries);
		this.#sweptAt = this.watcher.sweptAt;
		const neverStill = new Set(noticed.filter(each => each.isNeverStill).map(each => each.path));
		this.guarded.markBusy(entries.filter(entry => neverStill.has(entry.path)).map(entry => entry.path));

		const {tree} = this.watcher;
		const changes = new Map<string, FileChange>();
		for (const {path, change} of noticed) {
			// With nothing to compare its bytes with, a file under suspicion counts as changed.
			const isInDoubt = this.#backlog.has(path) && tree.file(path);
			if (change || isInDoubt) changes.set(path, change ?? {path, kind: 'changed'});
		}
		for (const {path, kind} of entries)
			if (kind === 'modify' && !changes.has(path) && tree.file(path)) changes.set(path, {path, kind: 'changed'});
		const isIgnored = gitIgnoringOf(this.watcher.scope);
		const recorded = new Set(entries.map(({path}) => path));
		for (const [path, change] of changes)
			if (!recorded.has(path) && isIgnored(path)) changes.set(path, {...change, isIgnoredOutput: true});
		const left = noticed.filter(each => each.hasLeft).map(each => each.path);
		this.#announce([...changes.values()], entries, left);
	}

	#announce(changes: FileChange[], entries: LogEntry[], left: string[] = []): void {
		const {guarded, listener} = this;
		const unannounced = () => guarded.read(({log}) => log.between(this.#announcedThrough + 1)) ?? entries;
		let edits = unannounced().map(publicEdit);
		if (entries.length > 0 && listener.onRecorded(edits)) edits = unannounced().map(publicEdit);
		this.#announcedThrough = edits.at(-1)?.id ?? this.#announcedThrough;
		this.#announceRevised([...this.#revisedIds], []);
		this.#revisedIds.clear();
		if (changes.length + edits.length + left.length > 0) listener.emit({kind: 'batch', changes, edits, left});
		if (edits.length > 0 || !this.isStarted) {
			const {revisedIds, droppedIds} = guarded.trim(edits.map(edit => edit.path));
			this.#announceRevised(revisedIds, droppedIds);
		}
		listener.reportHealth();
	}

	#announceRevised(ids: number[], droppedIds: number[]): void {
		if (ids.length + droppedIds.length === 0) return;
		const edits = this.guarded.read(({log}) => log.withIds(ids).map(publicEdit)) ?? [];
		this.listener.emit({kind: 'revised', edits, droppedIds});
	}

	/** Works off the backlog into `entries`. Yields how many files each transaction took. */
	*#store(entries: LogEntry[], occasion: Occasion): Generator<number> {
		const {guarded, watcher} = this;
		if (!guarded.store && occasion !== 'start') guarded.open();
		const {store} = guarded;
		if (!store) return;
		const isRecovered = guarded.obstacle ? guarded.recover() : true;
		if (!isRecovered) return;
		try {
			const compared =
				this.#compared?.store === store ? this.#compared : this.#compare(store, occasion === 'start');
			const {git, named, folders} = compared;
			const disk = new Disk(guarded.options.root, guarded.options.maxFileBytes);
			const isThere = watcher.tree.top.state === 'open';
			for (const path of isThere ? named.changed(disk) : [])
				this.#queue(path, this.#noticeNow(), occasion === 'start');
			function status(path: string): FileStatus {
				const seen = watcher.scanner.status(path, disk.spellings);
				return (isThere && seen.kind !== 'tracked' && named.status(path, disk)) || seen;
			}
			this.noteRevised(git.markEarlier());
			const firstId = store.log.lastId + 1;
			const context = {
				store,
				disk,
				status,
				bursts: this.#bursts,
				git,
				scope: guarded.scope,
				urgent: this.#urgent,
			};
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
			this.noteRevised(git.markRecorded(firstId));
			const isAfterSweep = occasion === 'sweep' || occasion === 'request';
			if (isAfterSweep || entries.some(entry => entry.kind !== 'modify')) folders.save('later');
			guarded.failure = undefined;
		} catch (error) {
			guarded.fail(error);
		}
	}

	/** Puts every file that differs from this store in the backlog. */
	#compare(store: Store, offline: boolean): Compared {
		const {guarded, watcher} = this;
		this.#announcedThrough = store.log.lastId;
		store.setFact('removed-after', undefined);
		const folders = new KnownFolders(store, watcher.tree);
		folders.save(guarded.hasScope ? 'start' : 'first-snapshot');
		const notice = this.#noticeNow();
		const files = filesOf(watcher.tree);
		for (const [path, state, stamp] of store.files.all()) {
			const file = files.get(path);
			files.delete(path);
			const canNowBeStored =
				state === UNKNOWN || (isUnstored(state) && sizeOf(state) <= guarded.options.maxFileBytes);
			const isSame = file?.tracked && !file.stamp.racy && stampText(file.stamp) === stamp && !canNowBeStored;
			if (!isSame) this.#backlog.set(path, {path, notice, offline});
		}
		for (const [path, {tracked}] of files) {
			if (!tracked) continue;
			const isHeld = guarded.scope.covered(path) ? watcher.holdIfTemporary(path) : false;
			if (!isHeld) this.#backlog.set(path, {path, notice, offline});
		}
		const git = new GitMoves(guarded.options.root, store, watcher.tree);
		git.look();
		this.#compared = {store, folders, git, named: new NamedFiles(store, () => guarded.scope)};
		return this.#compared;
	}
}
