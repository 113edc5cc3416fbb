import {relative} from 'node:path';
import {isWithin} from '../../system/paths.js';

/** Lines as in a .gitignore, by which a linter that runs in `cwd` passes over these folders. Paths are absolute. */
export const patternsIgnoring = (folders: readonly string[], cwd: string): string[] =>
	folders
		.filter(folder => isWithin(cwd, folder))
		.map(folder => `/${relative(cwd, folder).replace(/[\\*?[\]{}()!#]/g, '\\$&')}/`);
