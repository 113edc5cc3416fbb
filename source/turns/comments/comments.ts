/**
 * One tree's comments, from draft to answer.
 * Invariant: each change is made here at once and stored afterwards, so a hook never gets one twice, or one that is withdrawn.
 */

import {commentMessage, type MessageRoom} from '../../agents/answers/comment-message.js';
import {publishDue} from '../../agents/due-comments.js';
import {presentSession} from '../../agents/successors.js';
import type {Recorder} from '../../history/recorder/create-recorder.js';
import {sessionIdsOf} from '../../model/agent-id.js';
import type {CommentActions, CommentDraft, CommentRecord, ReviewComment} from '../../model/comments.js';
import {LONGEST_COMMENT} from '../../model/comments.js';
import {UserError} from '../../system/errors.js';
import type {Remote} from '../../system/remote.js';
import {count} from '../../system/words.js';
import {advanced, publicComment} from './progress.js';

/** Of each: those that wait, of which none is ever dropped, and those that have been delivered. */
const MOST_COMMENTS = 200;

interface Surroundings {
	/** The live session that was last at work in this tree. */
	latestSession(): string | undefined;
	onChange?(): void;
}

function checkedText(typed: string): string {
	const text = typed.trimEnd();
	if (text === '') throw new UserError({cause: 'The comment is empty.', nextStep: 'Say what should change.'});
	if (text.length <= LONGEST_COMMENT) return text;
	const cause = `A comment can have up to ${count(LONGEST_COMMENT, 'character')}.`;
	throw new UserError({cause, nextStep: 'Shorten it, or say it in the session itself.'});
}

const isDue = ({sentAt, delivery, isWithdrawn}: CommentRecord): boolean => isWithdrawn || (!!sentAt && !delivery);

export class Comments {
	/** Oldest first; a new array with each change. */
	listed: readonly ReviewComment[] = [];
	#records = new Map<number, CommentRecord>();
	#following: Promise<unknown> = Promise.resolve();
	#nextFollow: Promise<void> | undefined;

	constructor(
		private readonly root: string,
		private readonly recorder: Remote<Recorder>,
		private readonly surroundings: Surroundings,
	) {}

	/** Also for after a `forget`, which may have erased some. */
	async load(): Promise<void> {
		const stored = await this.recorder.storedComments();
		this.#records = new Map(stored.map(record => [record.id, this.#records.get(record.id) ?? record]));
		this.#publish();
	}

