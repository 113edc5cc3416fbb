import {likelyFormerRoot} from './project-record.js';
import {shellWord} from './shell-word.js';

/** One line for a project with no history, if some history has lost its folder. */
export function adoptionHint(root: string): string | undefined {
	const former = likelyFormerRoot(root);
	return (
		former && `If this project was at ${former}, take its history over with: sidelight adopt ${shellWord(former)}`
	);
}
