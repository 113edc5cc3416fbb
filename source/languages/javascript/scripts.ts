/** JavaScript's and TypeScript's files and packages, which more than one server reads. */
import {basename, extname} from 'node:path';
import type {FolderRule} from '../../checks/inputs/types.js';

export const SCRIPT_LANGUAGE_IDS = {
	'.ts': 'typescript',
	'.mts': 'typescript',
	'.cts': 'typescript',
	'.tsx': 'typescriptreact',
	'.js': 'javascript',
	'.mjs': 'javascript',
	'.cjs': 'javascript',
	'.jsx': 'javascriptreact',
};

export const isScript = (path: string): boolean => extname(path) in SCRIPT_LANGUAGE_IDS;

/** For a folder of installed packages, which an install replaces as a whole. */
export const PACKAGE_NAMES: FolderRule = {
	effect: 'restart',
	enters: path => basename(path).startsWith('@'),
	holds: path => !basename(path).startsWith('.'),
	namesOnly: true,
};
