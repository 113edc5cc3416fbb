import {mkdirSync} from 'node:fs';
import {join} from 'node:path';
import type {Recovery} from '../model/actions.js';
import {isSystemError, messageOf, unlessSystemError} from '../system/errors.js';
import {foldersAbove} from '../system/paths.js';
import {beforeRemoval, treeAt} from './store/past.js';
import type {Store} from './store/store.js';
import {restoreAccess} from './undo/safe-writes.js';
import {writeVersions} from './write-versions.js';

/** Writes the files into an empty folder, as they were before the project's own was removed. */
export function recoverInto(store: Store, folder: string): Recovery {
	const editId = beforeRemoval(store);
	const states = treeAt(store, editId);
	const last = store.log.get(editId);
	try {
		mkdirSync(folder, {recursive: true});
		const notStored = writeVersions(folder, states, store.blobs.load);
		// The innermost first, since a mode may close a folder.
		for (const path of [...new Set([...states.keys()].flatMap(each => [...foldersAbove(each)]))].sort().reverse())
			unlessSystemError(() => restoreAccess(join(folder, path), store.folders.accessOf(path)));
		const asOf = last && {id: last.id, changedAt: last.changedAt};
		return {kind: 'written', files: states.size - notStored.length, notStored, asOf};
	} catch (error) {
		if (!isSystemError(error)) throw error;
		const cause = `Cannot write in ${folder}: ${messageOf(error)}`;
		return {kind: 'failed', error: {cause, nextStep: 'Name another folder. The history is as it was.'}};
	}
}
