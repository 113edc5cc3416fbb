/**
 * Brings a store that is too large back within its bound.
 * Invariant: busy files give up their past before any other does, and the latest burst stays.
 */
import {hashOf, UNKNOWN} from '../state.js';
import {FEWEST_BUSY_CHANGES} from './busy-files.js';
import {clean, dropEdits, dropSpans, foldEdits} from './dropping.js';
import type {Store} from './store.js';

/** Roughly what an entry takes beside its contents. */
const ENTRY_BYTES = 300;
/** A file whose old versions take this share of the store is busy, whatever its name and pace. */
const BUSY_SHARE = 0.1;

export const filesThatFill = ({sql}: Store, maxStoreBytes: number): string[] =>
	sql.column(
		`SELECT path FROM (SELECT path, before, author ->> 'certainty' IS 'exact' AS is_exact FROM edits
			WHERE kind NOT IN ('undo', 'redo') UNION ALL SELECT path, before, FALSE FROM spans)
		LEFT JOIN blobs ON hash = substr(before, -64)
		GROUP BY path HAVING count(*) >= ? AND sum(length(data)) > ? AND NOT max(is_exact)`,
		FEWEST_BUSY_CHANGES - 1,
		maxStoreBytes * BUSY_SHARE,
	);

const olderHalf = (ids: number[]): number[] => ids.slice(0, Math.ceil(ids.length / 2));

/** First the in-between versions, then those that rewinds need. Gives undefined once there is nothing left to drop. */
function thinBusyFiles(store: Store): number[] | undefined {
	const {sql} = store;
	const inBetween = `SELECT id FROM edits AS own WHERE path IN busy_files
		AND id < (SELECT max(id) FROM edits WHERE path = own.path) ORDER BY id`;
	const ids = olderHalf(sql.column(inBetween));
	if (ids.length > 0) {
		foldEdits(store, ids);
		return ids;
	}
	const spanIds = sql.column<number>('SELECT last_id FROM spans WHERE path IN busy_files ORDER BY last_id');
	const lastId = olderHalf(spanIds).at(-1);
	if (lastId === undefined) return undefined;
	dropSpans(store, 'path IN busy_files AND last_id <= ?', lastId);
	return [];
}

/** The id up to which history has to go to free this much, or -1. */
function horizonFor({sql}: Store, bytes: number): number {
	const rows = sql.rows<[id: number, before: string, after: string]>(
		`SELECT id, before, after FROM edits UNION ALL SELECT last_id, before, after FROM spans
		UNION ALL SELECT after_id, state, state FROM departures WHERE state != ? ORDER BY 1`,
		UNKNOWN,
	);
	const latestBurst =
		sql.value<number>('SELECT burst FROM edits ORDER BY id DESC LIMIT 1') ?? Number.POSITIVE_INFINITY;
	const sizes = new Map(sql.rows<[string, number]>('SELECT hash, length(data) FROM blobs'));
	const lastUse = new Map<string, number>();
	for (const [at, [, before, after]] of rows.entries()) lastUse.set(hashOf(before), at).set(hashOf(after), at);
	for (const state of sql.column<string>('SELECT state FROM files')) lastUse.delete(hashOf(state));

	let [horizon, freed] = [-1, 0];
	for (const [at, [id, before, after]] of rows.entries()) {
		if (freed >= bytes || id >= latestBurst) break;
		horizon = id;
		freed += ENTRY_BYTES;
		for (const hash of new Set([hashOf(before), hashOf(after)]))
			if (lastUse.get(hash) === at) freed += sizes.get(hash) ?? 0;
	}
	return horizon;
}

function dropOldest(store: Store, bytes: number): number[] {
	const horizon = horizonFor(store, bytes);
	const ids = store.sql.column<number>('SELECT id FROM edits WHERE id <= ?', horizon);
	dropEdits(store, ids);
	dropSpans(store, 'last_id <= ?', horizon);
	store.sql.run('UPDATE departures SET state = ? WHERE after_id <= ?', UNKNOWN, horizon);
	clean(store);
	return ids;
}

/** Aims for `targetBytes`, but takes from files that are not busy only if `maxBytes` is exceeded. Gives the dropped ids. */
export function makeRoom(store: Store, targetBytes: number, maxBytes: number): number[] {
	let dropped: number[] = [];
	clean(store);
	const usedAtFirst = store.usedBytes;
	while (store.usedBytes > targetBytes) {
		const ids = thinBusyFiles(store);
		if (!ids) break;
		dropped = dropped.concat(ids);
		clean(store);
	}
	const isEnough = store.usedBytes <= (store.usedBytes < usedAtFirst ? maxBytes : targetBytes);
	return isEnough ? dropped : dropped.concat(dropOldest(store, store.usedBytes - targetBytes));
}
