/**
 * Keeps the store within its bounds by dropping the oldest edits.
 * Invariant: what a file holds now is never dropped, and every dropped edit leaves a gap that a rewind will notice.
 */
import {hashOf} from '../state.js';
import type {Retention} from '../types.js';
import type {Store} from './store.js';

/** Finding unused contents reads the whole log, so it waits until this many edits have been dropped. */
const DROPS_PER_CLEANING = 500;
/** A store that is too large is cut to this share of its bound, so that the next edit does not start it again. */
const CUT_TO = 0.9;
const GAPS_KEPT = 20_000;
/** Roughly what an entry takes beside its contents. */
const ENTRY_BYTES = 300;

export function dropEdits({sql}: Store, ids: readonly number[]): void {
	const chosen = 'id IN (SELECT value FROM json_each(?))';
	const list = JSON.stringify(ids);
	for (const column of ['path', 'from_path']) {
		sql.run(
			`INSERT INTO gaps (path, last_id) SELECT ${column}, max(id) FROM edits WHERE ${chosen} AND ${column} IS NOT NULL
			GROUP BY ${column} ON CONFLICT DO UPDATE SET last_id = max(last_id, excluded.last_id)`,
			list,
		);
	}
	sql.run(`DELETE FROM edits WHERE ${chosen}`, list);
}

/** Removes what only dropped edits needed. */
export function clean(store: Store): void {
	const {sql} = store;
	store.blobs.removeUnused();
	sql.exec('DELETE FROM operations WHERE NOT EXISTS (SELECT 1 FROM edits WHERE id BETWEEN first_id AND last_id)');
	const floor = sql.value<number>('SELECT last_id FROM gaps ORDER BY last_id DESC LIMIT 1 OFFSET ?', GAPS_KEPT);
	if (floor === undefined) return;
	sql.run('DELETE FROM gaps WHERE last_id <= ?', floor);
	store.setFact('floor', String(floor));
}

export class Keeper {
	/** Whether the store is over its bound with nothing left that may be dropped. */
	overfull = false;
	#dropsSinceCleaning = 0;
	#nextCutAtBytes = 0;

	constructor(
		private readonly store: Store,
		private readonly limits: Retention,
	) {}

	/** Call after adding edits to these paths. Gives the ids that it dropped. */
	trim(paths: Iterable<string>): number[] {
		const {store} = this;
		const beyondDepth = [...new Set(paths)].flatMap(path => this.#beyondDepth(path));
		if (beyondDepth.length > 0) store.transaction(() => dropEdits(store, beyondDepth));
		this.#dropsSinceCleaning += beyondDepth.length;
		const isTooLarge = store.usedBytes > Math.max(this.limits.maxStoreBytes, this.#nextCutAtBytes);
		if (isTooLarge) return beyondDepth.concat(this.#cut());
		if (this.#dropsSinceCleaning >= DROPS_PER_CLEANING) this.finish();
		return beyondDepth;
	}

	finish(): void {
		if (this.#dropsSinceCleaning > 0) this.store.transaction(() => clean(this.store));
		this.#dropsSinceCleaning = 0;
	}

	/** Undos and redos have an allowance of their own, or stepping back would push out the edits still ahead. */
	#beyondDepth(path: string): number[] {
		const {sql} = this.store;
		const {editsPerFile} = this.limits;
		if ((sql.value<number>('SELECT count(*) FROM edits WHERE path = ?', path) ?? 0) <= editsPerFile) return [];
		const newestBeyond = (kinds: string, kept: number) =>
			sql.value<number>(
				`SELECT id FROM edits WHERE path = ? AND ${kinds} ORDER BY id DESC LIMIT 1 OFFSET ?`,
				path,
				kept,
			) ?? 0;
		const own = "kind IN ('undo', 'redo')";
		return sql.column(
			`SELECT id FROM edits WHERE path = ? AND (id <= ? OR (${own} AND id <= ?))`,
			...[path, newestBeyond(`NOT ${own}`, editsPerFile), newestBeyond(own, 2 * editsPerFile)],
		);
	}

	#cut(): number[] {
		const {store} = this;
		const {maxStoreBytes} = this.limits;
		const dropped = store.transaction(() => {
			clean(store);
			const ids = this.#oldestWorth(store.usedBytes - maxStoreBytes * CUT_TO);
			dropEdits(store, ids);
			clean(store);
			return ids;
		});
		store.sql.exec('PRAGMA incremental_vacuum');
		store.checkpoint();
		this.#dropsSinceCleaning = 0;
		this.overfull = store.usedBytes > maxStoreBytes;
		this.#nextCutAtBytes = this.overfull ? store.usedBytes + maxStoreBytes * (1 - CUT_TO) : 0;
		return dropped;
	}

	/** The oldest edits whose going frees this much. The latest burst stays, so that the last mistake can be undone. */
	#oldestWorth(bytes: number): number[] {
		const {sql} = this.store;
		const edits = sql.rows<[number, number, string, string]>(
			'SELECT id, burst, before, after FROM edits ORDER BY id',
		);
		const sizes = new Map(sql.rows<[string, number]>('SELECT hash, length(data) FROM blobs'));
		const lastUse = new Map<string, number>();
		for (const [id, , before, after] of edits) lastUse.set(hashOf(before), id).set(hashOf(after), id);
		for (const state of sql.column<string>('SELECT state FROM files')) lastUse.delete(hashOf(state));

		const ids: number[] = [];
		let freed = 0;
		for (const [id, burst, before, after] of edits) {
			if (freed >= bytes || burst === edits.at(-1)?.[1]) break;
			ids.push(id);
			freed += ENTRY_BYTES;
			for (const hash of new Set([hashOf(before), hashOf(after)]))
				if (lastUse.get(hash) === id) freed += sizes.get(hash) ?? 0;
		}
		return ids;
	}
}
