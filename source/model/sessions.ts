/** Sessions and their subagents, of any client. */
import type {ErrorMessage} from '../system/errors.js';

/** What a person is told of a client whose transcripts are read. */
export interface ClientInfo {
	name: string;
	label: string;
	/** The program and the arguments that come before a session's id. */
	resumeCommand: string[];
	/** Where its sessions are looked for, and the environment variable that moves that place. */
	place: string;
	homeVariable: string;
}

/** One agent's transcript. The keys mean something only to the client's reader, and differ between clients. */
export interface TranscriptRef {
	client: string;
	sessionId: string;
	/** Null for the session's main agent. */
	agentId: string | null;
	/** Tells apart two copies of a session, which have one id. */
	sessionKey: string;
	/** For the main agent it is `sessionKey`. Agents may share one, so it only counts together with `agentId`. */
	transcriptKey: string;
}

export interface SessionEntry extends TranscriptRef {
	/** The file that holds it, for people. */
	path: string;
	/** Empty if the client recorded none. */
	cwd: string;
	title: string;
	/** Whether its first prompt lies beyond the part that was read for the list. */
	isTitleGuessed?: boolean;
	/** The time of its latest step. */
	updated: number;
	/** When it last changed on disk. */
	writtenAt: number;
	branch?: string;
	model?: string;
	/** For a narrow column. */
	shortModel?: string;
	bytes?: number;
	isOfProject: boolean;
	/** False where only its subagents have messages, or it cannot be read. */
	hasMessages: boolean;
	error?: ErrorMessage;
}

/** Such an entry stands for all the sessions of a client, which cannot be listed. */
export const isListingFailure = ({error, sessionId}: SessionEntry): boolean =>
	error !== undefined && sessionId === '';

export const TOKEN_KINDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;

export type Tokens = Record<(typeof TOKEN_KINDS)[number], number>;

export const noTokens = (): Tokens => ({input: 0, output: 0, cacheRead: 0, cacheWrite: 0});

export const totalTokens = (tokens: Tokens): number => TOKEN_KINDS.reduce((sum, kind) => sum + tokens[kind], 0);

/** The lines or records that are no messages. */
export interface LineCounts {
	/** The client's bookkeeping. */
	skipped: number;
	malformed: number;
	tooLarge: number;
}

export type AgentEnding = 'done' | 'failed' | 'stopped';

export interface Subagent extends TranscriptRef {
	agentId: string;
	parentAgentId: string | null;
	/** 1 under the session. */
	depth: number;
	/** The call that started it, where that is recorded. */
	toolUseId: string | null;
	agentType: string | null;
	/** Whether its type is the one that a subagent gets when none is asked for. */
	hasDefaultType?: boolean;
	description: string | null;
	prompt: string;
	path: string;
	model?: string;
	/** Undefined while it runs, and if it never ended. */
	ending?: AgentEnding;
	writtenAt: number;
	steps: number;
	tokens: Tokens;
	/** Undefined where its lines are counted with the session's. */
	counts?: LineCounts;
}

/** What reading a whole session adds to its entry. */
export interface SessionOutline {
	title: string;
	steps: number;
	tokens: Tokens;
	counts: LineCounts;
	/** Each is followed by those that it started. */
	agents: Subagent[];
}

/** An agent can think, or wait for a command, for minutes without writing a line. */
export const ACTIVE_MS = 5 * 60_000;

export const isActive = (writtenAt: number): boolean => Date.now() - writtenAt < ACTIVE_MS;

export const isAtWork = (entry: SessionEntry, agents: readonly Subagent[] = []): boolean =>
	isActive(entry.writtenAt) || agents.some(agent => isActive(agent.writtenAt));

/** The transcript of the main agent of the same session. */
export function mainAgentOf({client, sessionId, sessionKey}: TranscriptRef): TranscriptRef {
	return {client, sessionId, agentId: null, sessionKey, transcriptKey: sessionKey};
}

export function newestFirst(a: SessionEntry, b: SessionEntry): number {
	if (a.hasMessages !== b.hasMessages) return a.hasMessages ? -1 : 1;
	return b.updated - a.updated || (a.sessionKey > b.sessionKey ? 1 : -1);
}

/** Agents may share a transcript, so its key alone does not tell them apart. */
export const keyOfRef = ({transcriptKey, agentId}: TranscriptRef): string => `${transcriptKey}\0${agentId ?? ''}`;
