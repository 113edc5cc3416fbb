import type {Edit} from './edits.js';

/** A part of an agent's work that edits and problems can be traced to. */
export type AgentScope =
	| {kind: 'step'; toolUseId: string}
	/** From one prompt up to the next, in ms since the epoch, with all the work of the subagents that it started. */
	| {kind: 'turn'; sessionId: string; from: number; to: number}
	| {kind: 'agent'; sessionId?: string; agentId: string}
	| {kind: 'session'; sessionId: string};

type Timed = Pick<Edit, 'changedAt' | 'agentStartedAt'>;

/** The time that decides an edit's turn. A subagent's work belongs to the turn that started it. */
export const turnTimeOf = ({agentStartedAt, changedAt}: Timed): number => agentStartedAt ?? changedAt;

export function isInScope(edit: Timed & Pick<Edit, 'author'>, scope: AgentScope): boolean {
	const {author} = edit;
	if (author.kind !== 'agent') return false;
	switch (scope.kind) {
		case 'step':
			return author.toolUseId === scope.toolUseId;
		case 'agent':
			return author.agentId === scope.agentId;
		case 'turn':
			return author.sessionId === scope.sessionId && turnTimeOf(edit) >= scope.from && turnTimeOf(edit) < scope.to;
		case 'session':
			return author.sessionId === scope.sessionId;
	}
}

/** Undone edits too. */
export const editsInScope = (edits: readonly Edit[], scope: AgentScope): Edit[] =>
	edits.filter(edit => isInScope(edit, scope));

export const isLikely = ({author}: Edit): boolean => author.kind === 'agent' && author.certainty === 'likely';