	/** Takes in the edits, authors and reviews that are on record. */
	refresh(): Promise<void> {
		this.#nextFollow ??= this.#following.then(() => {
			this.#nextFollow = undefined;
			return this.#follow();
		});
		this.#following = Promise.allSettled([this.#nextFollow]);
		return this.#nextFollow;
	}

	/** `ready` resolves once they are loaded, and `caughtUp` once the disk is recorded too. */
	actions(ready: () => Promise<unknown>, caughtUp = ready): CommentActions {
		return {
			comments: async () => {
				await caughtUp();
				await this.refresh();
				return this.listed;
			},
			addComment: draft => caughtUp().then(() => this.#add(draft)),
			sendComments: ids => ready().then(() => this.#send(ids)),
			changeComment: (id, text) => ready().then(() => this.#change(id, text)),
			withdrawComment: id => ready().then(() => this.#withdraw(id)),
		};
	}

	hasDue(sessionId: string): boolean {
		return this.#dueTo(sessionId).length > 0;
	}

	/** The notices for a session, which count as told from now on. `editId` is the latest edit. */
	take(sessionId: string, room: MessageRoom, editId: number): {notices: string[]; stored: Promise<void>} {
		const {told, notices} = commentMessage(this.#dueTo(sessionId), room);
		const delivery = {time: Date.now(), editId};
		const delivered = told.filter(({isWithdrawn}) => !isWithdrawn).map(each => ({...each, sessionId, delivery}));
		const withdrawnIds = told.filter(({isWithdrawn}) => isWithdrawn).map(({id}) => id);
		return {notices, stored: this.#save(delivered, withdrawnIds)};
	}

	/** A withdrawal means nothing to a successor, which never had the comment. */
	#dueTo(sessionId: string): CommentRecord[] {
		const addressee = (record: CommentRecord) =>
			record.isWithdrawn ? record.sessionId : presentSession(record.sessionId);
		return this.#where(record => isDue(record) && addressee(record) === sessionId);
	}

	async #add(draft: CommentDraft): Promise<number> {
		const text = checkedText(draft.text);
		if (this.#where(({delivery}) => !delivery).length >= MOST_COMMENTS) {
			const cause = `${count(MOST_COMMENTS, 'comment')} are waiting already.`;
			throw new UserError({cause, nextStep: 'Have them delivered, or withdraw some.'}, 1);
		}
		const sessionId = draft.sessionId ?? (await this.#sessionFor(draft.path));
		const record = await this.recorder.storeComment({
			...draft,
			text,
			sessionId: sessionId && presentSession(sessionId),
		});
		this.#records.set(record.id, record);
		this.#publish();
		return record.id;
	}

	async #sessionFor(path: string): Promise<string | undefined> {
		const edits = await this.recorder.edits(path);
		return sessionIdsOf(edits.toReversed())[0] ?? this.surroundings.latestSession();
	}

	async #send(ids?: readonly number[]): Promise<number> {
		const sentAt = Date.now();
		const drafts = this.#where(record => !record.sentAt && (!ids || ids.includes(record.id)));
		await this.#save(drafts.map(draft => ({...draft, sentAt})));
		return drafts.length;
	}

	async #change(id: number, text: string): Promise<void> {
		const record = this.#get(id);
		if (!record.delivery) return this.#save([{...record, text: checkedText(text)}]);
		const cause = `Comment ${id} has been delivered, so it cannot be changed.`;
		throw new UserError({cause, nextStep: 'Withdraw it, or write another.'}, 1);
	}

	async #withdraw(id: number): Promise<void> {
		const record = this.#get(id);
		return record.delivery ? this.#save([{...record, isWithdrawn: true}]) : this.#save([], [id]);
	}

	async #follow(): Promise<void> {
		if (this.#records.size === 0) return;
		const followed = await this.recorder.followComments([...this.#records.values()]);
		const changed: CommentRecord[] = [];
		const removedIds = this.#where(({delivery}) => !!delivery)
			.slice(0, -MOST_COMMENTS)
			.map(({id}) => id);
		for (const {id, anchor, touches} of followed) {
			// It may have been delivered, changed or withdrawn meanwhile.
			const record = this.#records.get(id);
			if (!record) continue;
			const next = advanced(record, anchor, touches);
			if (!next) removedIds.push(id);
			else if (JSON.stringify(next) !== JSON.stringify(record)) changed.push(next);
		}
		await this.#save(changed, removedIds);
	}

	#get(id: number): CommentRecord {
		const record = this.#records.get(id);
		if (record && !record.isWithdrawn) return record;
		throw new UserError({cause: `There is no comment ${id}.`, nextStep: '"sidelight comment" lists them.'});
	}

	#where(holds: (record: CommentRecord) => boolean): CommentRecord[] {
		return [...this.#records.values()].filter(holds);
	}

	async #save(changed: readonly CommentRecord[], removedIds: readonly number[] = []): Promise<void> {
		if (changed.length + removedIds.length === 0) return;
		for (const record of changed) this.#records.set(record.id, record);
		for (const id of removedIds) this.#records.delete(id);
		this.#publish();
		await this.recorder.saveComments(changed, removedIds);
	}

	#publish(): void {
		this.listed = this.#where(({isWithdrawn}) => !isWithdrawn).map(publicComment);
		const due = this.#where(isDue).map(({sessionId, sentAt = 0, isWithdrawn}) => ({
			sessionId,
			sentAt: isWithdrawn ? 0 : sentAt,
		}));
		publishDue(this.root, due);
		this.surroundings.onChange?.();
	}
}
