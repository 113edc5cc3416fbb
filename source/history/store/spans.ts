/**
 * What is left of a run of dropped edits to one file: what it held before the first and after the last.
 * Invariant: two spans become one only if no rewind to a kept edit needs the version between them.
 */

import type {Checkout} from '../../model/edits.js';
import type {PathTransition} from '../../model/undo.js';
import {ABSENT} from '../state.js';
import {asJson, type LogEntry} from './log.js';
import {WHOLLY_KEPT} from './reviewed.js';
import type {Sql} from './sql.js';

export interface DroppedRun extends PathTransition {
	firstId: number;
	lastId: number;
	/** Where `before` belongs. */
	checkout?: Checkout | null;
	/** Whether one of its edits was still to review. It then stands in the review as one edit, with the id of its last. */
	isUnreviewed: boolean;
}

/** Whether anything that can be rewound to lies between two ids, or anything else of the file's own. */
const IS_NEEDED = `SELECT 1 FROM edits WHERE id > ?2 AND id < ?3 AND (path = ?1 OR path NOT IN busy_files)
	UNION ALL SELECT 1 FROM facts WHERE key = 'green' AND CAST(value AS INTEGER) >= ?2 AND CAST(value AS INTEGER) < ?3
	UNION ALL SELECT 1 FROM departures WHERE path = ?1 AND after_id >= ?2 AND after_id < ?3
	LIMIT 1`;

const IS_KEPT = `last_id IN (${WHOLLY_KEPT})`;

export class Spans {
	constructor(private readonly sql: Sql) {}

	/** For an entry that has just been taken out of the log. */
	add({id, path, before, after, checkout, fromCheckout}: LogEntry, isUnreviewed: boolean): void {
		const span = {path, firstId: id, lastId: id, before, after, checkout: fromCheckout ?? checkout, isUnreviewed};
		const [previous] = this.#where('path = ? AND last_id < ? ORDER BY last_id DESC LIMIT 1', path, id);
		this.#save((previous && this.#joined(previous, span)) ?? span);
	}

	/** Joins those that were kept apart for edits which have been dropped since. */
	compact(): void {
		let previous: DroppedRun | undefined;
		for (const span of this.#where('TRUE ORDER BY path, last_id')) {
			const joined: DroppedRun | undefined = previous && this.#joined(previous, span);
			if (joined) this.#save(joined);
			previous = joined ?? span;
		}
	}

	after(editId: number): DroppedRun[] {
		return this.#where('last_id > ?', editId);
	}

	/** Removes the earlier one if they can be joined. What a deletion took is never an in-between version. */
	#joined(earlier: DroppedRun, later: DroppedRun): DroppedRun | undefined {
		const {path} = earlier;
		if (later.path !== path || earlier.after !== later.before || later.after === ABSENT) return undefined;
		if (this.sql.row(IS_NEEDED, path, earlier.lastId, later.firstId)) return undefined;
		const bringsBackReviewed = !earlier.isUnreviewed && later.isUnreviewed;
		if (bringsBackReviewed || this.#isPartlyKept(earlier) || this.#isPartlyKept(later)) return undefined;
		this.sql.run('DELETE FROM spans WHERE path = ? AND last_id = ?', path, earlier.lastId);
		// The later one's mark would pass for that of both.
		if (earlier.isUnreviewed) this.sql.run('DELETE FROM reviewed WHERE edit_id = ?', later.lastId);
		return {...earlier, lastId: later.lastId, after: later.after};
	}

	#isPartlyKept({isUnreviewed, lastId}: DroppedRun): boolean {
		return isUnreviewed && this.sql.row('SELECT 1 FROM reviewed WHERE edit_id = ?', lastId) !== undefined;
	}

	#save({path, firstId, lastId, before, after, checkout, isUnreviewed}: DroppedRun): void {
		this.sql.run(
			'INSERT OR REPLACE INTO spans VALUES (?, ?, ?, ?, ?, ?, ?)',
			...[path, firstId, lastId, before, after, asJson(checkout), Number(isUnreviewed)],
		);
	}

	#where(condition: string, ...values: (string | number)[]): DroppedRun[] {
		const span = `json_object('path', path, 'firstId', first_id, 'lastId', last_id, 'before', before, 'after', after,
			'checkout', json(checkout), 'isUnreviewed', json(iif(is_unreviewed AND NOT ${IS_KEPT}, 'true', 'false')))`;
		return this.sql.objects(`SELECT ${span} FROM spans WHERE ${condition}`, ...values);
	}
}
