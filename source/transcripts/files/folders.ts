/** Looks at a Claude folder, where the client may add or remove anything at any moment. */
import {type Dirent, readdirSync, type Stats, statSync} from 'node:fs';

export function entriesOf(folder: string): Dirent[] {
	try {
		return readdirSync(folder, {withFileTypes: true});
	} catch {
		// A folder that is missing or closed to us holds nothing that can be shown.
		return [];
	}
}

export function statOf(path: string): Stats | undefined {
	try {
		return statSync(path, {throwIfNoEntry: false});
	} catch {
		// As good as missing: a parent is a file, a link loops, or a folder is closed to us.
		return undefined;
	}
}

/** Differs whenever the file does. */
export const stampOf = (stats: Stats | undefined): string => `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
