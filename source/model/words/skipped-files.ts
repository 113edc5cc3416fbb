/** Says which files an undo leaves as they are, and why. The screen and the command line show the same words. */

import {someOf} from '../../system/words.js';
import type {Skipped, SkipReason} from '../undo.js';

const HEADINGS: Record<SkipReason, string> = {
	uncovered: 'Left as they are, since the history does not cover them',
	untracked: 'Left as they are, since they are no longer tracked',
	settings: 'Left as it is, since it holds your hooks and permissions (undo it by name if you mean to)',
	busy: 'Left as they are, since a program keeps changing them',
	'partly-dropped': 'Perhaps not taken back all the way, since their older edits have been dropped',
	'left-out': 'Left out, as you chose',
	unrecorded: 'Also changed by the agent, but not recorded, so left out',
	'other-project': 'The agent also worked here, which is left out (each has its own history: add -C <folder>)',
	conflict: 'Left as they are, since later changes conflict',
	'partly-conflict': 'Changed only where later changes do not conflict',
	markers: 'With conflict markers, for you to settle',
};

/** One line for each reason. */
export const skipLines = (skipped: readonly Skipped[], most = 20): string[] =>
	Object.entries(HEADINGS)
		.map(([reason, heading]) => ({
			heading,
			paths: skipped.filter(each => each.reason === reason).map(each => each.path),
		}))
		.filter(({paths}) => paths.length > 0)
		.map(({heading, paths}) => `${heading}: ${someOf(paths, most)}`);
