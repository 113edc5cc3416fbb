import {mkdirSync} from 'node:fs';
import type {Recovery} from '../model/actions.js';
import {isSystemError, messageOf} from '../system/errors.js';
import {beforeLastDeletions, treeAt} from './store/past.js';
import type {Store} from './store/store.js';
import {writeVersions} from './write-versions.js';

/** Writes the files into an empty folder, as they were before the project's own was removed. */
export function recoverInto(store: Store, folder: string): Recovery {
	const states = treeAt(store, beforeLastDeletions(store));
	try {
		mkdirSync(folder, {recursive: true});
		const notStored = writeVersions(folder, states, store.blobs.load);
		return {kind: 'written', files: states.size - notStored.length, notStored};
	} catch (error) {
		if (!isSystemError(error)) throw error;
		const cause = `Cannot write in ${folder}: ${messageOf(error)}`;
		return {kind: 'failed', error: {cause, nextStep: 'Name another folder. The history is as it was.'}};
	}
}
