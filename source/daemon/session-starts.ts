/** Where and when each session began, and its latest turn. Its hooks keep this, since it can work in several projects. */
import {resolve} from 'node:path';
import type {Hook} from '../agents/adapter.js';
import {sessionFile} from '../agents/session-files.js';
import type {AgentId} from '../model/agent-id.js';
import {readJsonFile, writeJsonFile} from '../system/json-file.js';
import {realPath} from '../system/real-path.js';

export type SessionStart = {
	/** Where the person started it, as a real path. */
	folder: string;
	at: number;
	turnStartedAt?: number;
};

const pathOf = ({sessionId}: AgentId): string => sessionFile(sessionId);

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
	const path = pathOf(agent);
	if (JSON.stringify(start) !== JSON.stringify(readJsonFile(path))) writeJsonFile(path, start);
}
