/** Changes to files, as they are shown. */
import type {ErrorMessage} from '../system/errors.js';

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
	/** The line that declares what its first change lies in, such as a function or a section. Safe to print. */
	heading?: string;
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
	/** The hunks hold and count the lines of a notebook's cells, and not those of its file. */
	isProjected?: boolean;
}

/** The patch is in base64, so that it can cross a socket. */
export type PatchOutcome = {kind: 'patch'; base64: string} | {kind: 'refused'; error: ErrorMessage};
