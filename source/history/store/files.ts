/** What each tracked file held when it was last recorded, and which folders were there in their own right. */
import {ABSENT, type State} from '../state.js';
import type {Sql} from './sql.js';

export interface RecordedFile {
	state: State;
	/** The watcher's stamp, by which it knows a file that needs no reading. It begins with the inode and a colon. */
	stamp: string;
}

export class Files {
	constructor(private readonly sql: Sql) {}

	get isEmpty(): boolean {
		return this.sql.row('SELECT 1 FROM files LIMIT 1') === undefined;
	}

	get(path: string): RecordedFile | undefined {
		const row = this.sql.row<[State, string]>('SELECT state, stamp FROM files WHERE path = ?', path);
		return row && {state: row[0], stamp: row[1]};
	}

	all(): [path: string, state: State, stamp: string][] {
		return this.sql.rows('SELECT path, state, stamp FROM files');
	}

	paths(): string[] {
		return this.sql.json('SELECT json_group_array(path) FROM files');
	}

	set(path: string, {state, stamp}: RecordedFile): void {
		if (state === ABSENT) this.remove(path);
		else this.sql.run('INSERT OR REPLACE INTO files (path, state, stamp) VALUES (?, ?, ?)', path, state, stamp);
	}

	remove(path: string): void {
		this.sql.run('DELETE FROM files WHERE path = ?', path);
	}

	/** An undo that empties a folder removes it, unless it is standing: it did not come with its files. */
	standingFolders(): Set<string> {
		return new Set(this.sql.column<string>('SELECT path FROM standing_folders'));
	}

	setStanding(folder: string, standing: boolean): void {
		if (standing) this.sql.run('INSERT OR IGNORE INTO standing_folders (path) VALUES (?)', folder);
		else this.sql.run('DELETE FROM standing_folders WHERE path = ?', folder);
	}
}
