/** A tool call as a transcript or a hook tells of it. */
export interface AgentCall {
	sessionId: string;
	agentId: string | null;
	toolUseId: string;
	tool: string;
	/** The agent's working folder. */
	cwd?: string;
	input: Record<string, unknown>;
	/** In ms since the epoch. */
	startedAt: number;
	/** Null until its result is known. */
	endedAt: number | null;
	failed: boolean;
	/** What a shell command printed, once it is over. */
	result?: string;
	/** The client's own record of how that ended. */
	response?: unknown;
}
