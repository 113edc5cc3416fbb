/** One file, before and after some edits. A side on which it does not exist is undefined. */
export interface ChangedText {
	path: string;
	/** Where it was before, if it has moved. */
	fromPath?: string;
	before: string | undefined;
	after: string | undefined;
}
