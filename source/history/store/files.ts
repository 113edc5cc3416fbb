/** What each tracked file held when it was last recorded. */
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

	/** The ignored files that are tracked because a call has named them, oldest first. */
	named(): string[] {
		return this.sql.column('SELECT path FROM named_files ORDER BY rowid');
	}

	setNamed(path: string, isNamed: boolean): void {
		if (isNamed) this.sql.run('INSERT OR REPLACE INTO named_files (path) VALUES (?)', path);
		else this.sql.run('DELETE FROM named_files WHERE path = ?', path);
	}
}
