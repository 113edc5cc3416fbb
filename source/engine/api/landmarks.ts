/** What happened between the edits, and gives the timeline its story. */
export interface Landmark {
	/** `rewind`: a prompt for which the client had gone back in its conversation. */
	kind: 'prompt' | 'rewind' | 'commit' | 'switch' | 'mark';
	/** In ms since the epoch. */
	time: number;
	/** One line. */
	text: string;
	sessionId?: string;
	/** The latest edit before it, or 0. */
	editId: number;
}
