/** What the engine is told of coding agents. Invariant: no client's tools, fields or folders are named here. */
import type {AgentId} from './agent-id.js';

export interface Replacement {
	/** Empty to fill an empty file. */
	from: string;
	to: string;
	isEverywhere: boolean;
}

export interface PatchHunk {
	/** A line that comes somewhere above it, such as a function's first. */
	below?: string;
	/** Each begins with a space, a minus or a plus. */
	lines: string[];
	isAtEnd?: boolean;
}

/** What a call would do to one file. With `lines`, the client may leave out the last line break. */
export type FileEffect =
	| {kind: 'content' | 'lines'; text: string}
	| {kind: 'replacements'; replacements: Replacement[]}
	| {kind: 'hunks'; hunks: PatchHunk[]; movedFrom?: string}
	| {kind: 'deletion'}
	| {kind: 'unknown'};

/** What a call would do, by its input alone. `files` has an effect for each of the call's paths. */
export type CallEffect = FileEffect | {kind: 'files'; effects: FileEffect[]} | {kind: 'command'; text: string};

export interface CommandExit {
	/** Null if it was stopped, or the client does not say. */
	code: number | null;
	output: string;
	/** Whether some of the output is missing. */
	isCut?: boolean;
	/** The file that has all of it, where the client keeps one. */
	outputPath?: string;
}

/** A tool call that can change files. */
export interface WritingCall extends AgentId {
	client: string;
	toolUseId: string;
	/** Only a label. */
	tool: string;
	/** Where its relative paths start: the project's folder if none is given. */
	cwd?: string;
	paths: string[];
	effect: CallEffect;
	/** For a shell command: where its parts run, and what its words may name. All are absolute. */
	mentions?: {folders: string[]; files: string[]};
	/** Whether it goes on after the client has reported its end. */
	isBackground?: boolean;
	/** Whether it can run, and end, with no hook after it. */
	mayEndSilently?: boolean;
	/** Whether the client runs hooks of others after it, such as a formatter. */
	hasOtherHooks?: boolean;
	/** For a subagent's call: when that was set to work. */
	agentStartedAt?: number;
	/** In ms since the epoch. */
	startedAt: number;
	/** Null until its result is known. */
	endedAt: number | null;
	failed: boolean;
	/** For a shell command that has ended. */
	exit?: CommandExit;
}

/** `at` is when the hook began, and `turn` is the session's latest. */
export type HookEvent = {agent: AgentId; at: number; turn?: {client: string; startedAt: number}} & (
	| {kind: 'session-start'; how: 'fresh' | 'cleared' | 'resumed' | 'compacted'}
	| {kind: 'subagent-start'}
	| {kind: 'prompt'; beginsTurn: boolean; text?: string}
	/** `call` is left out for one that cannot change files. */
	| {kind: 'before-call'; call?: WritingCall}
	/** The person is asked whether a call may run. Without `call`, it is not said which. */
	| {kind: 'asking'; call?: Pick<WritingCall, 'tool' | 'paths' | 'effect'>}
	/** A subagent of its own has finished its work in this tree, while the agent itself is in another. */
	| {kind: 'subagent-returned'}
	/** Comments wait for it in this tree, while it works in another. */
	| {kind: 'comments-wanted'}
	/** `isUnheard`, here and at a stop: no answer would reach the agent. */
	| {kind: 'after-call'; call?: WritingCall; isUnheard?: boolean}
	/** The agent's latest calls have ended, and so have all the hooks that ran after them. */
	| {kind: 'hooks-done'}
	/** A call has worked in other projects, whose own instances hear of it. */
	| {kind: 'worked-elsewhere'; call: WritingCall; projects: string[]}
	/** `wasSentBack`: some hook has done so since the agent last stopped of its own accord. */
	| {kind: 'stop'; wasSentBack: boolean; reply?: string; isUnheard?: boolean}
);

export interface HookAnswer {
	forAgent?: string;
	forPerson?: string;
}

/** Whether a session has yet to end. Undefined for one that has sent no hook. */
export type SessionLiveness = (sessionId: string) => boolean | undefined;

export interface HookCaller {
	/** When the agent began to wait, in ms since the epoch. */
	startedAt: number;
	/** When the answer is due, in ms since the epoch. */
	deadline: number;
	/** The same at a stop, if there is reason to wait. */
	stopDeadline: number;
	/** How many characters, or bytes, its client passes on whole. */
	longestMessage: number;
	countsBytes?: boolean;
	isWaiting(): boolean;
}

type SubagentOrigin = {parentAgentId?: string; promptedAt?: number};

interface TranscriptListener {
	/** When a call begins, and again when it ends. */
	onCall(call: WritingCall): void;
	onWritten(sessionId: string): void;
	onBug(error: unknown, activity: string): void;
}

/** One project's transcripts. One that cannot be read counts as missing. */
export interface TranscriptSource {
	/** Reports what is written from `since` on. Returns the way to stop. */
	follow(since: number, listener: TranscriptListener): () => void;
	/** The session's title and its subagents' descriptions. */
	names(sessionId: string): Promise<[AgentId, string][]>;
	/** What began the session's turns, oldest first. `isAfterRewind`: the client had gone back in its conversation. */
	prompts(sessionId: string): Promise<{time: number; text: string; isAfterRewind: boolean}[]>;
	/** The whole prompts and the closing replies of the turns that were under way at these times. */
	exchanges(sessionId: string, times: readonly number[]): Promise<{prompt?: string; reply?: string}[]>;
	/** When the session's turns began, latest first. */
	turnStarts(sessionId: string): AsyncIterable<number>;
	/** Which subagent started this one, or else when it was last given a prompt. */
	subagentOrigin(sessionId: string, agentId: string): Promise<SubagentOrigin | undefined>;
}
