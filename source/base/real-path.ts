import {realpathSync} from 'node:fs';
import {basename, dirname, isAbsolute, join, relative} from 'node:path';

/** Resolves links as far as the path exists, so that a deleted file has a real path too. */
export function realPath(path: string): string {
	try {
		return realpathSync.native(path);
	} catch {
		return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
	}
}

/** The path relative to the project, or undefined when it lies outside. */
export function insideProject(root: string, real: string): string | undefined {
	const path = relative(root, real);
	return path === '..' || path.startsWith('../') || isAbsolute(path) ? undefined : path;
}
