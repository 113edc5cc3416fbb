/**
 * Reads the log for reviews. The stretch that is still to review is asked for after every edit, so it is held.
 * Invariant: whoever changes or removes an entry says so, and only what is committed is held.
 */
import {EDITS_PER_WINDOW, type Edit} from '../../model/edits.js';
import type {FileTransition} from '../../model/undo.js';
import {sharing} from '../../system/sharing.js';
import type {State} from '../state.js';
import type {Sql} from './sql.js';

/** What a review needs of an entry. */
export type BriefEntry = FileTransition &
	Pick<Edit, 'id' | 'kind' | 'undone' | 'within' | 'lines' | 'checkout' | 'fromCheckout' | 'changedAt'>;

// One JSON value a row crosses from SQLite several times faster than twenty columns.
export const BRIEF_FIELDS = `'id', id, 'path', path, 'fromPath', from_path, 'kind', kind, 'before', before, 'after', after,
	'changedAt', changed_at, 'undone', undone, 'checkout', json(checkout), 'fromCheckout', json(from_checkout),
	'lines', iif(added IS NULL, NULL, json_object('added', added, 'removed', removed)), 'within', json(within)`;

/** Changes the row in place, since it runs for every one that is read. */
export function completedBrief(row: BriefEntry): BriefEntry {
	row.fromPath ??= undefined;
	row.checkout ??= undefined;
	row.fromCheckout ??= undefined;
	row.within ??= undefined;
	row.undone = !!row.undone;
	return row;
}

const NEVER = Number.MAX_SAFE_INTEGER;

export class Briefs {
	#heldFrom = NEVER;
	#held: BriefEntry[] = [];
	readonly #changedIds = new Set<number>();

	constructor(private readonly sql: Sql) {}

	/** Oldest first. */
	from(firstId: number): BriefEntry[] {
		if (this.sql.isInTransaction) return this.#read(firstId, NEVER);
		this.#refresh();
		return this.#read(firstId, this.#heldFrom).concat(this.#held.filter(({id}) => id >= firstId));
	}

	holdFrom(firstId: number): void {
		this.#held = firstId < this.#heldFrom ? [] : this.#held.filter(({id}) => id >= firstId);
		this.#heldFrom = firstId;
	}

	noteChanged(ids: readonly number[]): void {
		const lastHeld = this.#held.at(-1)?.id ?? 0;
		for (const id of ids) if (id >= this.#heldFrom && id <= lastHeld) this.#changedIds.add(id);
	}

	#refresh(): void {
		const changed = this.#changedIds;
		if (changed.size > EDITS_PER_WINDOW) this.#held = [];
		else if (changed.size > 0) {
			const reread = this.#held.map(held => (changed.has(held.id) ? this.#read(held.id, held.id + 1)[0] : held));
			this.#held = reread.filter(entry => !!entry);
		}
		changed.clear();
		const last = this.#held.at(-1);
		for (const entry of this.#read(last ? last.id + 1 : this.#heldFrom, NEVER)) this.#held.push(entry);
	}

	#read(firstId: number, beforeId: number): BriefEntry[] {
		const window = 'SELECT * FROM edits WHERE id >= ? AND id < ? ORDER BY id LIMIT ?';
		const query = `SELECT json_group_array(json_object(${BRIEF_FIELDS}) ORDER BY id) FROM (${window})`;
		const share = sharing();
		const latestStates = new Map<string, State>();
		const briefs: BriefEntry[] = [];
		for (let nextId = firstId; ; nextId = (briefs.at(-1) as BriefEntry).id + 1) {
			const rows = this.sql.json<BriefEntry[]>(query, nextId, beforeId, EDITS_PER_WINDOW);
			// What many have in common is held once.
			for (const row of rows.map(completedBrief)) {
				const latest = latestStates.get(row.path);
				if (latest === row.before) row.before = latest;
				latestStates.set(row.path, row.after);
				row.path = share(row.path);
				row.lines = share(row.lines);
				row.checkout = share(row.checkout);
				briefs.push(row);
			}
			if (rows.length < EDITS_PER_WINDOW) return briefs;
		}
	}
}
