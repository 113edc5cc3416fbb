import {basename} from 'node:path';
import {shellWord} from '../system/shell-word.js';
import {storeDir} from './places.js';
import {likelyFormerRoot, storedHistories} from './project-record.js';

const labelOf = (storeFolder: string): string => basename(storeFolder).replace(/-\w+$/, '');

/** One line for a project with no history, if another history may have been its own. */
export function adoptionHint(root: string): string | undefined {
	const former = likelyFormerRoot(root);
	if (former)
		return `If this project was at ${former}, take its history over with: sidelight adopt ${shellWord(former)}`;
	// Format 1 kept only the folder's name.
	const hasNamesake = storedHistories().some(
		({folder, record}) => !record && folder !== storeDir(root) && labelOf(folder) === labelOf(storeDir(root)),
	);
	if (!hasNamesake) return undefined;
	return 'If this project has moved, take its history over with: sidelight adopt <old-folder>';
}
