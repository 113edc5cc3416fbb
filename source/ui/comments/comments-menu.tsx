/** The menu behind `M`: all the comments, and what can be done with each. */
import {type ReactElement, useState} from 'react';
import type {ReviewComment} from '../../model/comments.js';
import {commentPlace} from '../../model/words/comments.js';
import {count} from '../../system/words.js';
import {Choices, type MenuAction} from '../components/choices.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useScreen} from '../state/screen-state.js';
import {useTree} from '../state/tree-state.js';
import {paragraphs} from '../text/line.js';
import {noteLines} from '../text/wrap.js';
import {commentLines, stateWords, useAnswers} from './comment-lines.js';
import {useCommenting} from './use-commenting.js';

const NONE = 'There are no comments. In the review, c writes one on a hunk, a line or some lines.';

export function CommentsMenu(): ReactElement {
	const {width} = usePaneRoom();
	const {closeOverlay, say} = useScreen();
	const {actions} = useTree();
	const {comments, drafts, change, sendDrafts} = useCommenting();
	const answers = useAnswers();
	const [openId, setOpenId] = useState<number>();
	const linesOf = (comment: ReviewComment) => commentLines(comment, answers, width, `${commentPlace(comment)}: `);
	const closing = (act: () => unknown) => () => {
		closeOverlay();
		return act();
	};

	const open = comments.find(({id}) => id === openId);
	if (open) {
		const isWaiting = open.state === 'waiting';
		const withdraw = async () => {
			await actions.withdrawComment(open.id);
			say(isWaiting ? 'Withdrawn.' : 'Withdrawn. The agent is told so at its next step.');
		};
		const choices = [
			...(isWaiting ? [{label: 'Change it', act: closing(() => change(open))}] : []),
			{label: 'Withdraw it', act: withdraw},
			{label: 'Back to the list', act: () => setOpenId(undefined)},
		];
		return <Choices key={open.id} title={commentPlace(open)} choices={choices} preview={linesOf(open)} />;
	}

	const choices = comments.map((comment): MenuAction => {
		const label = `${commentPlace(comment)}, ${stateWords(comment)}: ${comment.text.replace(/\s+/g, ' ')}`;
		return {label, act: () => setOpenId(comment.id), preview: linesOf(comment)};
	});
	if (drafts.length > 0) {
		const preview = paragraphs(...drafts.map(linesOf));
		choices.unshift({label: `Send ${count(drafts.length, 'comment')}`, act: closing(sendDrafts), preview});
	}
	const none = [{label: 'Close', act: closeOverlay, preview: noteLines(NONE, width)}];
	return <Choices title="Comments" choices={choices.length > 0 ? choices : none} />;
}
