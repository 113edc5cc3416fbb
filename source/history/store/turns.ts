/** What hooks have said of the agents' turns, and the commits that were made in them. */
import type {AgentCommit, TurnRecord} from '../../model/turns.js';
import type {Sql} from './sql.js';

const KEPT_TURNS = 2000;
const KEPT_COMMITS = 10_000;

export class TurnTable {
	constructor(private readonly sql: Sql) {}

	/** Oldest first. */
	all(): TurnRecord[] {
		const turn = `json_object('sessionId', session_id, 'startedAt', started_at, 'client', client, 'prompt', prompt,
			'reply', reply)`;
		// A patch leaves out the fields that are null.
		return this.sql.objects(`SELECT json_patch('{}', ${turn}) FROM turns ORDER BY started_at`);
	}

	startsOf(sessionId: string): number[] {
		return this.sql.column('SELECT started_at FROM turns WHERE session_id = ?', sessionId);
	}

	/** A field that is left out stays as it is. */
	save({sessionId, startedAt, client, prompt, reply}: TurnRecord): void {
		this.sql.run(
			`INSERT INTO turns VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE
			SET client = coalesce(?3, client), prompt = coalesce(?4, prompt), reply = coalesce(?5, reply)`,
			...[sessionId, startedAt, client, prompt, reply],
		);
		this.sql.run('DELETE FROM turns WHERE rowid <= (SELECT max(rowid) FROM turns) - ?', KEPT_TURNS);
	}

	/** Oldest first. */
	commits(): AgentCommit[] {
		const commit = `json_object('hash', hash, 'folder', folder, 'sessionId', session_id, 'time', time, 'editId', edit_id)`;
		return this.sql.objects(`SELECT ${commit} FROM agent_commits ORDER BY rowid`);
	}

	addCommit({hash, folder, sessionId, time, editId}: AgentCommit): void {
		this.sql.run(
			'INSERT OR IGNORE INTO agent_commits VALUES (?, ?, ?, ?, ?)',
			hash,
			folder,
			sessionId,
			time,
			editId,
		);
		this.sql.run(
			'DELETE FROM agent_commits WHERE rowid <= (SELECT max(rowid) FROM agent_commits) - ?',
			KEPT_COMMITS,
		);
	}
}
