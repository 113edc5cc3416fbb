/** The hunks that `diff` printed last for each selection, so that a hunk's number goes on meaning what it did there. */
import type {Sql} from './sql.js';

const KEPT_FILES = 10_000;

export class ShownHunks {
	constructor(private readonly sql: Sql) {}

	/** Their keys, in order. Undefined if the file has not been shown. */
	of(selection: string, path: string): string[] | undefined {
		const query = 'SELECT keys FROM shown_hunks WHERE selection = ? AND path = ?';
		const keys = this.sql.value<string>(query, selection, path);
		return keys === undefined ? undefined : JSON.parse(keys);
	}

	set(selection: string, keysByPath: ReadonlyMap<string, string[]>): void {
		const {sql} = this;
		for (const [path, keys] of keysByPath)
			sql.run('INSERT OR REPLACE INTO shown_hunks VALUES (?, ?, ?)', selection, path, JSON.stringify(keys));
		sql.run('DELETE FROM shown_hunks WHERE rowid <= (SELECT max(rowid) FROM shown_hunks) - ?', KEPT_FILES);
	}
}
