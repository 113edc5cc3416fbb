/** Agents' turns, and what came of them. */
import type {Concern} from './concerns.js';
import type {AgentScope} from './scope.js';
import type {TestRun} from './test-runs.js';

/** What hooks have said of a turn. */
export interface TurnRecord {
	sessionId: string;
	startedAt: number;
	client?: string;
	prompt?: string;
	reply?: string;
}

/** A commit that was made during an agent's call. */
export interface AgentCommit {
	hash: string;
	/** The top of its repository, relative to the project. */
	folder: string;
	sessionId: string;
	/** Decides its turn. */
	time: number;
	/** The latest edit when the call ended. */
	editId: number;
}

export type TurnChoice =
	| {kind: 'latest'; sessionId?: string}
	/** Those that began after that time, or made an edit after that one. */
	| {kind: 'since'; editId: number; time: number; sessionId?: string}
	/** Those with new errors, failing tests, concerns or something to review. */
	| {kind: 'open'; sessionId?: string}
	/** Those, those that were at work after that time, and the latest. Of many, only the last ones. */
	| {kind: 'recent'; time: number; sessionId?: undefined};

export interface TurnTests extends Pick<TestRun, 'passed' | 'failed' | 'skipped'> {
	outcome: TestRun['result'];
	failures: string[];
	editsSince: number;
	/** They failed in this turn, and the counts are those of a later turn's run. */
	wereMendedLater: boolean;
}

export interface TurnVerdict {
	sessionId: string;
	client: string | null;
	startedAt: number;
	scope: AgentScope;
	/** Of its session. */
	isLatest: boolean;
	/** Whether it was at work after the time that was asked for. */
	isRecent: boolean;
	prompt: string | null;
	reply: string | null;
	files: string[];
	commits: {hash: string; subject: string}[];
	/** The new errors that its edits have left. */
	errors: number;
	isComplete: boolean;
	unreviewedHunks: number;
	tests: TurnTests | null;
	concerns: Concern[];
}

export interface Verdicts {
	/** Oldest first. */
	turns: TurnVerdict[];
	/** How many more there would be, before these. */
	earlierTurns: number;
	/** Of all turns. */
	unreviewed: {hunks: number; files: number};
	/** Why the check is not complete. */
	unchecked: string[];
	/** A test fails or a concern is open, in any turn. */
	hasOpenItems: boolean;
	/** What stands against a commit, though none of these turns has caused it. */
	otherErrors: number;
	otherFailingTests: number;
	otherConcerns: number;
}
