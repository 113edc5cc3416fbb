import type {Edit, Trial} from '../history/types.js';
import type {HistoryActions} from '../model/actions.js';

/** Each use stands alone, so that a bisect never holds the store while its command runs. */
export type AskHistory = <Result>(use: (history: HistoryActions) => Promise<Result>) => Promise<Result>;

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

export interface Finding {
	/** Oldest first. Several, if none of them can be taken back alone. */
	edits: Edit[];
	/** What the command does on the present tree without them. */
	withoutThem: Verdict;
	/** The end of its output at the first failure. */
	output: string;
	/** Files that were not the copy's own, and those that stayed as they are now. */
	shared: string[];
	unversioned: string[];
	runs: number;
}
