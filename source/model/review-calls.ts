/** What a client can ask about selections and the past. */

import type {FileDiff, PatchOutcome, Version} from './diffs.js';
import type {ChangedFiles, EditSelection, LostFile, NamedMoment, Part, ReviewFile} from './review.js';

export interface ReviewCalls {
	changedFiles(selection: EditSelection): ChangedFiles;
	/** By their present paths. A file in which nothing is left to see is left out. */
	reviewFiles(selection: EditSelection, paths: string[]): ReviewFile[];
	netDiff(selection: EditSelection, paths: string[], withHunks: boolean): {diffs: FileDiff[]; lost: LostFile[]};
	/** It leaves out the `ignored` files, which git ignores and `paths` does not name. */
	netPatch(selection: EditSelection, paths: string[]): {patch: PatchOutcome; lost: LostFile[]; ignored: string[]};
	keep(selection: EditSelection, parts: Part[]): void;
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
	present: ['netDiff', 'netPatch', 'momentRange', 'nameMoment', 'bytesAt'],
	reading: ['changedFiles', 'reviewFiles', 'pathsAt', 'versionAt'],
	other: ['keep', 'unkeep', 'namedMoments'],
} as const;
