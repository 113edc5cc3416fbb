/** What the person has reviewed and kept: whole edits, or some of the lines that an edit added or removed. */
import type {Edit} from '../../model/edits.js';
import {HAS_ID_IN} from './log.js';
import type {Sql} from './sql.js';

/**
 * A line's number after an edit, or minus its number before it; 0 for the mode and name; or all of one end of a rename.
 * In a notebook, such a number among the lines of its cells, or all that those do not show.
 */
export type Place = number | 'from' | 'to' | `cells:${number}` | 'details';

/** By edit. */
export type KeptLines = Map<number, Set<Place> | 'all'>;

export function addKept(kept: KeptLines, id: number, places: Set<Place> | Place[] | 'all'): void {
	const known = kept.get(id) ?? new Set();
	if (known !== 'all' && places !== 'all') for (const place of places) known.add(place);
	// A rename that was shown as two files shows as one again once the edits before it are reviewed.
	const hasBothEnds = known !== 'all' && known.has('from') && known.has('to');
	kept.set(id, places === 'all' || hasBothEnds ? 'all' : known);
}

export const WHOLLY_KEPT = 'SELECT edit_id FROM reviewed WHERE lines IS NULL';
const STANDS_UNKEPT = `NOT undone AND kind NOT IN ('undo', 'redo') AND id NOT IN (${WHOLLY_KEPT})`;
const IS_AGENTS = "author ->> 'kind' = 'agent'";
const EDIT_IS_LEFT = `${STANDS_UNKEPT} AND (${IS_AGENTS} OR NOT EXISTS (SELECT 1 FROM edits WHERE ${IS_AGENTS}))`;
const SPAN_IS_LEFT = `is_unreviewed AND last_id NOT IN (${WHOLLY_KEPT})`;

/** A file with changes that were given up before they were reviewed. `head` is the commit that they were made on. */
export interface LostReview {
	path: string;
	head: string | null;
}

export class Reviewed {
	constructor(private readonly sql: Sql) {}

	/** The edits that stand and are not wholly kept. Where no agent is known, everyone's count. */
	editsLeft(isEveryone: boolean): number[] {
		return this.sql.json(`SELECT json_group_array(id) FROM (SELECT last_id AS id FROM spans WHERE ${SPAN_IS_LEFT}
			UNION ALL SELECT id FROM edits WHERE ${isEveryone ? STANDS_UNKEPT : EDIT_IS_LEFT})`);
	}

	leftAmong(ids: readonly number[]): number[] {
		return this.sql.column(`SELECT id FROM edits WHERE ${HAS_ID_IN} AND ${EDIT_IS_LEFT}`, JSON.stringify(ids));
	}

	lost(): LostReview[] {
		return this.sql.objects("SELECT json_object('path', path, 'head', head) FROM lost_reviews ORDER BY path");
	}

	/** Call before all history up to that edit is dropped. */
	loseThrough(id: number): void {
		this.sql.run(
			`INSERT OR REPLACE INTO lost_reviews
			SELECT path, checkout ->> 'commit' FROM spans WHERE last_id <= ?1 AND ${SPAN_IS_LEFT}
			UNION ALL SELECT path, checkout ->> 'commit' FROM edits WHERE id <= ?1 AND ${EDIT_IS_LEFT}`,
			id,
		);
	}

	/** Without a rename, what was left to review under the old name leads to no file. */
	loseRename({id, path, fromPath, checkout}: Edit, isUnreviewed: boolean): void {
		const query = `UPDATE spans SET is_unreviewed = 0 WHERE path = ? AND last_id < ? AND ${SPAN_IS_LEFT} RETURNING 1`;
		const hadOthers = this.sql.column(query, fromPath, id).length > 0;
		if (isUnreviewed || hadOthers)
			this.sql.run('INSERT OR REPLACE INTO lost_reviews VALUES (?, ?)', path, checkout?.commit ?? undefined);
	}

	acceptLost(paths: readonly string[]): void {
		this.sql.run('DELETE FROM lost_reviews WHERE path IN (SELECT value FROM json_each(?))', JSON.stringify(paths));
	}

	/** What was kept of these edits, one act after another. */
	batchesOf(editIds: readonly number[]): KeptLines[] {
		const query = 'SELECT batch, edit_id, lines FROM reviewed WHERE edit_id IN (SELECT value FROM json_each(?))';
		const rows = this.sql.rows<[number, number, string | null]>(`${query} ORDER BY rowid`, JSON.stringify(editIds));
		const batches: KeptLines[] = [];
		for (const [at, [batch, id, lines]] of rows.entries()) {
			if (batch !== rows[at - 1]?.[0]) batches.push(new Map());
			addKept(batches.at(-1) as KeptLines, id, lines === null ? 'all' : JSON.parse(lines));
		}
		return batches;
	}

	since(editId: number): KeptLines {
		return this.#where('edit_id >= ?', editId);
	}

	of(editIds: readonly number[]): KeptLines {
		return this.#where('edit_id IN (SELECT value FROM json_each(?))', JSON.stringify(editIds));
	}

	#where(condition: string, value: string | number): KeptLines {
		const kept: KeptLines = new Map();
		const query = `SELECT edit_id, lines FROM reviewed WHERE ${condition}`;
		for (const [id, lines] of this.sql.rows<[number, string | null]>(query, value))
			addKept(kept, id, lines === null ? 'all' : JSON.parse(lines));
		return kept;
	}

	/** What the person has staged or committed goes in batch 0, which `removeLatest` leaves alone. */
	add(kept: KeptLines, isInGit = false): void {
		const batch = isInGit ? 0 : this.#latestBatch() + 1;
		for (const [id, places] of kept) {
			const lines = places === 'all' ? undefined : JSON.stringify([...places]);
			this.sql.run('INSERT INTO reviewed (batch, edit_id, lines) VALUES (?, ?, ?)', batch, id, lines);
		}
	}

	/** Gives the edits that it was about. */
	removeLatest(): number[] {
		return this.sql.column(
			'DELETE FROM reviewed WHERE batch = ? AND batch > 0 RETURNING edit_id',
			this.#latestBatch(),
		);
	}

	#latestBatch(): number {
		return this.sql.value<number>('SELECT max(batch) FROM reviewed') ?? 0;
	}
}
