import type {Stats} from 'node:fs';
import {FSWatcher} from 'chokidar';

type Scan = FSWatcher['createScanStream'];

/**
 * chokidar for folders alone. Its own listing has an `lstat` of every file under way at once, which at 50,000 files
 * takes 80 MB and two thirds of its time. No option turns that off, so this overrides an internal method of the
 * version that is bundled.
 */
export class FolderWatcher extends FSWatcher {
	override createScanStream(...[folder, options]: Parameters<Scan>): ReturnType<Scan> {
		const isWanted = options?.directoryFilter;
		return super.createScanStream(folder, {
			...options,
			alwaysStat: false,
			fileFilter: () => false,
			directoryFilter: entry => {
				// Of a listed entry, chokidar asks only what kind it is.
				entry.stats = entry.dirent as unknown as Stats;
				return typeof isWanted !== 'function' || isWanted(entry);
			},
		});
	}
}
