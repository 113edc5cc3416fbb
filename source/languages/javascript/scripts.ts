/** JavaScript's and TypeScript's files, which more than one server reads. */
import {extname} from 'node:path';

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
