/** Staging and committing. Both run in the screen's process, which has the person's own environment. */
import type {HistoryActions} from '../../model/actions.js';
import type {StageOutcome} from '../../model/staging.js';
import {stagingNotes} from '../../model/words/review.js';
import {count} from '../../system/words.js';
import {useCommenting} from '../comments/use-commenting.js';
import {useKeys} from '../hooks/use-keys.js';
import {useTerminal} from '../hooks/use-terminal.js';
import {useScreen} from '../state/screen-state.js';
import {shareHook} from '../state/share-hook.js';
import {useTree} from '../state/tree-state.js';

export interface Git {
	stage(root: string, history: HistoryActions): Promise<StageOutcome>;
	hasStaged(root: string): boolean;
	/** It needs the terminal. Gives the new commit's short id and subject, if one was made. */
	commit(root: string): Promise<string | undefined>;
}

export const stagedWords = ({staged}: StageOutcome): string =>
	staged.length > 0 ? `Staged what you kept in ${count(staged.length, 'file')}.` : 'Nothing more was staged.';

function useCommitState({git}: {git: Git}) {
	const {terminal} = useTerminal();
	const {say, openOverlay} = useScreen();
	const {root, actions} = useTree();
	const {send} = useCommenting();

	async function commit(): Promise<void> {
		if (!git.hasStaged(root)) return say('Nothing is staged. In the review, space keeps a hunk for the commit.');
		const made = await terminal.lend(() => git.commit(root));
		// Only now, since an agent that wakes changes files under the commit's hooks.
		say(made === undefined ? 'No commit was made. What you kept is staged.' : `Committed ${made}. ${await send()}`);
	}

	/** The person first sees each way in which the index is not just what they kept. */
	async function stage(next: (outcome: StageOutcome) => unknown): Promise<unknown> {
		const outcome = await git.stage(root, actions);
		return stagingNotes(outcome).length > 0 ? openOverlay({kind: 'staged', outcome}) : next(outcome);
	}

	return {commit, stage};
}

export const [CommitProvider, useCommit] = shareHook(useCommitState);

export function CommitKeys(): null {
	const {say, overlay} = useScreen();
	const {commit, stage} = useCommit();
	useKeys({stage: () => stage(outcome => say(stagedWords(outcome))), commit: () => stage(commit)}, !overlay);
	return null;
}
