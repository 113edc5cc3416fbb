/** The stretches of moments at which the project did not compile. */

import type {Stretch} from '../../model/bisect.js';
import type {Sql} from './sql.js';

const KEPT_STRETCHES = 1000;

export class BrokenMomentTable {
	constructor(private readonly sql: Sql) {}

	all(): Stretch[] {
		return this.sql.rows('SELECT first_id, last_id FROM broken_moments ORDER BY first_id');
	}

	/** One that touches the latest stretch extends it. */
	add([first, last]: Stretch): void {
		const touched = this.sql.value<number>(
			'SELECT max(first_id) FROM broken_moments WHERE last_id >= ?',
			first - 1,
		);
		this.sql.run('INSERT OR REPLACE INTO broken_moments VALUES (?, ?)', touched ?? first, last);
		const newest = 'SELECT first_id FROM broken_moments ORDER BY first_id DESC LIMIT ?';
		this.sql.run(`DELETE FROM broken_moments WHERE first_id NOT IN (${newest})`, KEPT_STRETCHES);
	}
}
