/** The comments that wait for their sessions. */

import type {ReviewComment} from '../../model/comments.js';
import type {Sql} from './sql.js';

export class CommentTable {
	constructor(private readonly sql: Sql) {}

	/** Oldest first. */
	all(): ReviewComment[] {
		type Row = [sessionId: string, path: string, first: number | null, last: number, text: string];
		return this.sql
			.rows<Row>('SELECT * FROM comments ORDER BY rowid')
			.map(([sessionId, path, first, last, text]) => {
				return first === null ? {sessionId, path, text} : {sessionId, path, lines: [first, last], text};
			});
	}

	replace(comments: readonly ReviewComment[]): void {
		this.sql.exec('DELETE FROM comments');
		for (const {sessionId, path, lines, text} of comments)
			this.sql.run('INSERT INTO comments VALUES (?, ?, ?, ?, ?)', sessionId, path, lines?.[0], lines?.[1], text);
	}
}
