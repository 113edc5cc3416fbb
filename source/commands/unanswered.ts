import type {CheckReport} from '../model/problems.js';

export const unanswered = (reason: string): CheckReport => ({
	status: 'incomplete',
	problems: [],
	unchecked: [{language: 'all', files: 0, reason, incomplete: true}],
	older: 0,
});
