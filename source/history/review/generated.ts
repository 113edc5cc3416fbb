import {nameOf} from '../../system/paths.js';

const LOCK_FILE = /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|go\.work\.sum|.+\.lock)$/;
const BUILD_OUTPUT = /\.(min\.(js|css)|(js|css|ts)\.map)$/;
/** At the start of a line, so that code which only speaks of such files is not taken for one. */
const NOTICE =
	/^\W*(@generated\b|(code |this file (is|was) )?(auto-?|automatically )?generated\b.*\bdo not (edit|modify))/i;
const LINES_READ = 10;
const CHARACTERS_READ = 300;

export const isLockFile = (path: string): boolean => LOCK_FILE.test(nameOf(path));

/** Whether a program wrote the file, by its name or by a notice at its top. */
export function isGenerated(path: string, lines: readonly string[]): boolean {
	if (isLockFile(path) || BUILD_OUTPUT.test(path)) return true;
	return lines.slice(0, LINES_READ).some(line => NOTICE.test(line.slice(0, CHARACTERS_READ)));
}
