/**
 * What each agent was last doing, as small files that its hooks write. They are outside any instance, because a session
 * outlives those and can work in several trees.
 */
import {join} from 'node:path';
import {type AgentId, agentKey} from '../model/agent-id.js';
import type {SessionState, SessionStatus} from '../model/repository.js';
import {groupBy} from '../system/collections.js';
import {namesIn} from '../system/folder-names.js';
import {readJsonFile, removeFile, writeJsonFile} from '../system/json-file.js';
import {fingerprint, stateDir} from '../system/places.js';
import {isRunning} from '../system/processes.js';

const ENDED_LISTED_MS = 3_600_000;
/** Not every client says which process it is, and one that is killed sends no hook. */
const LONGEST_SILENCE_MS = 24 * 3_600_000;

/** In place of a subagent's id, for a wait of which the client does not say whose it is. */
export const ANY_AGENT = '*';

export interface AgentRecord extends AgentId {
	client: string;
	state: SessionState;
	at: number;
	root: string;
	/** Whether its hooks start instances, and so keep them running. */
	starts: boolean;
	/** For a main agent whose turn is over. While it is `stopping`, its hook may still send it back to work. */
	rest?: 'stopping' | 'idle';
	/** It ended because the person cleared its conversation. */
	isCleared?: boolean;
	clientPid?: number;
	transcriptPath?: string;
}

export const recordsDir = (): string => join(stateDir(), 'agents');

const pathOf = (agent: AgentId): string =>
	join(recordsDir(), `${fingerprint(agent.sessionId)}-${fingerprint(agentKey(agent))}.json`);

export const writeAgentRecord = (record: AgentRecord): void => void writeJsonFile(pathOf(record), record);
export const readAgentRecord = (agent: AgentId) => readJsonFile(pathOf(agent)) as AgentRecord | undefined;
export const removeAgentRecord = (agent: AgentId): void => removeFile(pathOf(agent));

/** Of one session, or of all. Oldest first. */
export function readAgentRecords(sessionId?: string): AgentRecord[] {
	const prefix = sessionId === undefined ? '' : fingerprint(sessionId);
	const names = namesIn(recordsDir()).filter(name => name.startsWith(prefix) && name.endsWith('.json'));
	const found = names.map(name => readJsonFile(join(recordsDir(), name)) as AgentRecord | undefined);
	return found
		.filter((record): record is AgentRecord => typeof record?.sessionId === 'string')
		.sort((a, b) => a.at - b.at);
}

/** From one session's records, of which there is at least one. */
function stateOf(records: readonly AgentRecord[]): SessionState {
	const latest = records.at(-1) as AgentRecord;
	const main = records.find(record => record.agentId === null);
	const {clientPid, at} = latest;
	const isGone = clientPid ? !isRunning(clientPid) : at < Date.now() - LONGEST_SILENCE_MS;
	if (isGone || main?.state === 'ended') return 'ended';
	// A subagent that is cut off sends no hook, but the main agent says when nothing is left running.
	const since = main?.state === 'done' ? main.at : 0;
	const current = records.filter(each => each.at >= since && (each.agentId !== ANY_AGENT || each === latest));
	return (['waiting', 'working'] as const).find(state => current.some(each => each.state === state)) ?? 'done';
}

const bySession = (records: readonly AgentRecord[]) => [...groupBy(records, ({sessionId}) => sessionId).values()];

const isOutdated = (records: readonly AgentRecord[]): boolean =>
	records.every(({at}) => at < Date.now() - ENDED_LISTED_MS) && stateOf(records) === 'ended';

/** The sessions that have an agent in one of these projects. */
export function sessionsIn(roots: readonly string[], records = readAgentRecords()): SessionStatus[] {
	const own = bySession(records).filter(some => some.some(({root}) => roots.includes(root)) && !isOutdated(some));
	return own.map(some => {
		const here = some.filter(({root}) => roots.includes(root));
		const main = here.find(record => record.agentId === null) ?? (here[0] as AgentRecord);
		const {sessionId: id, client, root, transcriptPath} = main;
		return {id, client, root, state: stateOf(some), transcriptPath};
	});
}

/** Undefined for one that has sent no hook. */
export function sessionState(sessionId: string): SessionState | undefined {
	const records = readAgentRecords(sessionId);
	return records.length > 0 ? stateOf(records) : undefined;
}

export function isSessionAlive(sessionId: string): boolean | undefined {
	const state = sessionState(sessionId);
	return state && state !== 'ended';
}

/** The main agents of live sessions, and their subagents that are still at work. */
export const liveAgents = (): AgentRecord[] =>
	bySession(readAgentRecords())
		.filter(records => stateOf(records) !== 'ended')
		.flat()
		.filter(({agentId, state}) => agentId === null || (agentId !== ANY_AGENT && state !== 'done'));

export function latestLiveSession(root: string): string | undefined {
	const here = liveAgents().filter(agent => agent.root === root);
	return here.sort((a, b) => a.at - b.at).at(-1)?.sessionId;
}

export function removeOutdatedRecords(): void {
	for (const record of bySession(readAgentRecords()).filter(isOutdated).flat()) removeAgentRecord(record);
}
