/** Keeps a personal file out of `git status`, through the repository's own list, which is never committed. */
import {appendFileSync, existsSync, mkdirSync, readFileSync} from 'node:fs';
import {dirname, join, relative, resolve} from 'node:path';
import {repositoryTop} from '../project/repository.js';
import {gitLine} from '../project/run-git.js';
import {isSystemError, messageOf} from '../system/errors.js';

export type Exclusion =
	{kind: 'not-needed' | 'committed'} | {kind: 'added'; list: string} | {kind: 'failed'; reason: string};

/** `path` is relative to `root`. */
export function keepOutOfGit(root: string, path: string): Exclusion {
	const top = repositoryTop(root);
	if (top === undefined || gitLine(root, 'check-ignore', '--', path)) return {kind: 'not-needed'};
	if (gitLine(root, 'ls-files', '--', path)) return {kind: 'committed'};
	const named = gitLine(root, 'rev-parse', '--git-path', 'info/exclude');
	if (named === undefined) return {kind: 'failed', reason: 'git does not answer here'};
	const list = resolve(root, named);
	const escaped = relative(top, join(root, path)).replace(/[\\*?[\]]/g, '\\$&');
	const pattern = `/${escaped.replaceAll('\n', '?')}`;
	try {
		const text = existsSync(list) ? readFileSync(list, 'utf8') : '';
		if (text.split(/\r?\n/).includes(pattern)) return {kind: 'failed', reason: 'a .gitignore brings it back'};
		mkdirSync(dirname(list), {recursive: true});
		appendFileSync(list, `${text === '' || text.endsWith('\n') ? '' : '\n'}${pattern}\n`);
		return {kind: 'added', list};
	} catch (error) {
		if (!isSystemError(error)) throw error;
		return {kind: 'failed', reason: messageOf(error)};
	}
}
