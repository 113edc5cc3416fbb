/** Keeps a personal file out of `git status`, through the repository's own list, which is never committed. */
import {appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {dirname, join, relative, resolve} from 'node:path';
import {repositoryTop} from '../project/repository.js';
import {gitLine} from '../project/run-git.js';
import {isSystemError, messageOf, unlessSystemError} from '../system/errors.js';

export type Exclusion = {kind: 'not-needed'} | {kind: 'added'; list: string} | {kind: 'failed'; reason: string};

/** Stands above each line of sidelight's, so that one of the person's own is never taken out. */
const MARK = "# sidelight's hooks";

/** Each `path` is relative to `root`. */
export const isCommitted = (root: string, path: string): boolean =>
	repositoryTop(root) !== undefined && !!gitLine(root, 'ls-files', '--', path);

function entryFor(root: string, path: string): {list: string; pattern: string} | undefined {
	const top = repositoryTop(root);
	const named = top && gitLine(root, 'rev-parse', '--git-path', 'info/exclude');
	if (!top || !named) return undefined;
	const escaped = relative(top, join(root, path)).replace(/[\\*?[\]]/g, '\\$&');
	return {list: resolve(root, named), pattern: `/${escaped.replaceAll('\n', '?')}`};
}

export function keepOutOfGit(root: string, path: string): Exclusion {
	if (repositoryTop(root) === undefined || gitLine(root, 'check-ignore', '--', path)) return {kind: 'not-needed'};
	const entry = entryFor(root, path);
	if (!entry) return {kind: 'failed', reason: 'git does not answer here'};
	const {list, pattern} = entry;
	try {
		const text = existsSync(list) ? readFileSync(list, 'utf8') : '';
		if (text.split(/\r?\n/).includes(pattern)) return {kind: 'failed', reason: 'a .gitignore brings it back'};
		mkdirSync(dirname(list), {recursive: true});
		appendFileSync(list, `${text === '' || text.endsWith('\n') ? '' : '\n'}${MARK}\n${pattern}\n`);
		return {kind: 'added', list};
	} catch (error) {
		if (!isSystemError(error)) throw error;
		return {kind: 'failed', reason: messageOf(error)};
	}
}

export function letIntoGit(root: string, path: string): void {
	const entry = entryFor(root, path);
	if (!entry) return;
	// One character a byte, so that the rest stays as it is in any encoding.
	const lines = Buffer.from(`${MARK}\n${entry.pattern}\n`).toString('latin1');
	unlessSystemError(() => {
		const text = readFileSync(entry.list, 'latin1');
		if (text.includes(lines)) writeFileSync(entry.list, text.replace(lines, ''), 'latin1');
	});
}
