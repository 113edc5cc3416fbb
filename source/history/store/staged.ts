/** What git's index has been seen to hold as agents' calls began and ended. That tells who staged it, and when. */
import type {Sql} from './sql.js';

export interface Sighting {
	blob: string;
	/** The latest edit when that blob was first seen. */
	editId: number;
	/** The same for the last blob that an agent staged. */
	agentEditId: number | null;
}

export class StagedTable {
	constructor(private readonly sql: Sql) {}

	of(path: string): Sighting | undefined {
		const sighting = "json_object('blob', blob, 'editId', edit_id, 'agentEditId', agent_edit_id)";
		return this.sql.objects<Sighting>(`SELECT ${sighting} FROM staged WHERE path = ?`, path)[0];
	}

	note(blobs: ReadonlyMap<string, string>, editId: number, isAgents: boolean): void {
		for (const [path, blob] of blobs) {
			this.sql.run(
				`INSERT INTO staged VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE
				SET blob = ?2, edit_id = ?3, agent_edit_id = coalesce(?4, agent_edit_id) WHERE blob != ?2`,
				...[path, blob, editId, isAgents ? editId : undefined],
			);
		}
	}
}
