/** What is at a path, as a tool that follows links finds it. */
import {createHash} from 'node:crypto';
import {readFileSync, type Stats} from 'node:fs';
import {unlessSystemError} from '../../system/errors.js';
import {type FileTimes, hasSameTimes, tickMs} from '../../system/file-times.js';

export interface PathState extends FileTimes {
	isFolder: boolean;
	birthtimeMs: number;
	/** Taken so soon after a write that another could fall in the same tick of the file system's clock. */
	isRacy: boolean;
	/** Of a racy file's bytes, since its times may not show the next write. */
	digest?: string;
}

const LARGEST_DIGESTED = 16 * 1024 * 1024;

export function digestOf(path: string, size: number): string | undefined {
	if (size > LARGEST_DIGESTED) return undefined;
	// A pipe has no size either, and reading one would wait for ever.
	if (size === 0) return 'empty';
	return unlessSystemError(() => createHash('sha1').update(readFileSync(path)).digest('base64'));
}

/** `now` must have been read before `stats` was. */
export function pathStateOf(stats: Stats, now: number): PathState {
	const {ino, size, mtimeMs, ctimeMs, birthtimeMs} = stats;
	const isRacy = Math.abs(now - ctimeMs) < tickMs(ctimeMs);
	return {isFolder: stats.isDirectory(), ino, size, mtimeMs, ctimeMs, birthtimeMs, isRacy};
}

/** A new folder can get the old one's number. A system that keeps no birth time gives the change time for it. */
export const isAnotherFolder = (before: PathState, now: PathState): boolean =>
	before.ino !== now.ino || (before.birthtimeMs !== now.birthtimeMs && now.birthtimeMs !== now.ctimeMs);

export function hasOtherBytes(path: string, before: PathState, now: PathState): boolean {
	if (!hasSameTimes(before, now)) return true;
	return before.isRacy && (!before.digest || before.digest !== (now.digest ?? digestOf(path, now.size)));
}
