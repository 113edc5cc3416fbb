/** What the person has to say to a session about some lines. */
export interface ReviewComment {
	sessionId: string;
	/** Relative to the project, or absolute for a file of another working tree. */
	path: string;
	/** The first and the last, in the file as it was when the comment was written. Left out for the whole file. */
	lines?: [number, number];
	text: string;
}

/** In characters. The client moves a long message to a file, where the agent may not look. */
export const LONGEST_COMMENT = 2000;
