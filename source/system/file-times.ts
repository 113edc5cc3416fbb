/** How far a file's times tell whether it has changed. */
import type {Stats} from 'node:fs';

export type FileTimes = Pick<Stats, 'ino' | 'size' | 'mtimeMs' | 'ctimeMs'>;

export const hasSameTimes = (one: FileTimes | undefined, other: FileTimes | undefined): boolean =>
	one?.ctimeMs === other?.ctimeMs &&
	one?.mtimeMs === other?.mtimeMs &&
	one?.size === other?.size &&
	one?.ino === other?.ino;

/** How much a time may have been rounded down, by a file system that keeps whole seconds or like FAT every second one. */
export const roundingMs = (ctimeMs: number): number => (ctimeMs % 1000 === 0 ? 2000 : 0);

/** For how long after a write another can get the same time. */
export const tickMs = (ctimeMs: number): number => 20 + roundingMs(ctimeMs);
