/** What a screen asks of the transcript browser, and is told by it. All of it is plain data of bounded size. */
import type {ErrorMessage} from '../system/errors.js';
import type {Remote} from '../system/remote.js';
import type {ClientInfo, LineCounts, SessionEntry, SessionOutline, TranscriptRef} from './sessions.js';
import type {NoticeTopic, Step, ToolKind} from './steps.js';
import type {Headline} from './words/steps.js';

export interface ViewOptions {
	/** Also the lines that are no steps. */
	showsAll: boolean;
	showsRaw: boolean;
	isUnfolded: boolean;
}

export interface StepSummary extends Headline {
	kind: Exclude<Step['kind'], 'notice'> | NoticeTopic;
	/** Both only for a call. */
	toolUseId?: string;
	tool?: ToolKind;
	time: number;
}

export interface StepRow extends StepSummary {
	/** Identifies the row, and rises with it. */
	position: number;
	hasError: boolean;
	hasResult: boolean;
	isAbandoned: boolean;
}

export interface TurnSpan {
	from: number;
	to: number;
}

/** A result of which the transcript has only the start. The rest is loaded when its step is unfolded. */
export type Spill = {kind: 'not-loaded'} | {kind: 'loaded'; text: string} | {kind: 'missing'; reason: string};

export interface StepDetail {
	/** Differs whenever anything below does. */
	key: string;
	step: Step;
	time: number;
	isAbandoned: boolean;
	/** Of the lines or records that it comes from; empty while those are not known. */
	lineNumbers: number[];
	/** The lines as text, if they were asked for or the step has nothing else to show. */
	raw?: string[];
	spill?: Spill;
}

export interface SelectedStep extends StepDetail {
	/** For a prompt, once its turn is known. */
	turn?: TurnSpan;
}

export interface TranscriptView extends ViewOptions {
	ref: TranscriptRef;
	title: string;
	cwd: string;
	writtenAt: number;
	/** The rows around the selected one. */
	rows: StepRow[];
	/** An index into `rows`. */
	selected: number;
	step: SelectedStep | undefined;
	/** Until all is read, only how far the reading has come is known. */
	extent: {kind: 'reading'; percent: number} | {kind: 'whole'; ordinal: number; total: number; counts: LineCounts};
	isFollowing: boolean;
	isSeeking: boolean;
	error: ErrorMessage | undefined;
}

export type BrowserEvent =
	| {kind: 'clients'; clients: ClientInfo[]}
	/** `removed` are the sessions' keys. */
	| {kind: 'sessions'; changed: SessionEntry[]; removed: string[]; isListed: boolean}
	| {kind: 'outline'; sessionKey: string; outline: SessionOutline}
	/** No view means that no transcript is open. */
	| {kind: 'view'; view: TranscriptView | undefined};

export type SeekOutcome = 'found' | 'wrapped' | 'none' | 'cancelled';
export type Direction = 1 | -1;
export type JumpTarget = 'prompt' | 'error' | 'edit';

export interface CallAddress {
	sessionId: string;
	agentId: string | null;
	toolUseId: string;
}

export interface BrowserActions {
	/** Lists the project's sessions, or every project's, and keeps the list true from then on. */
	list(isAll: boolean): Promise<void>;
	/** Has these sessions outlined, and kept so while they change. */
	want(sessionKeys: string[]): void;
	setHeight(rows: number): void;
	/** Opens a session id, the start of one, or a path. */
	openNamed(target: string): Promise<void>;
	open(ref: TranscriptRef): Promise<void>;
	back(): Promise<void>;
	move(distance: number): Promise<void>;
	toggle(option: keyof ViewOptions): void;
	jump(target: JumpTarget, direction: Direction): Promise<SeekOutcome>;
	findNext(text: string, direction: Direction): Promise<SeekOutcome>;
	/** Each call starts from where the typing began: forwards, or backwards from the live end. No text goes back there. */
	findAsTyped(text: string, isFinal: boolean): Promise<SeekOutcome>;
	/** Goes into the subagent that the selected call started. */
	enter(): Promise<'entered' | 'missing' | 'no-subagent' | 'cancelled'>;
	/** Swaps the open subagent for the next one of the same parent, such as another agent of a workflow. */
	nextSibling(direction: Direction): Promise<SeekOutcome>;
	/** Opens the transcript at that call. False if it has not been written yet. */
	reveal(call: CallAddress): Promise<boolean>;
	/** What the agents said as they made these calls, by the call's id. */
	saidBefore(calls: CallAddress[]): Promise<Record<string, string>>;
	/** The session's turn that a step is part of, and the subagents that the step started. */
	surroundings(position: number): Promise<{turn?: TurnSpan; startedAgentIds: string[]}>;
}

export type StartBrowser = (listeners: {onEvent(event: BrowserEvent): void; onCrash(error: Error): void}) => {
	call: Remote<BrowserActions>;
	stop(): unknown;
};
