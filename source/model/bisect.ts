/** What a bisect asks of the history, and what it finds. */

import type {Edit} from './edits.js';
import type {TestRun} from './test-runs.js';

/** The tree right after one edit, with some earlier ones taken back. */
export interface Trial {
	editId: number;
	without: number[];
	held?: HeldTests;
}

/** Test files that stay as they were right after one edit, whatever moment is tried. */
export interface HeldTests {
	paths: string[];
	editId: number;
}

export type TrialTree =
	/** `merged` has the contents that the store lacks: base64 by state. */
	{kind: 'tree'; states: string[]; merged: Record<string, string>} | {kind: 'lost' | 'conflict'; paths: string[]};

/** From right after one edit to right after another. */
export type Stretch = [first: number, last: number];

export interface BisectRequest {
	root: string;
	/** The program and its arguments. */
	words: readonly string[];
	/** The same for people, and for finding its last pass. */
	command: string;
	/** Relative to the project. */
	folder: string;
	/** Each is the latest edit at that moment. */
	good?: number;
	bad?: number;
	/** For one run. */
	limitSeconds: number;
}

export const USUAL_LIMIT_SECONDS = 600;

/** `skipped`: the command exited with 125. `lost` and `conflict`: that tree cannot be made. */
export type Verdict = 'passed' | 'failed' | 'skipped' | 'lost' | 'conflict';

export interface Progress {
	/** Counted from 1. */
	run: number;
	trial: Trial;
	/** Missing while it runs. */
	verdict?: Verdict;
}

export interface BisectObserver {
	signal: AbortSignal;
	onProgress(progress: Progress): void;
}

/** Where the copy differs from the project as it was. Paths are relative to the project. */
export interface CopyLimits {
	/** Edited files that every run had as they are now, since git ignores them. */
	ignored: string[];
	/** The same, since they have no full history. */
	unversioned: string[];
	/** Files and folders that no run had. */
	tooLarge: string[];
}

export interface Finding extends CopyLimits {
	/** Oldest first. Several, if none of them can be taken back alone. */
	edits: Edit[];
	/** What the command does on the present tree without them. */
	withoutThem: Verdict;
	/** The end of its output at the first failure. */
	output: string;
	/** The search for a later break was given up. */
	mayBeMended: boolean;
	/** The tests that were held fixed. */
	heldTests: string[];
	/** Files of the project that kept changing between runs, so that a run's write to them would not have shown. */
	busy: string[];
	runs: number;
}

/** The edits that the latest bisect has found, if an undo of them mends what failed. */
export interface Culprit {
	editIds: number[];
	command: string;
	/** The names of the tests that failed, as far as they are known. */
	tests: string[];
}

/** They only read. */
export interface BisectCalls {
	/** `tracked` are the files that are there now. */
	bisectBasis(): {oldest: number; tracked: string[]; testRuns: TestRun[]};
	changesSince(editId: number): {
		paths: string[];
		unversioned: string[];
		latest: number;
		edits: Edit[];
		broken: Stretch[];
	};
	trialTree(paths: string[], trial: Trial): TrialTree;
	/** The latest moment up to `through` at which an edit's change was gone, if a later edit has brought it back. */
	lastMomentWithout(editId: number, through: number): number | null;
	/** In base64. Null for one that is not kept. */
	contents(states: string[]): (string | null)[];
	/** The files that are not as last recorded, which happens while nothing is watching. */
	unrecordedFiles(): string[];
}
