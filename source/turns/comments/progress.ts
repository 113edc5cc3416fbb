/** What has become of a comment: where it is, whether it is answered, and whether it is still of interest. */
import {presentSession} from '../../agents/successors.js';
import type {CommentTouch} from '../../history/recorder/comment-methods.js';
import type {CommentAnchor, CommentRecord, ReviewComment} from '../../model/comments.js';

const DELIVERED_LISTED_MS = 7 * 24 * 3_600_000;
const MOST_TOUCHES = 50;

export function publicComment(record: CommentRecord): ReviewComment {
	const {id, sessionId, text, anchor, sentAt, delivery, answerEditId} = record;
	const progress = answerEditId === undefined ? 'delivered' : 'answered';
	const state = delivery ? progress : 'waiting';
	return {id, sessionId, path: anchor.path, lines: anchor.lines, text, state, isDraft: !sentAt, answerEditId};
}

/** Undefined once it is old, or its answer has been kept, committed or dropped from the history. */
export function advanced(
	record: CommentRecord,
	anchor: CommentAnchor,
	touches: readonly CommentTouch[],
): CommentRecord | undefined {
	const {delivery, answerEditId} = record;
	const sessionId = presentSession(record.sessionId);
	if (!delivery) return {...record, anchor, sessionId};
	const since = touches.filter(({editId}) => editId > delivery.editId);
	const answer = since.find(touch => touch.sessionId && presentSession(touch.sessionId) === sessionId);
	const isAnswerGone = answerEditId !== undefined && !since.some(({editId}) => editId === answerEditId);
	const isSettled = !record.isWithdrawn && (answer?.isKept || isAnswerGone);
	if (isSettled || delivery.time < Date.now() - DELIVERED_LISTED_MS) return undefined;
	const upToAnswer = since.map(({editId}) => editId).filter(id => !answer || id <= answer.editId);
	return {...record, anchor, touchedBy: upToAnswer.slice(-MOST_TOUCHES), answerEditId: answer?.editId};
}
