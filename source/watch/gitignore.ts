import {closeSync, constants, fstatSync, openSync, readFileSync} from 'node:fs';
import {unlessSystemError} from '../base/trouble.js';

/** As for git, one that is missing, unreadable or not a plain file has no patterns. */
export function readGitignore(path: string): string | undefined {
	const file = unlessSystemError(() =>
		openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK),
	);
	if (file === undefined) return undefined;
	try {
		return fstatSync(file).isFile() ? new TextDecoder().decode(readFileSync(file)) : undefined;
	} finally {
		closeSync(file);
	}
}
