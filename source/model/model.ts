import type {ErrorMessage} from '../system/errors.js';
import type {AgentId, AgentNames} from './agent-id.js';
import type {ReviewComment} from './comments.js';
import type {Concern} from './concerns.js';
import {type Counts, countProblems} from './counts.js';
import type {Edit} from './edits.js';
import type {Drain, FileProblems, ServerStatus, Unchecked} from './problems.js';
import type {FailedRun} from './test-failures.js';
import type {TestRun} from './test-runs.js';

export interface FeedEntry {
	id: number;
	time: number;
	drain: Drain;
	/** Present for a message to an agent: who got it, and its exact text. */
	told?: {agent: AgentId; text: string};
}

/** One edited file. */
export interface FileStack {
	path: string;
	latest: Edit;
	/** What `undo` would take back, newest first. */
	stack: readonly Edit[];
}

/**
 * What the engine knows at one moment, as data that survives JSON.
 * Invariant: nothing in it is ever changed, and each field stays the same object until its content differs.
 */
export interface Model {
	root: string;
	/** Present until the first snapshot is stored. */
	snapshot?: {done: number; total: number};
	isStoring: boolean;
	/** What is wrong with watching and storing. */
	errors: readonly ErrorMessage[];
	/** By id, oldest first. */
	edits: readonly Edit[];
	/** Each under its present name, the one edited last first. */
	editedFiles: readonly FileStack[];

	/** Whether results may still change without another edit. */
	isChecking: boolean;
	/** By path. */
	problemFiles: readonly FileProblems[];
	counts: Counts;
	servers: readonly ServerStatus[];
	unchecked: readonly Unchecked[];
	/** The problems of edits up to this one count as old. */
	baselineEditId: number;
	/** Whether `takeAsBaseline` has been used, so that `restoreBaseline` has something to reverse. */
	canRestoreBaseline: boolean;
	/** The edit after which `rewind --green` would leave the tree: 0 for the start of the history. */
	greenEditId?: number;

	/** Changes whenever something is kept in a review, or a moment is named. */
	markedAt: number;
	/** Oldest first: the drafts, and those that wait, are delivered or have an answer that is not yet kept. */
	comments: readonly ReviewComment[];

	/** Oldest first. */
	testRuns: readonly TestRun[];
	/** The failures that no later run has cleared, oldest first. */
	failingTests: readonly FailedRun[];
	/** The open ones, in the order of their edits. */
	concerns: readonly Concern[];
	/** Oldest first. */
	feed: readonly FeedEntry[];
	/** Of the agents that have made an edit or sent a hook: a session's title, or a subagent's description. */
	agentNames: AgentNames;
	lastHookAt?: number;
}

/** The model of an engine that has yet to report. */
export const startingModel = (root: string): Model => ({
	root,
	snapshot: {done: 0, total: 0},
	isStoring: true,
	errors: [],
	edits: [],
	editedFiles: [],
	isChecking: true,
	problemFiles: [],
	counts: countProblems([]),
	servers: [],
	unchecked: [],
	baselineEditId: 0,
	canRestoreBaseline: false,
	markedAt: 0,
	comments: [],
	testRuns: [],
	failingTests: [],
	concerns: [],
	feed: [],
	agentNames: {},
});
