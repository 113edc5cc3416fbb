/** Putting what has been kept in git's index. */

/** A file of which something has been kept or dropped. */
export interface DecidedFile {
	path: string;
	/** All that it has had, the present one first. */
	names: string[];
	/** The commit that its latest such change was made on. */
	head: string | null;
}

/** What git's index has of a file. Contents are in base64. */
export interface FileInIndex {
	/** Those of the file's names that it has. The rest is about the first. */
	names: string[];
	mode: number;
	/** Each is what the file may have held in the working tree, before git's filters. */
	contents: string[];
}

/** What the index is to have of it. */
export interface KeptVersion {
	/** Whether the index had a version that the history explains to the byte. */
	isExact: boolean;
	/** Left out if that is as it is. */
	write?: {path: string; mode: number; base64: string};
	remove: string[];
	/** Why something that was kept is not in it. */
	leftOut?: string;
}

export interface StageOutcome {
	staged: string[];
	leftOut: {path: string; reason: string}[];
	/** The files that were staged during an agent's call, and are still to review. */
	unreviewed: string[];
}
