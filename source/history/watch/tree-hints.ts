import {type FSWatcher, watch} from 'node:fs';
import {parentOf} from '../../system/paths.js';
import type {HintListener, Hints} from './hints.js';

/** One watch for the whole tree. On macOS, watches of single folders all fail once there are about 4,000. */
export function treeHints(root: string, listener: HintListener): Hints {
	function onEvent(_: string, path: string | null): void {
		// The system names no file when it has dropped events.
		if (!path) listener.onDoubt('');
		else if (listener.wants(parentOf(path))) listener.onHint(path);
	}
	let watcher: FSWatcher | undefined;
	try {
		watcher = watch(root, {recursive: true}, onEvent).on('error', listener.onFailure);
		listener.onDoubt('');
	} catch (error) {
		listener.onFailure(error as NodeJS.ErrnoException);
	}
	return {ready: true, include() {}, close: async () => watcher?.close()};
}
