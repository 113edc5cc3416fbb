/** The comments that are still of interest. An id is never used again. */

import type {CommentRecord} from '../../model/comments.js';
import {asJson, HAS_ID_IN} from './log.js';
import type {Sql} from './sql.js';

// Patching an empty object leaves out the members that are null.
const SELECT = `SELECT json_patch('{}', json_object('id', id, 'sessionId', session_id, 'text', text,
	'anchor', json_object('path', path, 'lines', json(lines), 'editId', edit_id, 'version', version),
	'sentAt', sent_at, 'delivery', json(delivery), 'touchedBy', json(touched_by), 'answerEditId', answer_edit_id,
	'isWithdrawn', json(iif(is_withdrawn, 'true', 'false')))) FROM comments ORDER BY id`;

export class CommentTable {
	constructor(private readonly sql: Sql) {}

	/** Oldest first. */
	all(): CommentRecord[] {
		return this.sql.objects(SELECT);
	}

	/** As a draft. */
	add({sessionId, text, anchor}: Pick<CommentRecord, 'sessionId' | 'text' | 'anchor'>): CommentRecord {
		const id = this.sql.run(
			'INSERT INTO comments (session_id, text, path, lines, edit_id, version) VALUES (?, ?, ?, ?, ?, ?)',
			...[sessionId, text, anchor.path, asJson(anchor.lines), anchor.editId, anchor.version],
		);
		return {id, sessionId, text, anchor, touchedBy: [], isWithdrawn: false};
	}

	/** One that has been erased stays so. */
	update(record: CommentRecord): void {
		const {id, sessionId, text, anchor, sentAt, delivery, touchedBy, answerEditId, isWithdrawn} = record;
		this.sql.run(
			`UPDATE comments SET session_id = ?, text = ?, path = ?, lines = ?, edit_id = ?, version = ?, sent_at = ?,
			delivery = ?, touched_by = ?, answer_edit_id = ?, is_withdrawn = ? WHERE id = ?`,
			...[sessionId, text, anchor.path, asJson(anchor.lines), anchor.editId, anchor.version, sentAt],
			...[asJson(delivery), asJson(touchedBy), answerEditId, Number(isWithdrawn), id],
		);
	}

	remove(ids: readonly number[]): void {
		this.sql.run(`DELETE FROM comments WHERE ${HAS_ID_IN}`, JSON.stringify(ids));
	}
}
