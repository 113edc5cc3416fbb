/** Files that a program changes all the time, such as logs and databases. Their history gives way to any other. */
import type {Sql} from './sql.js';

const MINUTE = 60_000;
/** How many changes in how long make a file busy. The last is more than a person keeps up, even with autosave. */
const AS_NAMED = {changes: 4, withinMs: 10 * MINUTE};
const AS_BINARY = {changes: 10, withinMs: 10 * MINUTE};
const AS_ANY = {changes: 60, withinMs: 2 * MINUTE};

export const FEWEST_BUSY_CHANGES = AS_NAMED.changes;

export const isNamedLikeData = (path: string): boolean =>
	/\.(log(\.\d+)?|(db|sqlite3?|duckdb)(-wal|-shm|-journal|\.wal)?|rdb|aof|pid)$|(^|\/)nohup\.out$/i.test(path);

/** The same for a database and the files beside it, which are sound only together. */
export const databaseOf = (path: string): string => path.replace(/(-wal|-shm|-journal|\.wal)$/, '');

/** What an agent's own Edit or Write did, and what git did, is work and not noise. */
const LATEST_CHANGES = `SELECT time, added IS NULL, author ->> 'certainty' IS 'exact' FROM edits
	WHERE path = ? AND kind NOT IN ('undo', 'redo') AND from_checkout IS NULL ORDER BY id DESC LIMIT ?`;

type LatestChange = [time: number, isBinary: number, isExact: number];

export class BusyFiles {
	constructor(private readonly sql: Sql) {}

	has(path: string): boolean {
		return this.sql.row('SELECT 1 FROM busy_files WHERE path = ?', path) !== undefined;
	}

	all(): string[] {
		return this.sql.column('SELECT path FROM busy_files ORDER BY path');
	}

	add(path: string): void {
		this.sql.run('INSERT OR IGNORE INTO busy_files (path) VALUES (?)', path);
	}

	changesAllTheTime(path: string): boolean {
		const latest = this.sql.rows<LatestChange>(LATEST_CHANGES, path, AS_ANY.changes);
		if (latest.some(([, , isExact]) => isExact)) return false;
		const isBinary = latest.every(([, binary]) => binary);
		const {changes, withinMs} = isNamedLikeData(path) ? AS_NAMED : isBinary ? AS_BINARY : AS_ANY;
		return (latest[changes - 1]?.[0] ?? 0) > Date.now() - withinMs;
	}
}
