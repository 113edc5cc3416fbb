/**
 * The store as the recorder uses it: there or not, sound or damaged, with room or full.
 * Invariant: no failure of the store ends the recorder. It becomes an error, and the next use tries again.
 */
import {existsSync} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {Checkouts} from '../../project/checkouts.js';
import {storeDir} from '../../project/places.js';
import {
	disownHistory,
	isSameFolder,
	movedHistoryOf,
	recordedIdentity,
	writeRecord,
} from '../../project/project-record.js';
import {inheritTrust} from '../../project/trust.js';
import {logBug} from '../../system/bug-log.js';
import {type ErrorMessage, messageOf, UserError} from '../../system/errors.js';
import {shellWord} from '../../system/shell-word.js';
import {byteSize} from '../../system/words.js';
import {Disk} from '../disk.js';
import {takeBackFromGit} from '../removed-trees/take-back.js';
import {isDamage, isStoreError} from '../store/errors.js';
import {moveStore} from '../store/move-store.js';
import type {Trimmed} from '../store/retention-policy.js';
import {RetentionPolicy} from '../store/retention-policy.js';
import type {Store} from '../store/store.js';
import {cannotStore, StoreFolder} from '../store/store-folder.js';
import type {UndoContext} from '../undo/draft.js';
import {recover} from '../undo/journal.js';
import type {Scope} from '../watch/scope.js';
import {isAnotherProject} from './same-project.js';
import {SavedScope} from './saved-scope.js';
import type {OpenOutcome, RecorderOptions} from './types.js';

const heldByAnother = (pid: number | undefined): ErrorMessage => ({
	cause: `Another sidelight${pid === undefined ? '' : ` (pid ${pid})`} is using this project's history.`,
	nextStep: 'Use that one, or stop it and try again.',
});

const NOTICE_MS = 5 * 60_000;

export class GuardedStore {
	readonly folder: StoreFolder;
	store: Store | undefined;
	/** Why history cannot be stored just now. */
	failure: ErrorMessage | undefined;
	scope: SavedScope;
	#retention: RetentionPolicy | undefined;
	/** What is said once, and withdrawn after a while. */
	#notices: {error: ErrorMessage; until: number}[] = [];
	#unfinishedUndo: ErrorMessage | undefined;

	constructor(readonly options: RecorderOptions) {
		this.folder = new StoreFolder(options.storeDir);
		this.scope = new SavedScope(undefined, new Set(), options);
	}

	open(): OpenOutcome {
		const {root} = this.options;
		const outcome = this.#followMove() ?? this.folder.open();
		if (outcome.kind !== 'opened') {
			this.failure = outcome.kind === 'busy' ? heldByAnother(outcome.pid) : outcome.error;
			return outcome;
		}
		this.store = outcome.store;
		this.failure = undefined;
		if (existsSync(root) && this.read(store => isAnotherProject(store, this.folder.path, root)))
			return this.#startOwnHistory();
		const formerIdentity = recordedIdentity(this.folder.path);
		if (formerIdentity && isSameFolder(this.folder.path, root) === false) inheritTrust(root, formerIdentity);
		this.#retention = new RetentionPolicy(outcome.store, this.options, notice => this.#sayOnce(notice));
		this.reloadScope();
		if (existsSync(root)) {
			writeRecord(this.folder.path, root);
			const loss = this.read(store => takeBackFromGit(store, new Disk(root, this.options.maxFileBytes)));
			if (loss) this.#sayOnce(loss);
		}
		this.recover();
		return {kind: 'opened'};
	}

