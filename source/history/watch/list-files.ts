import {homedir} from 'node:os';
import {relative} from 'node:path';
import {UserError} from '../../system/errors.js';
import {isWithin} from '../../system/paths.js';
import {stateDir} from '../../system/places.js';
import {realPath} from '../../system/real-path.js';
import {tooWide} from './errors.js';
import {NameFilter} from './name-filter.js';
import {Scanner} from './scanner.js';
import {filesOf} from './survey.js';
import {Tree} from './tree.js';
import type {TreeOptions} from './types.js';

/** Lists the project for the first time. Throws a `UserError` for a folder that holds the home folder, or too many files. */
export function scanProject(options: TreeOptions & {storeDir?: string}): Scanner {
	const root = realPath(options.root);
	const home = realPath(homedir());
	if (isWithin(root, home)) throw new UserError(tooWide(root, home));
	const ownFolders = [stateDir(), options.storeDir ?? stateDir()].map(folder => relative(root, realPath(folder)));
	const scanner = new Scanner(
		options.root,
		new Tree(options),
		new NameFilter(options, new Set(ownFolders)),
		options.clientSettings,
	);
	scanner.sweep();
	return scanner;
}

/** The tracked files and the ignored ones that interest servers, sorted, with no store and no watcher. */
export const listProjectFiles = (options: TreeOptions): string[] =>
	[...filesOf(scanProject(options).tree).keys()].sort();
