/** What an undo needs to know of folders: which were there in their own right, and how to make one again. */

import type {Stats} from 'node:fs';
import type {Sql} from './sql.js';

export type FolderAccess = Pick<Stats, 'mode' | 'uid' | 'gid'>;

export class FolderTable {
	constructor(private readonly sql: Sql) {}

	/** An undo that empties a folder removes it, unless it is standing: it did not come with its files. */
	standing(): Set<string> {
		return new Set(this.sql.column<string>('SELECT path FROM standing_folders'));
	}

	setStanding(folder: string, isStanding: boolean): void {
		if (isStanding) this.sql.run('INSERT OR IGNORE INTO standing_folders (path) VALUES (?)', folder);
		else this.sql.run('DELETE FROM standing_folders WHERE path = ?', folder);
	}

	/** As last seen, also for a folder that has gone. */
	accessOf(folder: string): FolderAccess | undefined {
		const access = "json_object('mode', mode, 'uid', uid, 'gid', gid)";
		return this.sql.objects<FolderAccess>(`SELECT ${access} FROM folders WHERE path = ?`, folder)[0];
	}

	setAccess(folder: string, {mode, uid, gid}: FolderAccess): void {
		const query = `INSERT INTO folders VALUES (?1, ?2, ?3, ?4)
			ON CONFLICT DO UPDATE SET mode = ?2, uid = ?3, gid = ?4 WHERE (mode, uid, gid) != (?2, ?3, ?4)`;
		this.sql.run(query, folder, mode, uid, gid);
	}

	/** Drops those that are not among `present` and into which no kept edit leads. */
	removeUnused(present: readonly string[]): void {
		const holds = (table: string, column: string) =>
			`EXISTS (SELECT 1 FROM ${table} WHERE ${table}.${column} > folders.path || '/' AND ${table}.${column} < folders.path || '0')`;
		const uses = [
			holds('edits', 'path'),
			holds('edits', 'from_path'),
			holds('spans', 'path'),
			holds('departures', 'path'),
		];
		const isUsed = ['path IN (SELECT value FROM json_each(?))', holds('files', 'path'), ...uses].join(' OR ');
		this.sql.run(`DELETE FROM folders WHERE NOT (${isUsed})`, JSON.stringify(present));
	}
}
