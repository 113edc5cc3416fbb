/** What a client can ask about selections and the past. */

import type {FileDiff, PatchOutcome, Version} from './diffs.js';
import type {ChangedFiles, EditSelection, LostFile, NamedMoment, Part, ReviewFile} from './review.js';
import type {DecidedFile, FileInIndex, KeptVersion} from './staging.js';

export interface StagingCalls {
	decidedFiles(): DecidedFile[];
	/** For one of those. Null if the index does not have it. */
	keptVersion(path: string, indexed: FileInIndex | null): KeptVersion;
	/** The files that an agent has staged, and that are still to review. */
	stagedByAgents(): string[];
}

export interface ReviewCalls extends StagingCalls {
	changedFiles(selection: EditSelection): ChangedFiles;
	/** By their present paths. A file in which nothing is left to see is left out. */
	reviewFiles(selection: EditSelection, paths: string[]): ReviewFile[];
	netDiff(selection: EditSelection, paths: string[], withHunks: boolean): {diffs: FileDiff[]; lost: LostFile[]};
	/** It leaves out the `ignored` files, which git ignores and `paths` does not name. */
	netPatch(selection: EditSelection, paths: string[]): {patch: PatchOutcome; lost: LostFile[]; ignored: string[]};
	keep(selection: EditSelection, parts: Part[]): void;
	/** Keeps all that these edits did. */
	keepEdits(editIds: number[]): void;
	/** Takes files off the review whose changes can no longer be shown. */
	keepLost(paths: string[]): void;
	/**
	 * The edited files that are not yet committed, or that an agent has committed and are not yet reviewed.
	 * Undefined if the store cannot be read.
	 */
	unfinishedFiles(): string[] | undefined;
	/** Remembers the keys of the hunks that a command has printed, by path. */
	noteShown(selectionName: string, files: [string, string[]][]): void;
	/** Null for a file that has not been shown. */
	shownKeys(selectionName: string, paths: string[]): (string[] | null)[];
	/** The shell commands that agents are running now. */
	runningCommands(): string[];
	/** Reverses the latest `keep`. Gives the edits that it was about. */
	unkeep(): number[];
	namedMoments(): NamedMoment[];
	/** Gives the latest edit's id. */
	nameMoment(name: string): number;
	/** The first and the last edit that a moment can be named by. */
	momentRange(): {first: number; last: number};
	pathsAt(editId: number): string[];
	versionAt(path: string, editId: number): Version;
	/** `base64` is undefined if the stored copy is damaged. */
	bytesAt(path: string, editId: number): {base64: string | undefined; isLink: boolean};
}

/** Their names, sorted as in `actions.ts`. */
export const REVIEW_CALLS = {
	present: ['netDiff', 'netPatch', 'momentRange', 'nameMoment', 'bytesAt', 'decidedFiles'],
	reading: ['changedFiles', 'reviewFiles', 'pathsAt', 'versionAt'],
	other: [
		...(['keep', 'keepEdits', 'keepLost', 'unkeep', 'noteShown', 'shownKeys', 'namedMoments'] as const),
		...(['runningCommands', 'keptVersion', 'stagedByAgents', 'unfinishedFiles'] as const),
	],
} as const;
