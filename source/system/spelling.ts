/**
 * On a Mac's disk a file is found under any case and Unicode form of its name, so `lstat` still finds the old name after
 * `mv button.ts Button.ts`. Only the folder's listing says how a name is spelt.
 */
import {lstatSync} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {memoized} from './collections.js';
import {unlessSystemError} from './errors.js';
import {namesIn} from './folder-names.js';

/** The same for all names that such a disk takes for one. */
export const foldedName = (name: string): string => name.normalize('NFD').toUpperCase().toLowerCase();

const inOtherCase = (text: string): string =>
	text === text.toLowerCase() ? text.toUpperCase() : text.toLowerCase();

/** Most disks tell all spellings apart, and one look-up shows that without a listing. */
function answersToOtherSpellings(folder: string, name: string): boolean {
	const otherCase = /[a-z]/i.test(name) ? name.replace(/[a-z]/i, inOtherCase) : inOtherCase(name);
	const others = [otherCase, name.normalize('NFC'), name.normalize('NFD')].filter(other => other !== name);
	return others.some(other => unlessSystemError(() => lstatSync(join(folder, other), {throwIfNoEntry: false})));
}

/** Remembers the folders that it has listed, so it is for one job and not for keeping. Paths are absolute. */
export class Spellings {
	readonly #namesIn = memoized((folder: string) => new Set(namesIn(folder)));

	/** The last name of a path as its folder lists it. A name that is not there stays as it is. */
	nameOnDisk(path: string): string {
		const folder = dirname(path);
		const name = basename(path);
		if (!answersToOtherSpellings(folder, name)) return name;
		const names = this.#namesIn(folder);
		if (names.has(name) || !lstatSync(path, {throwIfNoEntry: false})) return name;
		return [...names].find(listed => foldedName(listed) === foldedName(name)) ?? name;
	}

	/** Whether the path leads to a file or folder whose name is spelt otherwise. */
	isMisspelt(path: string): boolean {
		return this.nameOnDisk(path) !== basename(path);
	}

	/** A path below `root`, with each of its names as on disk. */
	pathOnDisk(root: string, path: string): string {
		return path.split('/').reduce((folder, name) => join(folder, this.nameOnDisk(join(root, folder, name))), '');
	}
}
