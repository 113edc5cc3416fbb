/** Paths, and what a tool finds at them. What sidelight cannot read, the tool cannot either, and is the one to say so. */
import {closeSync, constants, lstatSync, openSync, readFileSync, readSync, type Stats, statSync} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {isWithin, parentOf} from '../base/paths.js';
import {codeOf, isSystemError} from '../base/trouble.js';
import type {FileChange} from '../watch/types.js';

const INSTALLED = /(^|\/)(node_modules|site-packages|\.venv)(\/|$)/;
/** Node refuses these before it asks the system. Paths come from the project's text, so one can hold a NUL. */
const REFUSED = ['ERR_INVALID_ARG_VALUE', 'ERR_FS_FILE_TOO_LARGE', 'ERR_STRING_TOO_LONG'];
const IF_THERE = {throwIfNoEntry: false};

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

export function ignoreUnreadable(error: unknown): undefined {
	if (!isSystemError(error) && !REFUSED.includes(codeOf(error) ?? '')) throw error;
}

export function unlessUnreadable<Result>(read: () => Result): Result | undefined {
	try {
		return read();
	} catch (error) {
		return ignoreUnreadable(error);
	}
}

export const statsAt = (path: string, followsLink = true): Stats | undefined =>
	unlessUnreadable(() => (followsLink ? statSync(path, IF_THERE) : lstatSync(path, IF_THERE)));

export const isFile = (path: string): boolean => !!statsAt(path)?.isFile();

export const modifiedAt = (path: string): number => statsAt(path)?.mtimeMs ?? 0;

export const textAt = (path: string): string =>
	unlessUnreadable(() => new TextDecoder().decode(readFileSync(path))) ?? '';

export function firstBytesAt(path: string, count: number): Buffer | undefined {
	const descriptor = unlessUnreadable(() => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
	if (descriptor === undefined) return undefined;
	const start = Buffer.alloc(count);
	const read = unlessUnreadable(() => start.subarray(0, readSync(descriptor, start)));
	closeSync(descriptor);
	return read;
}
