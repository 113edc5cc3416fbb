/** What `lstat` says of many paths, as one array of numbers. An object costs as much to send to a thread as to look up. */
import {lstatSync} from 'node:fs';
import {unlessSystemError} from '../../system/errors.js';
import {type FileTimes, hasSameTimes} from '../../system/file-times.js';

const NUMBERS_EACH = 5;

export interface PathStats extends FileTimes {
	path: string;
	mode: number;
}

export const hasSameStats = (before: PathStats, now: PathStats | undefined): boolean =>
	hasSameTimes(before, now) && before.mode === now?.mode;

export function packedStats(paths: readonly string[]): Float64Array {
	const packed = new Float64Array(paths.length * NUMBERS_EACH);
	for (const [at, path] of paths.entries()) {
		const stats = unlessSystemError(() => lstatSync(path, {throwIfNoEntry: false}));
		if (stats) packed.set([stats.mode, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs], at * NUMBERS_EACH);
	}
	return packed;
}

/** Undefined for each path at which nothing was found. */
export function unpackStats(paths: readonly string[], packed: Float64Array): (PathStats | undefined)[] {
	return paths.map((path, at) => {
		const number = (field: number) => packed[at * NUMBERS_EACH + field] ?? 0;
		const mode = number(0);
		if (mode === 0) return undefined;
		return {path, mode, ino: number(1), size: number(2), mtimeMs: number(3), ctimeMs: number(4)};
	});
}
