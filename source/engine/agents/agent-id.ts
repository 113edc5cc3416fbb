import type {Author} from '../../history/types.js';

/** A session's main agent, or one of its subagents. */
export interface AgentId {
	sessionId: string;
	agentId: string | null;
	agentType?: string;
}

export const isSameAgent = (a: AgentId, b: AgentId): boolean =>
	a.sessionId === b.sessionId && a.agentId === b.agentId;

export const isBy = (author: Author | undefined, agent: AgentId): boolean =>
	author?.kind === 'agent' && isSameAgent(author, agent);

export const agentLabel = ({sessionId, agentId, agentType}: AgentId): string =>
	agentId === null
		? `session ${sessionId.slice(0, 8)}`
		: `${agentType ? `${agentType} ` : ''}subagent ${agentId.slice(0, 8)}`;
