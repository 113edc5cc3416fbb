import {existsSync} from 'node:fs';
import {join, relative} from 'node:path';
import {ownPath} from '../../agents/authors/call-places.js';
import {memoized} from '../../system/collections.js';
import type {FileFinder} from './read-output.js';

const MOST_LOOKUPS = 5000;

/**
 * Finds a file that a runner has printed, below one of `folders`. Its path may begin with a Go module's name or
 * with a container's folder, so ever less of it is tried. One that is not found stays as it was printed.
 */
export function fileFinder(root: string, folders: readonly string[]): FileFinder {
	let lookups = 0;
	const exists = memoized((path: string) => lookups++ < MOST_LOOKUPS && existsSync(path));
	return (file, hint) => {
		const own = file.startsWith('/') ? ownPath(root, file) : undefined;
		if (own) return own;
		const parts = file.split('/');
		const starts = hint ? [...folders.map(folder => join(folder, hint)), ...folders] : folders;
		for (let dropped = 0; dropped < parts.length; dropped++) {
			const rest = parts.slice(dropped).join('/');
			const found = starts.map(start => join(start, rest)).find(exists);
			if (found) return relative(root, found) || '.';
		}
		return file.replace(/^\.\//, '');
	};
}
