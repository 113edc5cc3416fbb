import {basename, dirname, join, resolve} from 'node:path';
import {insideProject, realPath} from '../base/real-path.js';
import {TroubleError} from '../base/trouble.js';
import type {ProjectOption} from './project.js';

/** A file named on the command line, relative to the project. As with git, `-C` is where relative paths start. */
export function projectFile(root: string, named: string, options: ProjectOption): string {
	const absolute = resolve(options.C === undefined ? '.' : root, named);
	// The file itself may be a link, and is then tracked as one.
	const path = insideProject(root, join(realPath(dirname(absolute)), basename(absolute)));
	if (path) return path;
	throw new TroubleError({
		cause: `${named} is not a file inside the project ${root}.`,
		nextStep: 'Name one of its files, or another project with -C.',
	});
}
