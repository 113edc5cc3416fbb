/** Where and when each session began, and its latest turn. Its hooks keep this, since it can work in several projects. */
import {join, resolve} from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import type {Hook} from '../agents/adapter.js';
import type {AgentId} from '../model/agent-id.js';
import {namesIn} from '../system/folder-names.js';
import {readJsonFile, removeFile, writeJsonFile} from '../system/json-file.js';
import {fingerprint, stateDir} from '../system/places.js';
import {realPath} from '../system/real-path.js';
import {statOf} from '../system/stats.js';

const KEPT_MS = 30 * 24 * 3_600_000;

export type SessionStart = {
	/** Where the person started it, as a real path. */
	folder: string;
	at: number;
	turnStartedAt?: number;
};

const sessionsDir = (): string => join(stateDir(), 'sessions');
const pathOf = ({sessionId}: AgentId): string => join(sessionsDir(), `${fingerprint(sessionId)}.json`);

/** As it stands after this hook. Where the client does not say, the session began in the folder of its first hook. */
export function sessionStartAfter({agent, cwd = '.', startFolder, event}: Hook, at: number): SessionStart {
	const known = readJsonFile(pathOf(agent)) as SessionStart | undefined;
	const isStartedNow = event?.kind === 'session-start' && event.how !== 'compacted';
	const start = known && !isStartedNow ? known : {...known, folder: realPath(resolve(cwd)), at};
	const folder = startFolder === undefined ? start.folder : realPath(resolve(startFolder));
	const beginsTurn = event?.kind === 'prompt' && event.beginsTurn;
	return {...start, folder, ...(beginsTurn && {turnStartedAt: at})};
}

export function saveSessionStart(agent: AgentId, start: SessionStart): void {
	if (!isDeepStrictEqual(start, readJsonFile(pathOf(agent)))) writeJsonFile(pathOf(agent), start);
}

export function removeOldSessionStarts(): void {
	for (const path of namesIn(sessionsDir()).map(name => join(sessionsDir(), name)))
		if ((statOf(path)?.mtimeMs ?? 0) < Date.now() - KEPT_MS) removeFile(path);
}
