import {mkdirSync} from 'node:fs';
import {join} from 'node:path';
import type {Recovery} from '../model/actions.js';
import {groupBy} from '../system/collections.js';
import {isSystemError, messageOf, unlessSystemError} from '../system/errors.js';
import {foldersAbove} from '../system/paths.js';
import {lackedByGit} from './removed-trees/take-back.js';
import {hashOf, type State} from './state.js';
import {beforeRemoval, treeAt} from './store/past.js';
import type {Store} from './store/store.js';
import {restoreAccess} from './undo/safe-writes.js';
import {writeVersions} from './write-versions.js';

/** What was left to git is fetched many files at a time. */
function writeTree({blobs, leftToGit}: Store, folder: string, states: ReadonlyMap<string, State>) {
	const byHash = groupBy(states, ([, state]) => hashOf(state));
	const filesWith = (hashes: Iterable<string>) => new Map([...hashes].flatMap(hash => byHash.get(hash) ?? []));
	const contents = leftToGit.all().filter(({hash}) => byHash.has(hash));
	const waiting = new Map(contents.map(({hash, object}) => [hash, object]));
	const own = new Map([...states].filter(([, state]) => !waiting.has(hashOf(state))));
	const notStored = writeVersions(folder, own, blobs.load);
	for (const found of leftToGit.read(contents)) {
		writeVersions(folder, filesWith(found.keys()), state => found.get(hashOf(state)));
		for (const hash of found.keys()) waiting.delete(hash);
	}
	if (waiting.size === 0) return {notStored};
	const error = lackedByGit(leftToGit.repository(), [...waiting.values()]);
	return {notStored, notInGit: {paths: [...filesWith(waiting.keys()).keys()].sort(), error}};
}

/** Writes the files into an empty folder, as they were before the project's own was removed. */
export function recoverInto(store: Store, folder: string): Recovery {
	const editId = beforeRemoval(store);
	const states = treeAt(store, editId);
	const last = store.log.get(editId);
	try {
		mkdirSync(folder, {recursive: true});
		const {notStored, notInGit} = writeTree(store, folder, states);
		// The innermost first, since a mode may close a folder.
		for (const path of [...new Set([...states.keys()].flatMap(each => [...foldersAbove(each)]))].sort().reverse())
			unlessSystemError(() => restoreAccess(join(folder, path), store.folders.accessOf(path)));
		const asOf = last && {id: last.id, changedAt: last.changedAt};
		return {
			kind: 'written',
			files: states.size - notStored.length - (notInGit?.paths.length ?? 0),
			notStored,
			notInGit,
			asOf,
		};
	} catch (error) {
		if (!isSystemError(error)) throw error;
		const cause = `Cannot write in ${folder}: ${messageOf(error)}`;
		return {kind: 'failed', error: {cause, nextStep: 'Name another folder. The history is as it was.'}};
	}
}
