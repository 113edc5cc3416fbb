import type {Trouble} from '../system/errors.js';

export interface AgentAuthor {
	kind: 'agent';
	sessionId: string;
	agentId: string | null;
	toolUseId: string;
	tool: string;
	/** `likely` when only the timing says so. */
	certainty: 'exact' | 'likely';
}

export type Author = AgentAuthor | {kind: 'sidelight'} | {kind: 'other'};

/** What a repository's HEAD was. `branch` is null when it was detached, and `commit` before the first one. */
export interface Checkout {
	branch: string | null;
	commit: string | null;
}

/** Why a file is not tracked. `unseen`: it is in a linked worktree, cannot be read, or is past the limit on files. */
export type Untracked = 'version-control' | 'excluded' | 'ignored' | 'unseen';

/** Why an undo leaves a file as it is. */
export type SkipReason =
	| 'uncovered'
	| 'untracked'
	| 'settings'
	| 'busy'
	| 'partly-dropped'
	| 'left-out'
	| 'conflict'
	| 'partly-conflict'
	| 'markers';

/** One entry of the log: one change to one file. Paths are relative to the project, with `/`. */
export interface Edit {
	id: number;
	path: string;
	/** Where a renamed file was before. */
	fromPath?: string;
	/** What a rewind writes is logged as `undo`. */
	kind: 'create' | 'modify' | 'delete' | 'rename' | 'undo' | 'redo';
	/** When it was recorded, in ms since the epoch. */
	time: number;
	/** The best estimate of when the disk changed: the file's ctime, or for a deletion the first sign of it. */
	changedAt: number;
	/** Edits made together, and the entries of one undo or redo, share the id of their first. */
	burst: number;
	undone: boolean;
	/** Found at start, having been made while nothing was watching. */
	offline: boolean;
	/** Why it cannot be undone, in words, such as that the file is over the size limit. */
	unrestorable?: string;
	/** Null for binary and huge files. */
	lines: {added: number; removed: number} | null;
	/** Errors and warnings that came and went with it. */
	introduced: number;
	fixed: number;
	/** How many of `introduced` were warnings. An edit stored in format 1 counts them all as errors. */
	introducedWarnings: number;
	author: Author;
	/** Of the repository that holds the file, if any. */
	checkout?: Checkout;
	/** For an edit that came with a switch of branch: where the old content belongs. */
	fromCheckout?: Checkout;
	/** For a later part of a change that was split between calls: the id of the first part. */
	partOf?: number;
	/** For a subagent's edit: when the subagent was started, which decides whose turn it belongs to. */
	agentStartedAt?: number;
	/** For an undo of parts of edits, and for its redo: those edits. */
	within?: number[];
	/** The start of the shell command that made it. */
	command?: string;
}

/** One side of a change, as far as it can be shown. */
export type Version =
	| {kind: 'absent'}
	| {kind: 'text'; text: string; mode: number}
	| {kind: 'link'; target: string}
	| {kind: 'binary' | 'huge' | 'not-stored'; size: number; mode: number};

export interface DiffHunk {
	oldStart: number;
	oldLines: number;
	newStart: number;
	newLines: number;
	/** Each begins with a space, `+`, `-` or `\`, as in a unified diff. */
	lines: string[];
}

export interface FileDiff {
	path: string;
	fromPath?: string;
	change: 'create' | 'modify' | 'delete' | 'rename';
	/** What hunks cannot show, in words: a mode, a link's target, a binary or huge file's sizes. */
	notes: string[];
	/** As git has them, such as 0o100644, or 0o120000 for a link. Missing for a side that does not exist. */
	modes?: {before?: number; after?: number};
	hunks: DiffHunk[];
	lines: {added: number; removed: number} | null;
}

/** The changes that a review or a net diff is about. */
export type Selection =
	/** These edits alone, as far as they have not been undone. */
	| {kind: 'edits'; ids: number[]}
	/** From the tree right after one edit to the tree right after another. */
	| {kind: 'range'; after: number; through: number}
	/** What is neither kept nor committed: the agents' edits, or everyone's if asked or if no agent is known. */
	| {kind: 'unreviewed'; isEveryone?: boolean};

/** A hunk of a review, or all of one file's, by the file's present path and the part's key. */
export interface Part {
	path: string;
	key: string;
}

export type UndoRequest =
	| {kind: 'file'; path: string}
	/**
	 * Takes these edits back and keeps all others, merging where a file has changed since.
	 * `isGroup`: they were picked as a burst or as an agent's work, and not one by one.
	 */
	| {kind: 'edits'; ids: number[]; isGroup?: boolean}
	/** Takes back some hunks or files of what a review shows. */
	| {kind: 'parts'; selection: Selection; parts: Part[]}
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

export type Origin = [path: string, checkout: Checkout];

export interface UndoWork {
	steps: FileTransition[];
	marks: Marks;
	/** The results of merges, which the store does not hold yet: base64 by state. */
	merged: Record<string, string>;
	/** For a redo: the first entry of the undo that it reverses. */
	redoes?: number;
	/** The branches that the contents come from, each with one of its files. */
	origins: Origin[];
	/** Busy files, which are left out if they change again before they are written. */
	optional: string[];
	/** For each file in which only parts of edits are taken back or brought back: those edits. */
	within?: [path: string, editIds: number[]][];
}

export interface Refusal {
	kind: 'refused';
	reason: 'nothing-to-do' | 'unknown-edit' | 'drift' | 'conflict' | 'unrestorable' | 'cannot-write' | 'branch';
	trouble: Trouble;
	paths: string[];
	/** For a conflict: the lines that clash, with markers. */
	conflicts?: {path: string; text: string}[];
}

export type PlanOutcome = {kind: 'planned'; plan: UndoPlan} | Refusal;
export type ApplyOutcome = {kind: 'applied'; plan: UndoPlan; entries: Edit[]} | Refusal;

/** The tree right after one edit, with some earlier ones taken back. */
export interface Trial {
	editId: number;
	without: number[];
}

export type TrialTree =
	/** `merged` has the contents that the store lacks: base64 by state. */
	{kind: 'tree'; states: string[]; merged: Record<string, string>} | {kind: 'lost' | 'conflict'; paths: string[]};

/** Another process holds the store's lock. */
export type StoreBusy = {kind: 'busy'; pid: number | undefined};

export interface Retention {
	maxFileBytes: number;
	editsPerFile: number;
	maxStoreBytes: number;
}
