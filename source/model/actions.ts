import type {CheckReport} from '../checks/check-report.js';
import type {Recorder} from '../history/recorder/create-recorder.js';
import type {Remote} from '../system/remote.js';
import type {HookAnswer, HookCaller, HookEvent} from './agent-events.js';
import type {AgentNames} from './agent-id.js';
import type {ReviewComment} from './comments.js';
import type {AgentScope} from './scope.js';
import type {Landmark} from './timeline-events.js';

export type {CheckReport};

/** A running engine answers these only after it has caught up with the disk. */
export const PRESENT_CALLS = [
	'edits',
	'patch',
	'plan',
	'netDiff',
	'netPatch',
	'momentRange',
	'nameMoment',
	'bytesAt',
	'changesSince',
] as const;
/** A screen makes these as its selection moves, which must not cost a sweep of the tree or start an instance. */
export const READING_CALLS = ['diff', 'changedFiles', 'reviewFiles', 'pathsAt', 'versionAt'] as const;
export const STORE_CALLS = [
	...PRESENT_CALLS,
	...READING_CALLS,
	...(['apply', 'keep', 'unkeep', 'namedMoments', 'busyFiles', 'forget', 'recoverInto', 'report'] as const),
	...(['bisectBasis', 'trialTree', 'contents', 'unrecordedFiles'] as const),
];

export type StoreCalls = Pick<Recorder, (typeof STORE_CALLS)[number]>;

/** What can be done with a history, running or not. */
export interface HistoryActions extends Remote<StoreCalls> {
	latestTurn(sessionId: string): Promise<AgentScope>;
	/** Of these sessions and their subagents, read afresh. */
	agentNames(sessionIds: readonly string[]): Promise<AgentNames>;
}

/** Once one of these has resolved, the model shows its result. */
export interface Actions extends HistoryActions {
	/** Resolves once every change now on disk has been recorded and announced. */
	catchUp(): Promise<void>;
	/** The turn that an agent's edit belongs to. */
	turnOf(editId: number): Promise<AgentScope | undefined>;
	landmarks(): Promise<Landmark[]>;
	/** Has it handed to its session at the next hook. */
	comment(comment: ReviewComment): Promise<void>;
	/** Waits until every change on disk is checked, but no longer than `limitMs`. `isFull` forces an audit. */
	check(all: boolean, limitMs: number, isFull?: boolean): Promise<CheckReport>;
	/** Takes the problems that stand now as old. */
	takeAsBaseline(): Promise<void>;
	/** Goes back to the first baseline, however often another has been taken since. */
	restoreBaseline(): Promise<void>;
	/** Looks for missing servers again, and gives failed ones another try. */
	retryServers(): Promise<void>;
	answerHook(event: HookEvent, caller: HookCaller): Promise<HookAnswer>;
}
