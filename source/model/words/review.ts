import type {StageOutcome} from '../staging.js';

/** Each way in which the index is not just what was kept. */
export const stagingNotes = ({leftOut, unreviewed}: StageOutcome): string[] => [
	...leftOut.map(({path, reason}) => `Not staged: ${path}, since ${reason}.`),
	...unreviewed.map(path => `Staged by an agent, and not yet reviewed: ${path}.`),
];

export const lostReviewWords = (files: string): string =>
	`Earlier changes to ${files} are no longer kept, and were never reviewed. "git diff" shows those that are not committed.`;
