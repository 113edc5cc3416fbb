import type {Edit} from './edits.js';

/** A line, counted from 1 in the file as it was after `editId` or else as it is. Or an edit itself. */
export type WhyRequest = {path: string; line: number; editId?: number} | {editId: number};

/** What is behind a line. */
export interface LineOrigin {
	/** The line itself. */
	text?: string;
	/** Left out if the line is older than the history. */
	edit?: Edit;
	/** Of the edit's turn. */
	prompt?: string;
}
