/** The state of the store, for `doctor`. It reads every stored version, so it is slow on a large one. */

import type {StoreReport} from '../../model/actions.js';
import {statOf} from '../../system/stats.js';
import {count} from '../../system/words.js';
import {FORMAT_VERSION} from '../store/schema.js';
import type {GuardedStore} from './guarded-store.js';

export function storeReport(guarded: GuardedStore): StoreReport {
	const path = guarded.folder.databasePath;
	const contents = guarded.read(({sql, blobs}) => {
		const damage = sql.column<string>('PRAGMA integrity_check(10)').filter(verdict => verdict !== 'ok');
		const unreadable = blobs.damaged().length;
		if (unreadable > 0) damage.push(`${count(unreadable, 'stored version')} cannot be read back.`);
		const rowsIn = (table: string) => sql.value<number>(`SELECT count(*) FROM ${table}`) ?? 0;
		return {files: rowsIn('files'), edits: rowsIn('edits'), damage};
	});
	const lastLoss = guarded.read(store => store.fact('last-loss'));
	const errors = new Set([guarded.folder.damage, contents ? undefined : guarded.failure]);
	return {
		path,
		formatVersion: FORMAT_VERSION,
		bytes: [path, `${path}-wal`].reduce((sum, file) => sum + (statOf(file)?.size ?? 0), 0),
		files: contents?.files ?? 0,
		edits: contents?.edits ?? 0,
		lastLoss: lastLoss && JSON.parse(lastLoss),
		damage: [...errors]
			.filter(error => error !== undefined)
			.map(({cause}) => cause)
			.concat(contents?.damage ?? []),
	};
}
