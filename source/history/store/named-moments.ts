/** The moments that the person has given a name. */
import type {NamedMoment} from '../../model/review.js';
import type {Sql} from './sql.js';

export class NamedMoments {
	constructor(private readonly sql: Sql) {}

	/** Oldest first. */
	all(): NamedMoment[] {
		const moment = "json_object('name', name, 'editId', edit_id, 'time', time)";
		return this.sql.objects(`SELECT ${moment} FROM named_moments ORDER BY time`);
	}

	/** A name that is in use moves here. */
	set({name, editId, time}: NamedMoment): void {
		this.sql.run('INSERT OR REPLACE INTO named_moments (name, edit_id, time) VALUES (?, ?, ?)', name, editId, time);
	}
}
