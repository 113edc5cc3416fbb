/** The agents' latest runs of the tests. */

import type {TestRun} from '../../model/test-runs.js';
import type {Sql} from './sql.js';

const KEPT_RUNS = 100;

const RUN = `json_object('toolUseId', tool_use_id, 'sessionId', session_id, 'agentId', agent_id, 'command', command,
	'folder', folder, 'result', result, 'output', output, 'time', time, 'editId', edit_id)`;

export class TestRunTable {
	constructor(private readonly sql: Sql) {}

	/** Oldest first. */
	all(): TestRun[] {
		return this.sql.objects(`SELECT ${RUN} FROM test_runs ORDER BY time, rowid`);
	}

	/** A hook and a transcript may both tell of a run. The first account stands. */
	add({toolUseId, sessionId, agentId, command, folder, result, output, time, editId}: TestRun): void {
		const values = [toolUseId, sessionId, agentId ?? undefined, command, folder, result, output, time, editId];
		this.sql.run('INSERT OR IGNORE INTO test_runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values);
		const newest = 'SELECT rowid FROM test_runs ORDER BY time DESC LIMIT ?';
		this.sql.run(`DELETE FROM test_runs WHERE rowid NOT IN (${newest})`, KEPT_RUNS);
	}
}
