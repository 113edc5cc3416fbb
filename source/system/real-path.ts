import {realpathSync} from 'node:fs';
import {basename, dirname, join, relative} from 'node:path';
import {unlessSystemError} from './errors.js';
import {isWithin} from './paths.js';

/** Resolves links as far as the path exists, so that a deleted file has a real path too. */
export function realPath(path: string): string {
	const real = unlessSystemError(() => realpathSync.native(path));
	return real ?? (dirname(path) === path ? path : join(realPath(dirname(path)), basename(path)));
}

/** The path relative to the project, or undefined when it lies outside. */
export function insideProject(root: string, real: string): string | undefined {
	const path = relative(root, real);
	return isWithin('..', path) ? undefined : path;
}
