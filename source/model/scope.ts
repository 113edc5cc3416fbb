import type {Edit} from './edits.js';

/** A part of an agent's work that edits and problems can be traced to. */
export type AgentScope =
	| {kind: 'step'; toolUseId: string}
	/** From one prompt up to the next, in ms since the epoch, with all the work of the subagents that it started. */
	| {kind: 'turn'; sessionId: string; from: number; to: number}
	| {kind: 'agent'; sessionId?: string; agentId: string}
	| {kind: 'session'; sessionId: string};

export function isInScope(
	{author, changedAt, agentStartedAt = changedAt}: Pick<Edit, 'author' | 'changedAt' | 'agentStartedAt'>,
	scope: AgentScope,
): boolean {
	if (author.kind !== 'agent') return false;
	switch (scope.kind) {
		case 'step':
			return author.toolUseId === scope.toolUseId;
		case 'agent':
			return author.agentId === scope.agentId;
		case 'turn':
			return author.sessionId === scope.sessionId && agentStartedAt >= scope.from && agentStartedAt < scope.to;
		case 'session':
			return author.sessionId === scope.sessionId;
	}
}

/** Undone edits too. */
export const editsInScope = (edits: readonly Edit[], scope: AgentScope): Edit[] =>
	edits.filter(edit => isInScope(edit, scope));

export const isLikely = ({author}: Edit): boolean => author.kind === 'agent' && author.certainty === 'likely';
