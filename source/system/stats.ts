import {type Stats, statSync} from 'node:fs';
import {unlessSystemError} from './errors.js';

/** Undefined also where a parent is a file, a link loops, or a folder is closed to us. */
export const statOf = (path: string): Stats | undefined =>
	unlessSystemError(() => statSync(path, {throwIfNoEntry: false}));

/** Differs whenever the file does. */
export const changeKeyOf = (stats: Stats | undefined): string => `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
