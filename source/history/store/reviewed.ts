/** What the person has reviewed and kept: whole edits, or some of the lines that an edit added or removed. */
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
	kept.set(id, places === 'all' ? 'all' : known);
}

const EDITS_LEFT = `SELECT json_group_array(id) FROM edits WHERE NOT undone AND kind NOT IN ('undo', 'redo')
	AND (?1 OR author ->> 'kind' = 'agent' OR NOT EXISTS (SELECT 1 FROM edits WHERE author ->> 'kind' = 'agent'))
	AND id NOT IN (SELECT edit_id FROM reviewed WHERE lines IS NULL)`;

export class Reviewed {
	constructor(private readonly sql: Sql) {}

	/** The edits that stand and are not wholly kept. Where no agent is known, everyone's count. */
	editsLeft(isEveryone: boolean): number[] {
		return this.sql.json(EDITS_LEFT, Number(isEveryone));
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

	/** What is kept because it has been committed goes in batch 0, which `removeLatest` leaves alone. */
	add(kept: KeptLines, isCommitted = false): void {
		const batch = isCommitted ? 0 : this.#latestBatch() + 1;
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
