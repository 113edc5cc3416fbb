import type {Author} from '../../history/types.js';

/** A session's main agent, or one of its subagents. */
export interface AgentId {
	sessionId: string;
	agentId: string | null;
}

export const isSameAgent = (a: AgentId, b: AgentId): boolean =>
	a.sessionId === b.sessionId && a.agentId === b.agentId;

export const isBy = (author: Author | undefined, agent: AgentId): boolean =>
	author?.kind === 'agent' && isSameAgent(author, agent);

const LONGEST_NAME = 40;

export function agentLabel({sessionId, agentId}: AgentId, name?: string): string {
	const kind = agentId === null ? 'session' : 'subagent';
	if (!name) return `${kind} ${(agentId ?? sessionId).slice(0, 8)}`;
	return `"${name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name}" (${kind})`;
}
