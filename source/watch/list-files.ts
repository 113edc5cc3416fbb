import {realpathSync} from 'node:fs';
import {homedir} from 'node:os';
import {relative} from 'node:path';
import {stateDir} from '../base/places.js';
import {TroubleError} from '../base/trouble.js';
import {Scanner} from './scanner.js';
import {Selection} from './selection.js';
import {filesOf} from './survey.js';
import {Tree} from './tree.js';
import {tooWide} from './troubles.js';
import type {TreeOptions} from './types.js';

function real(path: string): string {
	try {
		return realpathSync(path);
	} catch {
		// What does not exist or cannot be reached is not the project, and is not in it.
		return path;
	}
}

/** Lists the project for the first time. Throws a `TroubleError` for the home folder, `/` or too many files. */
export function scanProject(options: TreeOptions & {storeDir?: string}): Scanner {
	const root = real(options.root);
	if (root === '/' || root === real(homedir())) throw new TroubleError(tooWide(root));
	const ownFolders = [stateDir(), options.storeDir ?? stateDir()].map(folder => relative(root, real(folder)));
	const scanner = new Scanner(options.root, new Tree(options), new Selection(options, new Set(ownFolders)));
	scanner.sweep();
	return scanner;
}

/** The tracked files and the ignored ones that interest servers, sorted, with no store and no watcher. */
export const listProjectFiles = (options: TreeOptions): string[] =>
	[...filesOf(scanProject(options).tree).keys()].sort();
