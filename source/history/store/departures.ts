/** What files held when they left tracking, so that a rewind to before then can bring them back or name them. */
import type {State} from '../state.js';
import type {Sql} from './sql.js';

export interface Departure {
	path: string;
	/** The latest edit at that time. */
	afterId: number;
	state: State;
}

export class Departures {
	constructor(private readonly sql: Sql) {}

	/** Of two with no edit between them the first counts, since that is the one which a rewind needs. */
	add({path, afterId, state}: Departure): void {
		this.sql.run('INSERT OR IGNORE INTO departures (path, after_id, state) VALUES (?, ?, ?)', path, afterId, state);
	}

	/** A file that is tracked again, is as it left and has not been written by an undo meanwhile, has missed nothing. */
	noteReturn(path: string, state: State): void {
		const latest = this.latestOf(path);
		if (latest?.state !== state) return;
		this.sql.run(
			`DELETE FROM departures WHERE path = ?1 AND after_id = ?2
			AND NOT EXISTS (SELECT 1 FROM edits WHERE id > ?2 AND (path = ?1 OR from_path = ?1))`,
			...[path, latest.afterId],
		);
	}

	latestOf(path: string): Departure | undefined {
		return this.#where('path = ?', path).at(-1);
	}

	/** Those of files that were still tracked right after this edit. */
	since(editId: number): Departure[] {
		return this.#where('after_id >= ?', editId);
	}

	#where(condition: string, value: string | number): Departure[] {
		const departure = "json_object('path', path, 'afterId', after_id, 'state', state)";
		return this.sql.objects(`SELECT ${departure} FROM departures WHERE ${condition} ORDER BY after_id`, value);
	}
}
