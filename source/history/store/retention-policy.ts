/**
 * Keeps the store within its bounds.
 * Invariant: what a file holds now is never dropped.
 */

import {busyNotice} from '../../model/words/busy-files.js';
import type {ErrorMessage} from '../../system/errors.js';
import {byteSize, someOf} from '../../system/words.js';
import type {Retention} from '../types.js';
import {FEWEST_BUSY_CHANGES} from './busy-files.js';
import {clean, foldEdits} from './dropping.js';
import type {Losses} from './make-room.js';
import {CUT_TO, filesThatFill, makeRoom} from './make-room.js';
import {bytesSuperseded, latestBurst} from './past-versions.js';
import type {Store} from './store.js';

/** Finding unused contents reads the whole log, so it waits until this many edits have been dropped. */
const DROPS_PER_CLEANING = 500;
/** The edits that have left the log, and those that stay but can no longer be undone. */
export type Trimmed = Pick<Losses, 'droppedIds' | 'revisedIds'>;

function lossNotice({bulk, horizon}: Losses, maxStoreBytes: number): ErrorMessage | undefined {
	const lost = [
		bulk.length > 0 && `earlier versions of ${someOf(bulk)}`,
		horizon !== undefined && `the edits up to #${horizon}`,
	].filter(Boolean);
	if (lost.length === 0) return undefined;
	return {
		cause: `To stay within ${byteSize(maxStoreBytes)}, the history has given up ${lost.join(', and ')}. Those cannot be had back.`,
		nextStep: 'To keep more, raise "maxStoreMegabytes" in the config, or add large files to .gitignore.',
	};
}

export class RetentionPolicy {
	/** Whether the store is over its bound with nothing left that may be dropped. */
	overfull = false;
	#dropsSinceCleaning = 0;
	/** What the edits before this id have added to the past since the last cut. */
	#newPast = {beforeId: 0, bytes: 0};

	/** `onNotice` hears of each loss, and of each busy file once in the life of the store. */
	constructor(
		private readonly store: Store,
		private readonly limits: Retention,
		private readonly onNotice: (notice: ErrorMessage) => void,
	) {}

	/** Call after adding edits to these paths. */
	trim(paths: Iterable<string>): Trimmed {
		const {store} = this;
		const counts = [...new Set(paths)].map(path => ({path, edits: store.log.countFor(path)}));
		const pathsWith = (least: number) => counts.filter(({edits}) => edits >= least).map(({path}) => path);
		this.markBusy(pathsWith(FEWEST_BUSY_CHANGES).filter(path => store.busy.changesAllTheTime(path)));
		const beyondDepth = pathsWith(this.limits.editsPerFile + 1).flatMap(path => this.#beyondDepth(path));
		if (beyondDepth.length > 0) store.transaction(() => foldEdits(store, beyondDepth));
		this.#dropsSinceCleaning += beyondDepth.length;
		const {droppedIds = [], revisedIds = []} = this.#isCutDue() ? this.#cut() : {};
		if (this.#dropsSinceCleaning >= DROPS_PER_CLEANING) this.finish();
		return {droppedIds: beyondDepth.concat(droppedIds), revisedIds};
	}

	markBusy(paths: readonly string[]): void {
		const {store} = this;
		const fresh = paths.filter(path => !store.busy.has(path));
		if (fresh.length === 0) return;
		store.transaction(() => {
			for (const path of fresh) store.busy.add(path);
		});
		this.onNotice({...busyNotice(fresh), isNotice: true});
	}

	finish(): void {
		if (this.#dropsSinceCleaning > 0) this.store.transaction(() => clean(this.store));
		this.#dropsSinceCleaning = 0;
	}

	/** Undos and redos have an allowance of their own, or stepping back would push out the edits still ahead. */
	#beyondDepth(path: string): number[] {
		const {sql} = this.store;
		const {editsPerFile} = this.limits;
		const newestBeyond = (kinds: string, kept: number) => {
			const query = `SELECT id FROM edits WHERE path = ? AND ${kinds} ORDER BY id DESC LIMIT 1 OFFSET ?`;
			return sql.value<number>(query, path, kept) ?? 0;
		};
		const own = "kind IN ('undo', 'redo')";
		return sql.column(
			`SELECT id FROM edits WHERE path = ? AND (id <= ? OR (${own} AND id <= ?))`,
			...[path, newestBeyond(`NOT ${own}`, editsPerFile), newestBeyond(own, 2 * editsPerFile)],
		);
	}

	/** After a cut that could not free enough, the next waits until there is more to take. */
	#isCutDue(): boolean {
		const {store} = this;
		const {maxStoreBytes} = this.limits;
		if (store.usedBytes <= maxStoreBytes) return false;
		if (!this.overfull) return true;
		const beforeId = latestBurst(store);
		const bytes = this.#newPast.bytes + bytesSuperseded(store, this.#newPast.beforeId, beforeId);
		this.#newPast = {beforeId, bytes};
		return bytes >= maxStoreBytes * (1 - CUT_TO);
	}

	#cut(): Trimmed {
		const {store} = this;
		const {maxStoreBytes} = this.limits;
		this.markBusy(filesThatFill(store, maxStoreBytes));
		const losses = store.transaction(() => makeRoom(store, maxStoreBytes));
		const error = lossNotice(losses, maxStoreBytes);
		if (error) {
			this.onNotice(error);
			store.setFact('last-loss', JSON.stringify({time: Date.now(), error}));
		}
		store.sql.exec('PRAGMA incremental_vacuum');
		store.checkpoint();
		this.#dropsSinceCleaning = 0;
		this.overfull = store.usedBytes > maxStoreBytes;
		this.#newPast = {beforeId: latestBurst(store), bytes: 0};
		return losses;
	}
}
