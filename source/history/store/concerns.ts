/** The concerns, with those that have closed, since a redo can bring one back. */
import type {ConcernRecord} from '../../model/concerns.js';
import type {Sql} from './sql.js';

const RECORD = `json_object('id', id, 'path', path, 'line', line, 'editId', edit_id, 'author', json(author),
	'changedAt', changed_at, 'agentStartedAt', agent_started_at, 'cause', json(cause), 'places', json(places), 'state', state,
	'asOfEdit', as_of_edit, 'stands', stands, 'isKept', is_kept)`;

export class ConcernTable {
	constructor(private readonly sql: Sql) {}

	/** In the order of their edits. */
	all(): ConcernRecord[] {
		return this.sql.objects<ConcernRecord>(`SELECT ${RECORD} FROM concerns ORDER BY edit_id, id`).map(row => ({
			...row,
			agentStartedAt: row.agentStartedAt ?? undefined,
			stands: !!row.stands,
			isKept: !!row.isKept,
		}));
	}

	save(record: ConcernRecord): void {
		const {id, path, line, editId, author, changedAt, agentStartedAt, cause, places, state, asOfEdit} = record;
		this.sql.run(
			'INSERT OR REPLACE INTO concerns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
			...[id, path, line ?? undefined, editId, JSON.stringify(author), changedAt, agentStartedAt],
			...[
				JSON.stringify(cause),
				JSON.stringify(places),
				state,
				asOfEdit,
				Number(record.stands),
				Number(record.isKept),
			],
		);
	}

	remove(ids: readonly string[]): void {
		this.sql.run('DELETE FROM concerns WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
	}
}
