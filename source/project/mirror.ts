import {mkdirSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {namesIn} from '../system/folder-names.js';
import {foldersAbove, isWithin} from '../system/paths.js';

/**
 * Makes an empty folder for a copy of `root`, at the same path below `top`, and links to everything round it. A tool
 * then finds above the copy what it finds above the project. Returns that folder.
 */
export function mirrorSurroundings(root: string, top: string): string {
	mkdirSync(top + root, {recursive: true, mode: 0o700});
	for (const folder of [...foldersAbove(root), '/']) {
		const others = namesIn(folder)
			.map(name => join(folder, name))
			.filter(path => !isWithin(path, root));
		for (const path of others) {
			// Tools ask whether it is there, and must not write to the real one.
			if (path.endsWith('/.git')) mkdirSync(top + path);
			else symlinkSync(path, top + path);
		}
	}
	return top + root;
}
