/** All that a client can ask of an engine. Contents cross in base64, and a `State` is a string that names a version. */

import type {ErrorMessage} from '../system/errors.js';
import type {Remote} from '../system/remote.js';
import type {HookAnswer, HookCaller, HookEvent} from './agent-events.js';
import type {AgentNames} from './agent-id.js';
import type {BisectCalls} from './bisect.js';
import type {CommentActions} from './comments.js';
import type {Concern} from './concerns.js';
import type {FileDiff, PatchOutcome} from './diffs.js';
import type {Edit} from './edits.js';
import type {OutsideWrite} from './outside-writes.js';
import type {CheckReport} from './problems.js';
import type {EditSelection} from './review.js';
import {REVIEW_CALLS, type ReviewCalls} from './review-calls.js';
import type {AgentScope} from './scope.js';
import type {TimelineEvent} from './timeline-events.js';
import type {TurnChoice, Verdicts} from './turns.js';
import type {ApplyOutcome, PlanOutcome, UndoOptions, UndoPlan, UndoRequest} from './undo.js';
import type {LineOrigin, WhyRequest} from './why.js';

/** Reading and undoing, which work on a stored history too. Edits come oldest first. */
export interface HistoryCalls {
	/** With a path, those to or from it. */
	edits(path?: string): Edit[];
	/** The next few, or none at the end of the log. */
	editWindow(afterId: number): Edit[];
	/** Undone ones too. */
	editsIn(scope: AgentScope): Edit[];
	/** All that were made together with this one. */
	burstOf(editId: number): Edit[];
	/** The sessions that have edits in the log, each with the time of its latest. */
	editingSessions(): {sessionId: string; time: number}[];
	editingSubagents(): string[];
	logSize(): {edits: number; latestId: number};
	diff(editId: number): FileDiff | undefined;
	patch(editId: number): PatchOutcome | undefined;
	plan(request: UndoRequest, options: UndoOptions): Promise<PlanOutcome>;
	apply(plan: UndoPlan, options: UndoOptions): Promise<ApplyOutcome>;
	busyFiles(): string[];
	outsideWrites(): OutsideWrite[];
	/** Gives how many edits it erased. */
	forget(path?: string): {edits: number};
	recoverInto(folder: string): Recovery;
	report(): StoreReport;
}

export type Recovery =
	| {
			kind: 'written';
			files: number;
			notStored: string[];
			/** The files that were left to git, which no longer has them. */
			notInGit?: {paths: string[]; error: ErrorMessage};
			/** When the last edit that they hold was made. */
			asOf?: Pick<Edit, 'id' | 'changedAt'>;
	  }
	| {kind: 'failed'; error: ErrorMessage};

export interface StoreReport {
	path: string;
	formatVersion: number;
	bytes: number;
	files: number;
	edits: number;
	/** Empty when the integrity check passes. */
	damage: string[];
	/** What the size limit last cost. */
	lastLoss?: {time: number; error: ErrorMessage};
}

export type StoreCalls = HistoryCalls & ReviewCalls & BisectCalls;

/** A running engine answers these only after it has caught up with the disk. */
export const PRESENT_CALLS = [
	...(['edits', 'burstOf', 'editingSessions', 'logSize', 'patch', 'plan', 'changesSince'] as const),
	...REVIEW_CALLS.present,
];

/** A screen makes these as its selection moves, which must not cost a sweep of the tree or start an instance. */
export const READING_CALLS = ['diff', ...REVIEW_CALLS.reading] as const;

export const STORE_CALLS = [
	...PRESENT_CALLS,
	...READING_CALLS,
	...REVIEW_CALLS.other,
	...(['editWindow', 'editsIn', 'editingSubagents'] as const),
	...(['apply', 'busyFiles', 'outsideWrites', 'forget', 'recoverInto', 'report'] as const),
	...(['bisectBasis', 'trialTree', 'lastMomentWithout', 'contents', 'unrecordedFiles'] as const),
];

/** What can be done with a history, running or not. */
export interface HistoryActions extends Remote<StoreCalls>, CommentActions {
	latestTurn(sessionId: string): Promise<AgentScope>;
	/** Of these sessions and their subagents, read afresh. */
	agentNames(sessionIds: readonly string[]): Promise<AgentNames>;
	/** The open ones, with all that has been kept or committed taken in. */
	concerns(): Promise<readonly Concern[]>;
	/** A running engine first waits for the checks, but no longer than `limitMs`. */
	verdicts(choice: TurnChoice, limitMs: number): Promise<Verdicts>;
	why(request: WhyRequest): Promise<LineOrigin>;
	/** A bisect has found that an undo of these edits mends the command, which printed that. */
	noteCulprit(editIds: number[], command: string, output: string): Promise<void>;
}

/** Once one of these has resolved, the model shows its result. */
export interface Actions extends HistoryActions {
	/** Resolves once every change now on disk has been recorded and announced. */
	catchUp(): Promise<void>;
	/** The turn that an agent's edit belongs to. */
	turnOf(editId: number): Promise<AgentScope | undefined>;
	/** The session's turn that was under way then. */
	turnAt(sessionId: string, time: number): Promise<AgentScope>;
	/** As things stand, without waiting for the checks. */
	recentTurns(since: number): Promise<Verdicts>;
	/** The edits of a selection that are still to review, and only reformat. */
	reformats(selection: EditSelection): Promise<number[]>;
	timelineEvents(): Promise<TimelineEvent[]>;
	/** Waits until every change on disk is checked, but no longer than `limitMs`. `isFull` forces an audit. */
	check(all: boolean, limitMs: number, isFull?: boolean): Promise<CheckReport>;
	/** Closes them, as keeping their lines in a review would. */
	keepConcerns(ids: string[]): Promise<void>;
	/** Sets aside the failures of the test runs up to that time. */
	dismissFailures(time: number): Promise<void>;
	/** Takes the problems that stand now as old. */
	takeAsBaseline(): Promise<void>;
	/** Goes back to the first baseline, however often another has been taken since. */
	restoreBaseline(): Promise<void>;
	/** Looks for missing servers again, and gives failed ones another try. */
	retryServers(): Promise<void>;
	answerHook(event: HookEvent, caller: HookCaller): Promise<HookAnswer>;
}
