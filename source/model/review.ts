import type {DiffHunk, FileDiff} from './diffs.js';

/** The changes that a review or a net diff is about. */
export type EditSelection =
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
	/** Narrows a hunk to these of its `lines`, counted from 0. */
	lines?: number[];
}

export interface ChangedFile extends Pick<FileDiff, 'path' | 'fromPath' | 'change'> {
	/** Where the file is by now. It names the file in requests. */
	pathNow: string;
	/** Left out where only a comparison would tell. */
	lines?: FileDiff['lines'];
}

/** A file of which a version that is needed is no longer kept. */
export interface LostFile {
	path: string;
	/** The edit from which on all its versions are. */
	keptFrom: number;
}

export interface ChangedFiles {
	files: ChangedFile[];
	lost: LostFile[];
}

/** A hunk, or all that was changed in a file. */
export interface Reviewable {
	/** It changes with the content, so that nothing is kept or dropped but what was seen. */
	key: string;
	editIds: number[];
	isKept: boolean;
	/** It holds lines that someone else changed on top of the selected edits. */
	isShared: boolean;
}

export interface ReviewHunk extends DiffHunk, Reviewable {
	since: 'unchanged' | 'changed' | 'taken-back';
	/** Names those that it adds, such as `@ts-ignore`. */
	suppressions?: string[];
}

export interface ReviewFile extends FileDiff, Reviewable {
	pathNow: string;
	hunks: ReviewHunk[];
	isGenerated: boolean;
	/** The whole of the later side, for more context. */
	newLines: string[];
	/** For each of those, its number in the present file, or 0 if it is gone. Left out if they are the same. */
	numbersNow?: number[];
}

export interface NamedMoment {
	name: string;
	/** The latest edit when it was named. */
	editId: number;
	time: number;
}
