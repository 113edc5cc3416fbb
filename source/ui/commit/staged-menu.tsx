import type {ReactElement} from 'react';
import type {StageOutcome} from '../../model/staging.js';
import {stagingNotes} from '../../model/words/review.js';
import {Choices} from '../components/choices.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useScreen} from '../state/screen-state.js';
import {paragraphs} from '../text/line.js';
import {noteLines, wrapText} from '../text/wrap.js';
import {stagedWords, useCommit} from './commit-state.js';

/** Names what could not be staged, and what is staged without having been kept. */
export function StagedMenu({outcome}: {outcome: StageOutcome}): ReactElement {
	const {width} = usePaneRoom();
	const {closeOverlay} = useScreen();
	const {commit} = useCommit();
	function commitAllTheSame(): unknown {
		closeOverlay();
		return commit();
	}
	const choices = [
		{label: 'Close', act: closeOverlay},
		{label: 'Commit all that is staged', act: commitAllTheSame},
	];
	const preview = paragraphs(
		wrapText(stagingNotes(outcome).join('\n'), width, {color: 'yellow'}),
		wrapText(stagedWords(outcome), width),
		noteLines('"git add" stages a whole file, and "git restore --staged" takes one out.', width),
	);
	return <Choices title="Staged" choices={choices} preview={preview} />;
}
