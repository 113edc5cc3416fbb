/** The stored versions that no file holds now, which are all that the size limit can take. */

import type {State} from '../state.js';
import {hashOf} from '../state.js';
import type {Store} from './store.js';

/** Roughly what an entry takes beside its contents. */
export const ENTRY_BYTES = 300;

export interface PastVersion {
	hash: string;
	/** As stored. */
	bytes: number;
	/** These four are of the last edit that needs it. The time is 0 where that edit has been dropped. */
	path: string;
	editId: number;
	burst: number;
	time: number;
	/** When an edit first wrote it. 0 for one that was there before. */
	writtenAt: number;
}

const USES = `SELECT id, burst, time, path, before, after FROM edits
	UNION ALL SELECT last_id, last_id, 0, path, before, after FROM spans
	UNION ALL SELECT after_id, after_id, 0, path, state, state FROM departures ORDER BY 1`;

type Use = [editId: number, burst: number, time: number, path: string, before: State, after: State];

/** The longest unneeded first. */
export function pastVersions({sql}: Store): PastVersion[] {
	const unheld = 'SELECT hash, length(data) FROM blobs WHERE hash NOT IN (SELECT substr(state, -64) FROM files)';
	const sizes = new Map(sql.rows<[string, number]>(unheld));
	const versions = new Map<string, PastVersion>();
	for (const [editId, burst, time, path, before, after] of sql.rows<Use>(USES)) {
		for (const state of [before, after]) {
			const hash = hashOf(state);
			const bytes = sizes.get(hash);
			if (bytes === undefined) continue;
			const writtenAt = versions.get(hash)?.writtenAt ?? (state === before ? 0 : time);
			versions.set(hash, {hash, bytes, path, editId, burst, time, writtenAt});
		}
	}
	return [...versions.values()].sort((a, b) => a.editId - b.editId);
}

/** The id at which the latest burst of edits begins. */
export const latestBurst = ({sql}: Store): number =>
	sql.value('SELECT burst FROM edits ORDER BY id DESC LIMIT 1') ?? 0;

/** At most what the edits in this range of ids have added to the past. */
export function bytesSuperseded({sql}: Store, fromId: number, beforeId: number): number {
	const query = `SELECT total(? + coalesce(length(data), 0)) FROM edits LEFT JOIN blobs ON hash = substr(before, -64)
		WHERE id >= ? AND id < ?`;
	return sql.value<number>(query, ENTRY_BYTES, fromId, beforeId) ?? 0;
}

export const bytesIn = (versions: readonly PastVersion[]): number =>
	versions.reduce((sum, {bytes}) => sum + bytes, 0);

/** The edits stay in the log, marked as beyond undoing. Gives their ids. */
export function dropVersions({sql}: Store, versions: readonly PastVersion[]): number[] {
	const hashes = JSON.stringify(versions.map(({hash}) => hash));
	const isDropped = 'IN (SELECT value FROM json_each(?))';
	sql.run(`DELETE FROM blobs WHERE hash ${isDropped}`, hashes);
	return sql.column(`UPDATE edits SET is_lost = 1 WHERE substr(before, -64) ${isDropped} RETURNING id`, hashes);
}
