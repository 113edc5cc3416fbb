/** Lists folders that may be missing or closed to us. Such a folder holds nothing. */
import {type Dirent, readdirSync} from 'node:fs';
import {unlessSystemError} from './errors.js';

export const namesIn = (folder: string): string[] => unlessSystemError(() => readdirSync(folder)) ?? [];

export const entriesIn = (folder: string): Dirent[] =>
	unlessSystemError(() => readdirSync(folder, {withFileTypes: true})) ?? [];