	/** The other project's history is kept under a name of its own, like that of any folder that is gone. */
	#startOwnHistory(): OpenOutcome {
		const name = `${this.options.root}.until-${new Date().toISOString().replace(/[-:]|\..*/g, '')}`;
		try {
			this.store?.close();
			this.store = undefined;
			disownHistory(this.folder.path, name);
			this.folder.moveTo(join(dirname(this.folder.path), basename(storeDir(name))));
		} catch (error) {
			this.failure = cannotStore(this.folder.path, error);
			return {kind: 'unusable', error: this.failure};
		}
		this.#sayOnce({
			cause: 'Another project was at this path before, so this one starts a history of its own.',
			nextStep: `"sidelight recover ${shellWord(name)} <new-folder>" writes out the other's files. If it is the same project, run "sidelight adopt ${shellWord(name)}".`,
		});
		return this.open();
	}

	/** Takes over the history that this folder had under another name. Gives an outcome only if that fails. */
	#followMove(): Exclude<OpenOutcome, {kind: 'opened'}> | undefined {
		const {root, storeDir: folder} = this.options;
		try {
			const moved = existsSync(folder) ? undefined : movedHistoryOf(root);
			const outcome = moved && moveStore(moved.folder, folder, root);
			return outcome?.kind === 'busy' ? outcome : undefined;
		} catch (error) {
			// Another command may have made the same move a moment ago.
			if (isStoreError(error) && existsSync(folder)) return undefined;
			return {kind: 'unusable', error: cannotStore(folder, error)};
		}
	}

	get errors(): ErrorMessage[] {
		const overfull = this.#retention?.overfull && {
			isNotice: true,
			cause: `The history is over its limit of ${byteSize(this.options.maxStoreBytes)}, since the present files and the recent edits are kept.`,
			nextStep: 'Raise "maxStoreMegabytes" in the config, or add large files to "exclude".',
		};
		this.#notices = this.#notices.filter(({until}) => until > Date.now());
		const notices = this.#notices.map(({error}) => error);
		const all = [this.failure, this.#unfinishedUndo, this.folder.damage, overfull, ...notices];
		return all.filter(error => !!error);
	}

	/** Whether a first snapshot has been completed. */
	get hasScope(): boolean {
		return this.scope.text !== undefined;
	}

	reloadScope(): void {
		const text = this.read(store => store.fact('scope'));
		this.scope = new SavedScope(text, new Set(this.read(store => store.files.named())), this.options);
	}

	saveScope(store: Store, scope: Scope): void {
		const text = JSON.stringify(scope);
		if (text === this.scope.text) return;
		store.setFact('scope', text);
		this.scope = new SavedScope(text, this.scope.named, this.options);
	}

	readonly isClientSettings = (path: string): boolean =>
		this.options.clientSettings.some(name => `/${path}`.endsWith(`/${name}`));

	undoContext(store: Store): UndoContext {
		const {root, maxFileBytes} = this.options;
		const disk = new Disk(root, maxFileBytes);
		return {
			store,
			disk,
			checkouts: new Checkouts(root),
			isClientSettings: this.isClientSettings,
			...this.scope.tracking,
		};
	}

	/** Ends an undo that was left half done. Until that works, nothing may be recorded or undone. */
	recover(): boolean {
		try {
			if (this.store) recover(this.undoContext(this.store));
			this.#unfinishedUndo = undefined;
			return true;
		} catch (error) {
			if (isDamage(error)) this.fail(error);
			else if (!isStoreError(error)) this.#unfinishedUndo = logBug(error, 'ending an undo that was cut short');
			else {
				this.#unfinishedUndo = {
					cause: `An undo was cut short, and its files cannot be put back yet: ${messageOf(error)}.`,
					nextStep: 'Every version is stored. Free some space or correct the permissions, and it is tried again.',
				};
			}
			return false;
		}
	}

	get obstacle(): ErrorMessage | undefined {
		return this.#unfinishedUndo ?? this.failure;
	}

	/** Gives undefined if there is no store or it fails. `isAsked`: someone waits for the answer, so a bug is thrown on. */
	read<Result>(use: (store: Store) => Result, {isAsked = false} = {}): Result | undefined {
		try {
			return this.store && use(this.store);
		} catch (error) {
			if (isAsked && !isStoreError(error)) throw new UserError(cannotStore(this.folder.path, error));
			this.fail(error);
			return undefined;
		}
	}

	trim(paths: Iterable<string>): Trimmed {
		return this.read(() => this.#retention?.trim(paths)) ?? {droppedIds: [], revisedIds: []};
	}

	markBusy(paths: readonly string[]): void {
		this.read(() => this.#retention?.markBusy(paths));
	}

	#sayOnce(error: ErrorMessage): void {
		this.#notices.push({error, until: Date.now() + NOTICE_MS});
	}

	fail(error: unknown): void {
		this.failure = cannotStore(this.folder.path, error);
		if (!isDamage(error) || !this.store) return;
		this.store.sql.close();
		this.store = undefined;
		try {
			this.folder.setAside(messageOf(error));
			this.failure = this.folder.damage;
		} catch (renameError) {
			this.failure = cannotStore(this.folder.path, renameError);
		}
	}

	close(): void {
		this.read(() => this.#retention?.finish());
		const isUnused = !this.hasScope && !this.folder.damage && this.read(store => store.files.isEmpty) !== false;
		this.store?.close();
		this.store = undefined;
		this.folder.release(isUnused);
	}
}
