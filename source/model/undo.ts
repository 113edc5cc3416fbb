/** Asking for an undo, its plan, and how it ends. */

import type {ErrorMessage} from '../system/errors.js';
import type {FileDiff} from './diffs.js';
import type {Checkout, Edit} from './edits.js';
import type {EditSelection, Part} from './review.js';
import type {AgentScope} from './scope.js';

/** Why an undo leaves a file as it is. */
export type SkipReason =
	| 'uncovered'
	| 'untracked'
	| 'settings'
	| 'busy'
	| 'partly-dropped'
	| 'left-out'
	| 'unrecorded'
	| 'other-project'
	| 'conflict'
	| 'partly-conflict'
	| 'markers';

export type UndoRequest =
	| {kind: 'file'; path: string}
	/**
	 * Takes these edits back and keeps all others, merging where a file has changed since.
	 * `isGroup`: they were picked as a burst or as an agent's work, and not one by one. `scope` is that work.
	 */
	| {kind: 'edits'; ids: number[]; isGroup?: boolean; scope?: AgentScope}
	/** Takes back some hunks or files of what a review shows. */
	| {kind: 'parts'; selection: EditSelection; parts: Part[]}
	| {kind: 'redo'; path?: string}
	| {kind: 'rewind'; editId: number}
	| {kind: 'green'};

export interface UndoOptions {
	force?: boolean;
	skipUnrestorable?: boolean;
	/** Go on across a switch of branch, or during a merge or rebase. */
	acrossBranches?: boolean;
	/** Files that are to stay as they are. */
	leaveOut?: string[];
	/** Do all that does not conflict, and leave the rest as it is or put it between conflict markers. */
	onConflict?: 'clean' | 'markers';
}

export interface Skipped {
	path: string;
	reason: SkipReason;
}

/** What an undo, redo or rewind would write. Plain data, so that it can cross a thread or a socket. */
export interface UndoPlan {
	request: UndoRequest;
	/** The edits that it takes back or, for a redo, brings back. */
	editIds: number[];
	/** From the present to the result. In a very large plan only the first files have hunks. */
	files: FileDiff[];
	/** The files that it would have changed, and leaves as they are. */
	skipped: Skipped[];
	/** What each file held when the plan was made; applying refuses if that has changed. */
	basis: Record<string, string>;
	/** For `apply` alone, so that it writes exactly what was previewed. */
	work: UndoWork;
}

/** What one path held before and after a change, each as a `State`. */
export interface PathTransition {
	path: string;
	before: string;
	after: string;
}

/** One file's way from one state to another. With `fromPath` it also moves. */
export interface FileTransition extends PathTransition {
	fromPath?: string;
}

/** What an operation does to the `undone` marks of the log. */
export interface Marks {
	undone: number[];
	broughtBack: number[];
}

export type BranchOrigin = [path: string, checkout: Checkout];

export interface UndoWork {
	steps: FileTransition[];
	marks: Marks;
	/** The results of merges, which the store does not hold yet: base64 by state. */
	merged: Record<string, string>;
	/** For a redo: the first entry of the undo that it reverses. */
	redoes?: number;
	/** The branches that the contents come from, each with one of its files. */
	origins: BranchOrigin[];
	/** Busy files, which are left out if they change again before they are written. */
	optional: string[];
	/** For each file in which only parts of edits are taken back or brought back: those edits. */
	within?: [path: string, editIds: number[]][];
}

export interface Refusal {
	kind: 'refused';
	reason: 'nothing-to-do' | 'unknown-edit' | 'drift' | 'conflict' | 'unrestorable' | 'cannot-write' | 'branch';
	error: ErrorMessage;
	paths: string[];
	/** For a conflict: the lines that clash, with markers. */
	conflicts?: {path: string; text: string}[];
}

export type PlanOutcome = {kind: 'planned'; plan: UndoPlan} | Refusal;

export type ApplyOutcome = {kind: 'applied'; plan: UndoPlan; entries: Edit[]} | Refusal;
