import {type FSWatcher, watch} from 'node:fs';
import {basename, dirname} from 'node:path';
import {stampOf, statOf} from './folders.js';

const POLL_MS = 1000;

/** Follows one file through replacement and deletion, on disks that give no events too. Returns the way to stop. */
export function watchFile(path: string, onChange: () => void): () => void {
	let stamp = stampOf(statOf(path));
	function look(): void {
		const previous = stamp;
		stamp = stampOf(statOf(path));
		if (stamp !== previous) onChange();
	}
	const timer = setInterval(look, POLL_MS);
	let watcher: FSWatcher | undefined;
	try {
		watcher = watch(dirname(path), (_, name) => name === basename(path) && look());
		watcher.on('error', look);
	} catch {
		// The timer does the job alone, a little later.
	}
	return () => {
		clearInterval(timer);
		watcher?.close();
	};
}
