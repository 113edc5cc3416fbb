/**
 * Says which trees have comments for which sessions, in one small file a tree. So a hook knows where to ask, and an
 * idle session can be woken with no instance running. The comments themselves are only in the tree's store.
 */
import {existsSync} from 'node:fs';
import {join} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {namesIn} from '../system/folder-names.js';
import {readJsonFile, removeFile, writeJsonFile} from '../system/json-file.js';
import {fingerprint, stateDir} from '../system/places.js';
import {presentSession} from './successors.js';

/** `sentAt` is 0 for what is not worth waking a session for. */
type Due = {root: string; sessionId: string; sentAt: number};

const dueDir = (): string => join(stateDir(), 'comments');

export function publishDue(root: string, sessions: readonly Omit<Due, 'root'>[]): void {
	const path = join(dueDir(), `${fingerprint(root)}.json`);
	const due = sessions.map(session => ({root, ...session}));
	if (due.length === 0) removeFile(path);
	else if (!isDeepStrictEqual({due}, readJsonFile(path))) writeJsonFile(path, {due});
}

export function dueFor(sessionId: string): Due[] {
	const names = existsSync(dueDir()) ? namesIn(dueDir()).filter(name => name.endsWith('.json')) : [];
	return names
		.flatMap(name => (readJsonFile(join(dueDir(), name))?.due ?? []) as Due[])
		.filter(due => presentSession(due.sessionId) === sessionId && existsSync(due.root));
}
