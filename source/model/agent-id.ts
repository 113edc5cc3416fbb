import type {Author, Edit} from './edits.js';

/** A session's main agent, or one of its subagents. */
export interface AgentId {
	sessionId: string;
	agentId: string | null;
}

/** By `agentKey`. */
export type AgentNames = Readonly<Record<string, string>>;

export const agentKey = ({sessionId, agentId}: AgentId): string => `${sessionId}/${agentId ?? ''}`;

export const agentName = (names: AgentNames, agent: AgentId): string | undefined => names[agentKey(agent)];

export const isSameAgent = (a: AgentId, b: AgentId): boolean =>
	a.sessionId === b.sessionId && a.agentId === b.agentId;

export const isBy = (author: Author | undefined, agent: AgentId): boolean =>
	author?.kind === 'agent' && isSameAgent(author, agent);

export const sessionIdsOf = (edits: readonly Edit[]): string[] => [
	...new Set(edits.flatMap(({author}) => (author.kind === 'agent' ? author.sessionId : []))),
];

const LONGEST_NAME = 40;

export function agentLabel({sessionId, agentId}: AgentId, name?: string): string {
	const kind = agentId === null ? 'session' : 'subagent';
	if (!name) return `${kind} ${(agentId ?? sessionId).slice(0, 8)}`;
	return `"${name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name}" (${kind})`;
}

/** What an agent has been told, which outlasts a restart. */
export interface AgentMemory {
	/** The latest edit and problem when its session began. It is told only of later ones, and of its own. */
	atSessionStart: {editId: number; problemId: number};
	undosToldThrough: number;
	/** By id, the problems that it has been told of, and those for which it has been sent back at a stop. */
	told: number[];
	sentBackFor: number[];
	/** Names the concerns and the like that it has been told of. */
	heard?: string[];
	/** Whether sidelight has sent it back since it last stopped of its own accord. */
	isSentBack?: boolean;
}
