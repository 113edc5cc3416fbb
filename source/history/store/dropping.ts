/**
 * The ways in which history is given up.
 * Invariant: whatever is dropped leaves a span or a gap, so that a rewind either does without it or notices.
 */
import {HAS_ID_IN} from './log.js';
import type {Store} from './store.js';

const GAPS_KEPT = 20_000;

const leaveGaps = (lost: string): string =>
	`INSERT INTO gaps (path, last_id) ${lost} ON CONFLICT DO UPDATE SET last_id = max(last_id, excluded.last_id)`;

export function dropEdits({sql, log}: Store, ids: readonly number[]): void {
	for (const column of ['path', 'from_path']) {
		const lost = `SELECT ${column}, max(id) FROM edits WHERE ${HAS_ID_IN} AND ${column} IS NOT NULL GROUP BY ${column}`;
		sql.run(leaveGaps(lost), JSON.stringify(ids));
	}
	log.remove(ids);
}

/** Drops edits, but keeps the versions that rewinds to other edits need. */
export function foldEdits(store: Store, ids: readonly number[]): void {
	const unreviewed = new Set(store.reviewed.leftAmong(ids));
	for (const entry of store.log.withIds(ids)) {
		if (entry.fromPath === undefined) {
			store.log.remove([entry.id]);
			store.spans.add(entry, unreviewed.has(entry.id));
		} else {
			store.reviewed.loseRename(entry, unreviewed.has(entry.id));
			dropEdits(store, [entry.id]);
		}
	}
}

export function dropSpans({sql}: Store, condition: string, ...values: (string | number)[]): void {
	sql.run(leaveGaps(`SELECT path, max(last_id) FROM spans WHERE ${condition} GROUP BY path`), ...values);
	sql.run(`DELETE FROM spans WHERE ${condition}`, ...values);
}

/** Removes what only dropped edits needed. */
export function clean(store: Store): void {
	const {sql} = store;
	store.spans.compact();
	store.blobs.removeUnused();
	sql.exec('DELETE FROM operations WHERE NOT EXISTS (SELECT 1 FROM edits WHERE id BETWEEN first_id AND last_id)');
	sql.exec('DELETE FROM reviewed WHERE edit_id NOT IN (SELECT id FROM edits UNION ALL SELECT last_id FROM spans)');
	const floor = sql.value<number>('SELECT last_id FROM gaps ORDER BY last_id DESC LIMIT 1 OFFSET ?', GAPS_KEPT);
	if (floor === undefined) return;
	sql.run('DELETE FROM gaps WHERE last_id <= ?', floor);
	sql.run('DELETE FROM departures WHERE after_id < ?', floor);
	store.setFact('floor', String(floor));
}
