/** What is known of each agent beside its edits. */
import type {AgentId, AgentMemory} from '../../model/agent-id.js';
import {agentKey} from '../../model/agent-id.js';
import type {OutsideWrite} from '../../model/outside-writes.js';
import type {Sql} from './sql.js';

const KEPT_OUTSIDE_WRITES = 5000;

export class AgentTable {
	constructor(private readonly sql: Sql) {}

	/** When a hook last saw a subagent be set to work. */
	startOf(agent: AgentId): number | undefined {
		return this.sql.value('SELECT started_at FROM agents WHERE key = ?', agentKey(agent));
	}

	setStart(agent: AgentId, time: number): void {
		const query = 'INSERT INTO agents (key, started_at) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET started_at = ?2';
		this.sql.run(query, agentKey(agent), time);
	}

	memoryOf(agent: AgentId): AgentMemory | undefined {
		const query = 'SELECT memory FROM agents WHERE key = ? AND memory IS NOT NULL';
		return this.sql.objects<AgentMemory>(query, agentKey(agent))[0];
	}

	setMemory(agent: AgentId, memory: AgentMemory): void {
		const query = 'INSERT INTO agents (key, memory) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET memory = ?2';
		this.sql.run(query, agentKey(agent), JSON.stringify(memory));
	}

	/** Oldest first. */
	outsideWrites(): OutsideWrite[] {
		const write = `json_object('author', json(author), 'path', path, 'reason', reason, 'changedAt', changed_at,
			'agentStartedAt', coalesce(agent_started_at, changed_at))`;
		return this.sql.objects(`SELECT ${write} FROM outside_writes ORDER BY rowid`);
	}

	addOutsideWrite({author, path, reason, changedAt, agentStartedAt}: OutsideWrite): void {
		const values = [JSON.stringify(author), path, reason, changedAt, agentStartedAt];
		const id = this.sql.run('INSERT INTO outside_writes VALUES (?, ?, ?, ?, ?)', ...values);
		this.sql.run('DELETE FROM outside_writes WHERE rowid <= ?', id - KEPT_OUTSIDE_WRITES);
	}
}
