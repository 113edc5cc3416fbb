/** The library's view of a transcript. These types are public. */

export interface CcSidecarMeta extends Record<string, unknown> {
	agentType?: string;
	description?: string;
	name?: string;
	toolUseId?: string;
	spawnDepth?: number;
}

export interface CcSidecarHandle {
	agentId: string;
	/** Absolute. */
	jsonlPath: string;
	/** The folders between the listed one and the file. */
	segments: string[];
	meta?: CcSidecarMeta;
}

export interface CcSidecarLine {
	raw: Record<string, unknown>;
}

export interface CcSidecarTranscript {
	lines: CcSidecarLine[];
	malformedLines: number;
}

export interface CcSidecarMessages {
	messages: Message[];
	skippedLines: number;
}

export type Text = {type: 'text'; text: string};
export type Image = {type: 'image'; data: string; mimeType: string};
export type Thinking = {type: 'thinking'; thinking: string; thinkingSignature?: string; redacted?: boolean};
export type ToolCall = {type: 'toolCall'; id: string; name: string; arguments: Record<string, unknown>};

export type Message = {
	/** In ms since the epoch; 0 when the line has none. */
	timestamp: number;
} & (
	| {role: 'user'; content: string | (Text | Image)[]}
	| {role: 'toolResult'; toolCallId: string; toolName: string; content: (Text | Image)[]; isError: boolean}
	| {
			role: 'assistant';
			content: (Text | Thinking | ToolCall)[];
			api: 'anthropic-messages';
			provider: 'claude-code';
			model: string;
			stopReason: 'stop' | 'length' | 'toolUse' | 'error' | 'aborted';
			usage: {
				input: number;
				output: number;
				cacheRead: number;
				cacheWrite: number;
				totalTokens: number;
				cost: {input: 0; output: 0; cacheRead: 0; cacheWrite: 0; total: 0};
			};
	  }
);
