/** Writing comments, and sending them together. */
import type {CommentDraft, ReviewComment} from '../../model/comments.js';
import {commentPlace} from '../../model/words/comments.js';
import {count} from '../../system/words.js';
import {type Question, useScreen} from '../state/screen-state.js';
import {useModel, useTree} from '../state/tree-state.js';

/** By a new comment's place or a saved one's id, so that an Escape too many loses no words. */
const abandoned = new Map<string, string>();

export function useCommenting() {
	const {ask, say} = useScreen();
	const {actions, store, root} = useTree();
	const comments = useModel(model => model.comments);
	const drafts = comments.filter(({isDraft}) => isDraft);

	/** `wayBack` says how to be asked the same again. */
	function askAndKeep(subject: string, wayBack: string, {label, start = '', onAnswer}: Question): void {
		const key = `${root} ${subject}`;
		ask({
			label,
			start: abandoned.get(key) ?? start,
			onCancel(text) {
				abandoned.delete(key);
				if (text.trim() === '' || text === start) return;
				abandoned.set(key, text);
				say(`Not saved. ${wayBack} to get your text back.`);
			},
			async onAnswer(text) {
				abandoned.set(key, text);
				await onAnswer(text);
				abandoned.delete(key);
			},
		});
	}

	function write(draft: Omit<CommentDraft, 'text'>, onSaved: () => unknown): void {
		const place = commentPlace(draft);
		askAndKeep(place, `Press c at ${place}`, {
			label: `Comment on ${place}`,
			async onAnswer(text) {
				await actions.addComment({...draft, text});
				say('Saved. Your comments are sent together when you leave the review, or with M.');
				onSaved();
			},
		});
	}

	function change(comment: ReviewComment): void {
		askAndKeep(`#${comment.id}`, 'Change the comment again', {
			label: `Comment on ${commentPlace(comment)}`,
			start: comment.text,
			onAnswer: text => actions.changeComment(comment.id, text),
		});
	}

	/** Gives what there is to say of it, which is nothing if there were none. */
	async function send(): Promise<string> {
		if (drafts.length === 0) return '';
		const sent = count(await actions.sendComments(), 'comment');
		const {sessions} = store.get();
		const isOver = ({sessionId}: ReviewComment) => sessions.find(({id}) => id === sessionId)?.state === 'ended';
		return drafts.every(isOver) ? `${sent} will reach the session when it goes on.` : `Sent ${sent}.`;
	}

	async function sendDrafts(): Promise<void> {
		const words = await send();
		if (words) say(words);
	}

	return {comments, drafts, write, change, send, sendDrafts};
}
