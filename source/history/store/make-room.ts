/**
 * Brings a store that is too large back within its bound.
 * Invariant: present files and the latest burst stay. Recent edits go only if the past alone is more than it may be, and
 * then after all else.
 */

import {groupBy} from '../../system/collections.js';
import {UNKNOWN} from '../state.js';
import {FEWEST_BUSY_CHANGES} from './busy-files.js';
import {clean, dropEdits, dropSpans, foldEdits} from './dropping.js';
import type {PastVersion} from './past-versions.js';
import {bytesIn, dropVersions, ENTRY_BYTES, latestBurst, pastVersions} from './past-versions.js';
import type {Store} from './store.js';

/** A file whose old versions take this share of the store is busy, whatever its name and pace. */
const BUSY_SHARE = 0.1;
/** The shares of the bound that make bulk of one version, and of all the versions of one file or one burst. */
const BULK_SHARE = {alone: 0.01, together: 0.1};
/** An edit is recent by either measure. */
const RECENT = {ms: 24 * 3_600_000, edits: 1000};
/** A store that is too large is cut to this share of its bound, so that the next edit does not start it again. */
export const CUT_TO = 0.9;

export interface Losses {
	droppedIds: number[];
	/** The edits that stay, but whose earlier versions have gone. */
	revisedIds: number[];
	/** The files that have lost large versions. */
	bulk: string[];
	/** The edit up to which all history has gone. */
	horizon?: number;
}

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

function bulkAmong(versions: readonly PastVersion[], maxBytes: number): PastVersion[] {
	const groups = [groupBy(versions, ({path}) => path), groupBy(versions, ({burst}) => burst)].flatMap(by => [
		...by.values(),
	]);
	const inLargeGroups = new Set(groups.filter(group => bytesIn(group) >= maxBytes * BULK_SHARE.together).flat());
	return versions.filter(version => version.bytes >= maxBytes * BULK_SHARE.alone || inLargeGroups.has(version));
}

/** The past in the order in which it is given up. Each step frees about the bytes that it is asked for, if it can. */
class Sacrifices {
	readonly losses: Losses = {droppedIds: [], revisedIds: [], bulk: []};
	readonly pastBytes: number;
	/** What can go without touching the recent past. */
	readonly spareBytes: number;
	readonly #spareBulk: PastVersion[];
	readonly #recentBulk: PastVersion[];
	readonly #lastOldId: number;
	readonly #latestBurst: number;

	constructor(
		private readonly store: Store,
		maxBytes: number,
	) {
		const {sql} = store;
		const recentSince = Date.now() - RECENT.ms;
		const entriesUpTo = (id: number) => sql.value<number>('SELECT count(*) FROM edits WHERE id <= ?', id) ?? 0;
		const lastOld =
			'SELECT max(id) FROM (SELECT id, time FROM edits ORDER BY id DESC LIMIT -1 OFFSET ?) WHERE time < ?';
		this.#lastOldId = sql.value<number>(lastOld, RECENT.edits, recentSince) ?? -1;
		this.#latestBurst = latestBurst(store);

		const versions = pastVersions(store);
		const droppable = versions.filter(({editId}) => editId < this.#latestBurst);
		const bulk = bulkAmong(droppable, maxBytes);
		// What came and went of late, such as a download, matters less than what was there before it.
		const isSpare = ({time, writtenAt}: PastVersion) => time < recentSince || writtenAt >= recentSince;
		this.#spareBulk = bulk.filter(isSpare);
		this.#recentBulk = bulk.filter(version => !isSpare(version));
		const busy = new Set(store.busy.all());
		const others = droppable.filter(({editId, path}) => editId <= this.#lastOldId || busy.has(path));
		this.spareBytes =
			bytesIn([...new Set([...this.#spareBulk, ...others])]) + ENTRY_BYTES * entriesUpTo(this.#lastOldId);
		this.pastBytes = bytesIn(versions) + ENTRY_BYTES * entriesUpTo(Number.MAX_SAFE_INTEGER);
	}

	get spare(): ((bytes: number) => void)[] {
		return [
			bytes => this.#thinBusyFiles(bytes),
			bytes => this.#dropBulk(this.#spareBulk, bytes),
			bytes => this.#dropOldest(this.#lastOldId, bytes),
		];
	}

	get recent(): ((bytes: number) => void)[] {
		return [bytes => this.#dropBulk(this.#recentBulk, bytes), bytes => this.#dropOldest(this.#latestBurst, bytes)];
	}

	#thinBusyFiles(bytes: number): void {
		const {store, losses} = this;
		for (const target = store.usedBytes - bytes; store.usedBytes > target; clean(store)) {
			const ids = thinBusyFiles(store);
			if (!ids) return;
			losses.droppedIds = losses.droppedIds.concat(ids);
		}
	}

	#dropBulk(versions: readonly PastVersion[], bytes: number): void {
		const {store, losses} = this;
		const chosen: PastVersion[] = [];
		let freed = 0;
		for (const version of versions) {
			if (freed >= bytes) break;
			if (!store.blobs.has(version.hash)) continue;
			chosen.push(version);
			freed += version.bytes;
		}
		losses.revisedIds = losses.revisedIds.concat(dropVersions(store, chosen));
		losses.bulk = [...new Set([...losses.bulk, ...chosen.map(({path}) => path)])];
	}

	#dropOldest(lastId: number, bytes: number): void {
		const {store, losses} = this;
		const {sql} = store;
		const versions = pastVersions(store);
		const ids: number[] = [];
		let freed = 0;
		let next = 0;
		for (const id of sql.column<number>(
			'SELECT id FROM edits WHERE id <= ? AND id < ? ORDER BY id',
			lastId,
			this.#latestBurst,
		)) {
			if (freed >= bytes) break;
			ids.push(id);
			freed += ENTRY_BYTES;
			for (let version = versions[next]; version && version.editId <= id; version = versions[++next])
				freed += version.bytes;
		}
		const horizon = ids.at(-1);
		if (horizon === undefined) return;
		store.reviewed.loseThrough(horizon);
		dropEdits(store, ids);
		dropSpans(store, 'last_id <= ?', horizon);
		sql.run('UPDATE departures SET state = ? WHERE after_id <= ?', UNKNOWN, horizon);
		clean(store);
		losses.droppedIds = losses.droppedIds.concat(ids);
		losses.horizon = horizon;
	}
}

export function makeRoom(store: Store, maxBytes: number): Losses {
	clean(store);
	const sacrifices = new Sacrifices(store, maxBytes);
	const {pastBytes, spareBytes} = sacrifices;
	const presentBytes = Math.max(0, store.usedBytes - pastBytes);
	// Where the present files leave it too little, the past has a bound of its own, as large as the store's.
	const pastBound = presentBytes <= maxBytes / 2 ? maxBytes - presentBytes : maxBytes;

	function cut(steps: Sacrifices['spare'], bound: number, target: number): void {
		for (const step of steps) if (store.usedBytes > bound) step(store.usedBytes - target);
	}
	if (store.usedBytes - spareBytes <= maxBytes) cut(sacrifices.spare, maxBytes, maxBytes * CUT_TO);
	if (pastBytes > pastBound)
		cut([...sacrifices.spare, ...sacrifices.recent], presentBytes + pastBound, presentBytes + pastBound * CUT_TO);
	return sacrifices.losses;
}
