/**
 * The store as the recorder uses it: there or not, sound or damaged, with room or full.
 * Invariant: no failure of the store ends the recorder. It becomes an error, and the next use tries again.
 */
import {existsSync} from 'node:fs';
import {adoptionHint} from '../../project/adoption-hint.js';
import {Checkouts} from '../../project/checkouts.js';
import {movedHistoryOf, writeRecord} from '../../project/project-record.js';
import {logBug} from '../../system/bug-log.js';
import {type ErrorMessage, messageOf, UserError} from '../../system/errors.js';
import {byteSize} from '../../system/words.js';
import {Disk} from '../disk.js';
import {isDamage, isStoreError} from '../store/errors.js';
import {moveStore} from '../store/move-store.js';
import {RetentionPolicy} from '../store/retention-policy.js';
import type {Store} from '../store/store.js';
import {cannotStore, StoreFolder} from '../store/store-folder.js';
import type {UndoContext} from '../undo/draft.js';
import {recover} from '../undo/journal.js';
import type {Scope} from '../watch/scope.js';
import {busyNotice} from './busy-notice.js';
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
		this.scope = new SavedScope(undefined, options);
	}

	open(): OpenOutcome {
		const outcome = this.#followMove() ?? this.folder.open();
		if (outcome.kind !== 'opened') {
			this.failure = outcome.kind === 'busy' ? heldByAnother(outcome.pid) : outcome.error;
			return outcome;
		}
		this.store = outcome.store;
		this.failure = undefined;
		this.#retention = new RetentionPolicy(outcome.store, this.options, paths => this.#sayOnce(busyNotice(paths)));
		this.reloadScope();
		if (existsSync(this.options.root)) writeRecord(this.folder.path, this.options.root);
		const hint = this.hasScope ? undefined : adoptionHint(this.options.root);
		if (hint) this.#sayOnce({cause: 'This folder has had no history until now.', nextStep: hint});
		this.recover();
		return {kind: 'opened'};
	}

	/** Takes over the history that this folder had under another name. Gives an outcome only if that fails. */
	#followMove(): Exclude<OpenOutcome, {kind: 'opened'}> | undefined {
		const {root, storeDir} = this.options;
		try {
			const moved = existsSync(storeDir) ? undefined : movedHistoryOf(root);
			const outcome = moved && moveStore(moved.folder, storeDir, root);
			return outcome?.kind === 'busy' ? outcome : undefined;
		} catch (error) {
			// Another command may have made the same move a moment ago.
			if (isStoreError(error) && existsSync(storeDir)) return undefined;
			return {kind: 'unusable', error: cannotStore(storeDir, error)};
		}
	}

	get errors(): ErrorMessage[] {
		const overfull = this.#retention?.overfull && {
			cause: `The present files and the latest edits alone fill the store's ${byteSize(this.options.maxStoreBytes)}, so older edits are not kept.`,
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
		this.scope = new SavedScope(text, this.options);
	}

	saveScope(store: Store, scope: Scope): void {
		const text = JSON.stringify(scope);
		if (text === this.scope.text) return;
		store.setFact('scope', text);
		this.scope = new SavedScope(text, this.options);
	}

	undoContext(store: Store): UndoContext {
		const {root, maxFileBytes} = this.options;
		return {store, disk: new Disk(root, maxFileBytes), checkouts: new Checkouts(root), ...this.scope.tracking};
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

	/** Gives the ids that retention dropped. */
	trim(paths: Iterable<string>): number[] {
		return this.read(() => this.#retention?.trim(paths)) ?? [];
	}

	markBusy(paths: readonly string[]): void {
		this.read(() => this.#retention?.markBusy(paths));
	}

	#sayOnce(error: ErrorMessage): void {
		this.#notices.push({error: {...error, isNotice: true}, until: Date.now() + NOTICE_MS});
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
