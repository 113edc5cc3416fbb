/** Small files about one session each. They are outside any instance, since a session can work in several trees. */
import {join} from 'node:path';
import {namesIn} from '../system/folder-names.js';
import {removeFile} from '../system/json-file.js';
import {fingerprint, stateDir} from '../system/places.js';
import {statOf} from '../system/stats.js';

const KEPT_MS = 30 * 24 * 3_600_000;

const sessionsDir = (): string => join(stateDir(), 'sessions');

/** With no `topic`, the one that says how the session began. */
export const sessionFile = (sessionId: string, topic?: 'successor' | 'waiter' | 'call'): string =>
	join(sessionsDir(), [fingerprint(sessionId), topic, 'json'].filter(Boolean).join('.'));

export function removeOldSessionFiles(): void {
	for (const path of namesIn(sessionsDir()).map(name => join(sessionsDir(), name)))
		if ((statOf(path)?.mtimeMs ?? 0) < Date.now() - KEPT_MS) removeFile(path);
}
