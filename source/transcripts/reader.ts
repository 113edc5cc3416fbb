/**
 * How a client's transcripts are read. `simpleReader` makes all of this from a few functions.
 * Invariant: nothing above it knows how steps are stored, or takes it that a step stays as it was.
 */
import type {TranscriptSource, WritingCall} from '../model/agent-events.js';
import type {
	ClientInfo,
	LineCounts,
	SessionEntry,
	SessionOutline,
	Tokens,
	TranscriptRef,
} from '../model/sessions.js';
import type {JumpTarget, StepDetail, StepRow, TurnSpan} from '../model/transcript-browser.js';
import type {ErrorMessage} from '../system/errors.js';
import type {Matcher} from './matcher.js';
import type {RecordedStep} from './simple/record-steps.js';
import type {AgentCall} from './tool-call-types.js';

export interface ReaderScope {
	/** The adapter's name. */
	client: string;
	root: string;
	/** Whether a session that began in that folder is one of the project's. */
	isMember(cwd: string): boolean;
}

export type CreateReader = (scope: ReaderScope) => TranscriptReader;

export interface TranscriptReader extends Pick<ClientInfo, 'resumeCommand' | 'place'>, Partial<Shortcuts> {
	/**
	 * The project's sessions, or every project's. Those most likely to be its newest come first.
	 * Those not written `since` then may be left out.
	 */
	sessions(isAll: boolean, since?: number): AsyncIterable<SessionEntry>;
	/** Undefined for one that `sessions` would not give now. */
	session(sessionKey: string, isAll: boolean): Promise<SessionEntry | undefined>;
	/** Once it `isUnwanted`, the outline may be of a part only. */
	outline(session: TranscriptRef, isUnwanted?: () => boolean): Promise<SessionOutline>;
	/** Reads nothing yet. `onChange` is for changes that `watch` might miss. */
	open(ref: TranscriptRef, onChange?: () => void): Transcript;
	/** Tells of sessions that may have come, changed or gone. Returns the way to stop. */
	watch(onChange: (sessionKey: string, writtenAt: number) => void): () => void;
	/** Lets a call that is only seen in a transcript be the author of edits. Undefined if it cannot change files. */
	writingCallOf?(call: AgentCall): WritingCall | undefined;
}

export interface Transcript {
	/** Reads what is new or has changed, until there is no more or it `isEnough`. A failure goes into the state. */
	catchUp(isEnough?: () => boolean): Promise<void>;
	/** Reads just enough to show the last steps. */
	readEnd?(): Promise<void>;
	state(): TranscriptState;
	/** The steps that have been read round that position. The list stays usable, though it may be out of date. */
	stepsAt(position: number, showsAll: boolean): StepList;
	/** The calls that began, changed or ended from `since` on, and since it was last asked. */
	changedCalls?(since: number): Iterable<ChangedCall>;
	close?(): void;
}

export type ChangedCall = RecordedStep & {time: number};

export interface TranscriptState {
	/** Whether all has been read once. Until then, `progress` goes from 0 to 1. */
	isWhole: boolean;
	progress: number;
	error?: ErrorMessage;
	/** For people. */
	path: string;
	title: string;
	/** The id, the folder, the branch and the model only where the transcript itself names them. */
	sessionId?: string;
	cwd?: string;
	branch?: string;
	model?: string;
	writtenAt: number;
	hasMessages: boolean;
	tokens: Tokens;
	counts: LineCounts;
}

export interface DetailOptions {
	showsRaw: boolean;
	isUnfolded: boolean;
	/** About how much text to give, as for `bounded`. */
	mostCharacters: number;
}

/** Steps by their offsets, from 0. `positionOf`, `isA` and `turnOf` are asked of every step, so they read nothing. */
export interface StepList {
	length: number;
	/** Rises with the offset, and stays with a step while it changes and others come and go. */
	positionOf(offset: number): number;
	isA(offset: number, target: JumpTarget): boolean;
	/** `from` is 0 before the first prompt. Undefined while the turn is not known. */
	turnOf(offset: number): TurnSpan | undefined;
	contains(offset: number, matcher: Matcher): boolean;
	row(offset: number): StepRow;
	detail(offset: number, options: DetailOptions): StepDetail;
}

export interface SearchHit {
	agentId: string | null;
	/** Of the line or record, from 1. */
	line: number;
	snippet: string;
}

export interface ExportedLines {
	skipped: number;
	/** Malformed or too large. */
	unread: number;
	hasReadAny: boolean;
}

export interface CallListener {
	/** When a call begins, and again when its result comes. */
	onCall(call: AgentCall): void;
	onWritten(sessionId: string): void;
	onBug(error: unknown, activity: string): void;
}

/** `derived.ts` works each of these out from the reader's other methods. A reader has its own only to read less. */
export interface Shortcuts {
	byId(sessionId: string): Promise<TranscriptRef | undefined>;
	/** The sessions whose ids begin so. */
	byPrefix(prefix: string): Promise<TranscriptRef[]>;
	/** The transcript in that file, if the file is this client's. */
	byPath(path: string): Promise<TranscriptRef | undefined>;
	/** The subagents that `search` and `findCall` of the main agent's transcript do not cover. */
	subagentRefs(session: TranscriptRef): Promise<TranscriptRef[]>;
	overview(entry: SessionEntry): Promise<Pick<SessionOutline, 'title' | 'agents'>>;
	findCall(ref: TranscriptRef, toolUseId: string): Promise<{ref: TranscriptRef; position: number} | undefined>;
	/** One hit for each line of the conversation that matches. Throws a `UserError` if it cannot be read. */
	search(ref: TranscriptRef, matcher: Matcher): AsyncIterable<SearchHit>;
	/** For `export`. Throws a `UserError` if it cannot be read. */
	messages(ref: TranscriptRef, write: (message: object) => Promise<void>): Promise<ExportedLines>;
	/** The project's sessions that were written in the last few minutes, their subagents counted. */
	activeSessionIds(): Promise<string[]>;
	/** The rest are as in the engine's `TranscriptSource`. */
	follow(since: number, listener: CallListener): () => void;
	names(session: TranscriptRef): Promise<{agentId: string | null; name: string}[]>;
	prompts(session: TranscriptRef): ReturnType<TranscriptSource['prompts']>;
	turnStarts(session: TranscriptRef): AsyncIterable<number>;
	subagentOrigin(session: TranscriptRef, agentId: string): ReturnType<TranscriptSource['subagentOrigin']>;
}

/** A reader as the rest of sidelight uses it: with its client's names, and with every shortcut. */
export type ClientReader = TranscriptReader & Shortcuts & ClientInfo;
