/** Paths, and what a tool finds at them. An unreadable file counts as empty: the tool cannot read it either, and says so. */
import {constants, lstatSync, readFileSync, readSync, type Stats} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import type {FileChange} from '../../history/watch/types.js';
import {codeOf, ignoreSystemError, unlessSystemError} from '../../system/errors.js';
import {withOpenFile} from '../../system/open-file.js';
import {isWithin, parentOf} from '../../system/paths.js';
import {statOf} from '../../system/stats.js';

const INSTALLED = /(^|\/)(node_modules|site-packages|\.venv)(\/|$)/;
const TOO_LARGE = ['ERR_FS_FILE_TOO_LARGE', 'ERR_STRING_TOO_LONG'];

/** Whether a path belongs to an installed package rather than to the project's own code. */
export const isInstalled = (path: string): boolean => INSTALLED.test(path);

export const isOutside = (path: string): boolean => isWithin('..', path);

/** Whether tools' wildcards look into a folder. */
export const isSearched = (folder: string): boolean => !/^(\.|node_modules$)/.test(basename(folder));

/** A folder in the project and those above it, nearest first, ending with the project itself. */
export const foldersUp = (folder: string): string[] => (folder ? [folder, ...foldersUp(parentOf(folder))] : ['']);

/** An absolute folder and all above it, nearest first. */
export const ancestorsOf = (folder: string): string[] =>
	folder === dirname(folder) ? [folder] : [folder, ...ancestorsOf(dirname(folder))];

export const absoluteChanges = (project: string, changes: readonly FileChange[]): FileChange[] =>
	changes.map(({path, kind}) => ({path: join(project, path), kind}));

export const linkStatOf = (path: string): Stats | undefined =>
	unlessSystemError(() => lstatSync(path, {throwIfNoEntry: false}));

export const isFile = (path: string): boolean => !!statOf(path)?.isFile();

export const modifiedAt = (path: string): number => statOf(path)?.mtimeMs ?? 0;

export const ignoreUnreadable = (error: unknown): undefined =>
	TOO_LARGE.includes(codeOf(error) ?? '') ? undefined : ignoreSystemError(error);

export function textAt(path: string): string {
	try {
		return new TextDecoder().decode(readFileSync(path));
	} catch (error) {
		return ignoreUnreadable(error) ?? '';
	}
}

export function firstBytesAt(path: string, count: number): Buffer | undefined {
	const start = Buffer.alloc(count);
	const read = (file: number) => start.subarray(0, readSync(file, start));
	return unlessSystemError(() => withOpenFile(path, constants.O_NONBLOCK, read));
}
