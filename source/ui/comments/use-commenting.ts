/** Writing comments, and sending them together. */
import type {CommentDraft, ReviewComment} from '../../model/comments.js';
import {commentPlace} from '../../model/words/comments.js';
import {count} from '../../system/words.js';
import {useScreen} from '../state/screen-state.js';
import {useModel, useTree} from '../state/tree-state.js';

/** By place, so that an Escape too many loses no words. */
const abandoned = new Map<string, string>();

export function useCommenting() {
	const {ask, say} = useScreen();
	const {actions, store} = useTree();
	const comments = useModel(model => model.comments);
	const drafts = comments.filter(({isDraft}) => isDraft);

	function write(draft: Omit<CommentDraft, 'text'>, onSaved: () => unknown): void {
		const place = commentPlace(draft);
		ask({
			label: `Comment on ${place}`,
			start: abandoned.get(place),
			onCancel: text => void abandoned.set(place, text),
			async onAnswer(text) {
				abandoned.set(place, text);
				await actions.addComment({...draft, text});
				abandoned.delete(place);
				say('Saved. Your comments are sent together when you leave the review, or with M.');
				onSaved();
			},
		});
	}

	function change(comment: ReviewComment): void {
		const onAnswer = (text: string) => actions.changeComment(comment.id, text);
		ask({label: `Comment on ${commentPlace(comment)}`, start: comment.text, onAnswer});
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
