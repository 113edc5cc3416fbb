import {existsSync, readFileSync} from 'node:fs';
import {join, relative} from 'node:path';
import {ownPath} from '../../agents/authors/call-places.js';
import {memoized} from '../../system/collections.js';
import {unlessSystemError} from '../../system/errors.js';
import type {FileFinder} from './read-output.js';

const MOST_LOOKUPS = 5000;

function goModuleIn(folder: string): string | undefined {
	const text = unlessSystemError(() => readFileSync(join(folder, 'go.mod'), 'utf8'));
	return /^\uFEFF?module (\S+)/m.exec(text ?? '')?.[1];
}

/**
 * Finds a file that a runner has printed, below one of `folders`. Its path may begin with a Go module's name or
 * with a container's folder, so ever less of it is tried. One that is not found stays as it was printed.
 */
export function fileFinder(root: string, folders: readonly string[]): FileFinder {
	let lookups = 0;
	const exists = memoized((path: string) => lookups++ < MOST_LOOKUPS && existsSync(path));
	const moduleAt = memoized(goModuleIn);
	return (file, hint) => {
		const own = file.startsWith('/') ? ownPath(root, file) : undefined;
		if (own) return own;
		const parts = file.split('/');
		const starts = [...(hint ? folders.map(folder => join(folder, hint)) : []), ...folders, root];
		const top = starts.find(start => moduleAt(start) === file);
		if (top) return relative(root, top) || '.';
		for (let dropped = 0; dropped < parts.length; dropped++) {
			const rest = parts.slice(dropped).join('/');
			const found = starts.map(start => join(start, rest)).find(exists);
			if (found) return relative(root, found) || '.';
		}
		return file.replace(/^\.\//, '');
	};
}
