/** The first line and the last, counted from 1. */
export type LineRange = [number, number];

export interface CommentDraft {
	/** By default, the session whose edit last touched the file, or else the latest live one. */
	sessionId?: string;
	/** Relative to the project. */
	path: string;
	/** Left out for the whole file. */
	lines?: LineRange;
	/** May have several lines. */
	text: string;
}

/** What the person has to say to a session about some lines. `path` and `lines` follow the file as it changes. */
export interface ReviewComment extends CommentDraft {
	id: number;
	sessionId: string;
	state: 'waiting' | 'delivered' | 'answered';
	/** A draft is waiting too, but no agent gets it until it is sent. */
	isDraft: boolean;
	/** The agent's first edit after delivery that changed those lines or their direct neighbours. */
	answerEditId?: number;
}

export interface CommentActions {
	/** Oldest first. */
	comments(): Promise<readonly ReviewComment[]>;
	/** Stores a draft, and gives its id. */
	addComment(draft: CommentDraft): Promise<number>;
	/** Sends these drafts together, by default all. Gives how many. */
	sendComments(ids?: number[]): Promise<number>;
	/** Refuses one that has been delivered. */
	changeComment(id: number, text: string): Promise<void>;
	/** An agent that has had it is told so at its next hook. */
	withdrawComment(id: number): Promise<void>;
}

/** Where a comment sits, as of one edit. */
export interface CommentAnchor extends Pick<CommentDraft, 'path' | 'lines'> {
	editId: number;
	/** The file's state in which `lines` are counted. With no instance running, it can be ahead of the log. */
	version?: string;
}

/** A comment as it is stored. */
export interface CommentRecord extends Pick<ReviewComment, 'id' | 'sessionId' | 'text' | 'answerEditId'> {
	anchor: CommentAnchor;
	/** Those that were sent together have the same. */
	sentAt?: number;
	/** `editId` was the latest edit then. */
	delivery?: {time: number; editId: number};
	/** The edits there since its delivery, by anyone: an edit's author can turn up later. */
	touchedBy: number[];
	/** Such a one is kept only until its agent has been told. */
	isWithdrawn: boolean;
}

/** In characters. The client moves a long message to a file, where the agent may not look. */
export const LONGEST_COMMENT = 2000;
