import {watch} from 'node:fs';
import {basename, dirname} from 'node:path';
import {unlessSystemError} from '../../system/errors.js';
import {changeKeyOf, statOf} from '../../system/stats.js';

const POLL_MS = 1000;

/** Follows one file through replacement and deletion, on disks that give no events too. Returns the way to stop. */
export function watchFile(path: string, onChange: () => void): () => void {
	let changeKey = changeKeyOf(statOf(path));
	function look(): void {
		const previous = changeKey;
		changeKey = changeKeyOf(statOf(path));
		if (changeKey !== previous) onChange();
	}
	const timer = setInterval(look, POLL_MS);
	// If the system refuses a watch, the timer does the job alone, a little later.
	const watcher = unlessSystemError(() =>
		watch(dirname(path), (_, name) => {
			if (name === basename(path)) look();
		}),
	);
	watcher?.on('error', look);
	return () => {
		clearInterval(timer);
		watcher?.close();
	};
}
