import {existsSync, realpathSync, statSync} from 'node:fs';
import {basename, dirname, join, resolve} from 'node:path';
import {findKnownProject, storeDir} from '../project/places.js';
import {movedHistoryOf, storedHistories} from '../project/project-record.js';
import {codeOf, isSystemError, messageOf, UserError} from '../system/errors.js';
import {insideProject, realPath} from '../system/real-path.js';
import {shellWord} from '../system/shell-word.js';
import {Spellings} from '../system/spelling.js';

export interface ProjectOption {
	C?: string;
}

function realFolder(path: string): string {
	let cause: string;
	try {
		// The native call also gives the true case of names on a case-insensitive disk.
		const real = realpathSync.native(path);
		if (statSync(real).isDirectory()) return real;
		cause = `${path} is not a folder.`;
	} catch (error) {
		if (!isSystemError(error)) throw error;
		cause = codeOf(error) === 'ENOENT' ? `There is no folder ${path}.` : `Cannot open ${path}: ${messageOf(error)}`;
	}
	const hasLeftHistory = !existsSync(path) && existsSync(storeDir(realPath(resolve(path))));
	const nextStep = hasLeftHistory
		? `Its history is kept: "sidelight recover ${shellWord(path)} <new-folder>" writes its files out.`
		: 'Name the folder of your project, or run sidelight inside it.';
	throw new UserError({cause, nextStep});
}

/** The real path of the project that a command is about. */
export function projectRoot({C: named}: ProjectOption): string {
	if (named !== undefined) return realFolder(named);
	const here = realFolder('.');
	const known = findKnownProject(here, root => existsSync(storeDir(root)));
	if (known) return known;
	const histories = storedHistories();
	return findKnownProject(here, root => !!movedHistoryOf(root, histories)) ?? here;
}

/** Like `projectRoot`, but `-C` may also name a folder that is gone and has left a history, such as a removed worktree. */
export function rootOfHistory(options: ProjectOption): string {
	const gone = options.C === undefined || existsSync(options.C) ? undefined : realPath(resolve(options.C));
	return gone && existsSync(storeDir(gone)) ? gone : projectRoot(options);
}

/** A file named on the command line, relative to the project. As with git, `-C` is where relative paths start. */
export function projectFile(root: string, named: string, options: ProjectOption): string;
export function projectFile(root: string, named: string | undefined, options: ProjectOption): string | undefined;
export function projectFile(root: string, named: string | undefined, options: ProjectOption): string | undefined {
	if (named === undefined) return undefined;
	const absolute = resolve(options.C === undefined ? '.' : root, named);
	// The file itself may be a link, and is then tracked as one.
	const path = insideProject(root, join(realPath(dirname(absolute)), basename(absolute)));
	if (path) return new Spellings().pathOnDisk(root, path);
	const cause = `${named} is not a file inside the project ${root}.`;
	throw new UserError({cause, nextStep: 'Name one of its files, or another project with -C.'});
}

/** Files and folders that narrow a command. Empty, for no limit, if one of them is the project itself. */
export function projectPaths(root: string, named: readonly string[], options: ProjectOption): string[] {
	const isWhole = named.some(each => realPath(resolve(options.C === undefined ? '.' : root, each)) === root);
	return isWhole ? [] : named.map(each => projectFile(root, each, options));
}
