import type {Remote} from '../../base/remote.js';
import type {CheckReport} from '../check-report.js';
import type {Recorder} from '../recorder/create-recorder.js';
import type {HookAnswer, HookCaller, HookEvent} from './agent-events.js';
import type {AgentNames} from './agent-id.js';
import type {AgentScope} from './scope.js';

export type {CheckReport};

type StoreCalls = Pick<
	Recorder,
	'edits' | 'diff' | 'patch' | 'plan' | 'apply' | 'busyFiles' | 'forget' | 'recoverInto' | 'report'
>;

/** What can be done with a history, running or not. A running engine first catches up with the disk. */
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
	/** Waits until every change on disk is checked, but no longer than `limitMs`. */
	check(all: boolean, limitMs: number): Promise<CheckReport>;
	/** Takes the problems that stand now as old. */
	takeAsBaseline(): Promise<void>;
	/** Goes back to the first baseline, however often another has been taken since. */
	restoreBaseline(): Promise<void>;
	/** Looks for missing servers again, and gives failed ones another try. */
	retryServers(): Promise<void>;
	answerHook(event: HookEvent, caller: HookCaller): Promise<HookAnswer>;
}
