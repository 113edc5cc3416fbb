/** Puts comments into words for their agent. Invariant: those sent together are parted only if no message can hold them. */
import {resolve} from 'node:path';
import type {CommentRecord} from '../../model/comments.js';
import {groupBy} from '../../system/collections.js';
import {commentNotice, MORE_COMMENTS, withdrawalNotice} from './notices.js';

export interface MessageRoom {
	/** What is left in this message, and what an empty one holds. */
	left: number;
	whole: number;
	sizeOf(text: string): number;
	/** For an agent that works in another tree, paths are given from the top. */
	root?: string;
}

/** The oldest of them, as far as they fit. */
export function commentMessage(due: readonly CommentRecord[], {left, whole, sizeOf, root}: MessageRoom) {
	function noticeOf({anchor, text, isWithdrawn}: CommentRecord): string {
		const comment = {path: root ? resolve(root, anchor.path) : anchor.path, lines: anchor.lines, text};
		return isWithdrawn ? withdrawalNotice(comment) : commentNotice(comment);
	}
	const lengthOf = (records: readonly CommentRecord[]) =>
		records.reduce((sum, record) => sum + sizeOf(noticeOf(record)) + 1, MORE_COMMENTS.length + 1);
	const parts = [...groupBy(due, ({sentAt}) => sentAt).values()].flatMap(batch =>
		lengthOf(batch) <= whole ? [batch] : batch.map(record => [record]),
	);
	const told: CommentRecord[] = [];
	for (const part of parts) {
		if (lengthOf([...told, ...part]) > left) break;
		told.push(...part);
	}
	const hasMore = told.length > 0 && told.length < due.length;
	return {told, notices: [...told.map(noticeOf), ...(hasMore ? [MORE_COMMENTS] : [])]};
}
