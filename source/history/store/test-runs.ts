/** The agents' latest runs of the tests. Invariant: a run with a failure that stands is never dropped. */

import {standingFailures} from '../../model/test-failures.js';
import type {TestReach, TestRun} from '../../model/test-runs.js';
import type {Sql} from './sql.js';

const KEPT_RUNS = 1000;
const KEPT_OUTPUTS = 100;
const SETTLED: TestReach = {runners: [], selections: [], seen: 'part', passes: [], isSettled: true};

const RUN = `json_object('toolUseId', tool_use_id, 'sessionId', session_id, 'agentId', agent_id, 'command', command,
	'folder', folder, 'result', result, 'output', output, 'time', time, 'editId', edit_id,
	'passed', passed, 'failed', failed, 'skipped', skipped, 'failures', json(failures), 'reach', json(reach))`;
const OLDER = 'SELECT rowid FROM test_runs ORDER BY time DESC, rowid DESC LIMIT -1 OFFSET ?';

export class TestRunTable {
	constructor(private readonly sql: Sql) {}

	/** Oldest first. */
	all(): TestRun[] {
		return this.sql.objects(`SELECT ${RUN} FROM test_runs ORDER BY time, rowid`);
	}

	/** A hook and a transcript may both tell of a run. The first account stands. */
	add(run: TestRun): void {
		this.#insert(run);
		this.sql.run(`UPDATE test_runs SET output = '' WHERE output != '' AND rowid IN (${OLDER})`, KEPT_OUTPUTS);
		if (this.sql.value(OLDER, KEPT_RUNS) === undefined) return;
		const runs = this.all();
		const standing = new Map(standingFailures(runs).map(({run, failures}) => [run, failures]));
		for (const old of runs.slice(0, -KEPT_RUNS)) {
			const failures = standing.get(old);
			if (failures?.length === old.failures.length) continue;
			this.sql.run('DELETE FROM test_runs WHERE tool_use_id = ?', old.toolUseId);
			if (!failures) continue;
			// The runs that mended its other failures will go too, and those must not come back.
			const failed = old.failed && old.failed - (old.failures.length - failures.length);
			this.#insert({...old, failed, failures});
		}
	}

	/** Keeps only these, without their outputs and the names of their tests. */
	keepWithoutTexts(kept: readonly TestRun[]): void {
		const standing = new Set(standingFailures(this.all()).map(({run}) => run.toolUseId));
		this.sql.exec('DELETE FROM test_runs');
		for (const run of kept)
			this.#insert({...run, output: '', failures: [], reach: standing.has(run.toolUseId) ? null : SETTLED});
	}

	#insert(run: TestRun): void {
		const {toolUseId, sessionId, agentId, command, folder, result, output, time, editId, reach} = run;
		const values = [
			...[toolUseId, sessionId, agentId, command, folder, result, output, time, editId],
			...[run.passed, run.failed, run.skipped, JSON.stringify(run.failures), reach && JSON.stringify(reach)],
		].map(value => value ?? undefined);
		this.sql.run(`INSERT OR IGNORE INTO test_runs VALUES (${values.map(() => '?').join()})`, ...values);
	}
}
