/** The comments that wait for their session's next hook. Invariant: each is stored until it has been handed over. */

import {commentNotice} from '../agents/answers/notices.js';
import type {LiveHistory} from '../history/live-history.js';
import type {ReviewComment} from '../model/comments.js';
import {LONGEST_COMMENT} from '../model/comments.js';
import {UserError} from '../system/errors.js';
import {count} from '../system/words.js';

export class Comments {
	/** Oldest first; a new array with each change. */
	waiting: readonly ReviewComment[] = [];

	constructor(
		private readonly history: LiveHistory,
		private readonly onChange: () => void,
	) {}

	async load(): Promise<void> {
		this.waiting = await this.history.recorder.comments();
	}

	add(comment: ReviewComment): void {
		if (comment.text.length > LONGEST_COMMENT) {
			const cause = `A comment can have up to ${count(LONGEST_COMMENT, 'character')}.`;
			throw new UserError({cause, nextStep: 'Shorten it, or say it in the session itself.'});
		}
		this.#set([...this.waiting, comment]);
	}

	/** As notices: the session's oldest comments, as far as they fit in that many characters. */
	take(sessionId: string, room: number): string[] {
		let length = 0;
		const own = this.waiting.filter(comment => comment.sessionId === sessionId);
		const fitting = own.filter(comment => {
			length += commentNotice(comment).length + 1;
			return length <= room;
		});
		if (fitting.length > 0) this.#set(this.waiting.filter(comment => !fitting.includes(comment)));
		return fitting.map(commentNotice);
	}

	#set(waiting: readonly ReviewComment[]): void {
		this.waiting = waiting;
		void this.history.unlessFailed(this.history.recorder.saveComments(waiting));
		this.onChange();
	}
}
