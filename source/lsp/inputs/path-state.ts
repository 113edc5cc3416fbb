/** What is at a path, as a tool that follows links finds it. */
import {createHash} from 'node:crypto';
import {lstatSync, readFileSync, type Stats, statSync} from 'node:fs';

export interface PathState {
	isFolder: boolean;
	ino: number;
	size: number;
	mtimeMs: number;
	ctimeMs: number;
	birthtimeMs: number;
	/** Taken so soon after a write that another could fall in the same tick of the file system's clock. */
	isRacy: boolean;
	/** Of a racy file's bytes, since its times may not show the next write. */
	digest?: string;
}

const IF_THERE = {throwIfNoEntry: false};
const TICK_MS = 20;
/** For file systems that keep whole seconds, or like FAT every second one. */
const COARSE_TICK_MS = 2000;
const LARGEST_DIGESTED = 16 * 1024 * 1024;

const isCoarse = (ctimeMs: number) => ctimeMs % 1000 === 0;

export function statsAt(path: string, followsLink: boolean): Stats | undefined {
	try {
		return followsLink ? statSync(path, IF_THERE) : lstatSync(path, IF_THERE);
	} catch {
		// What sidelight cannot reach, the tool cannot read either.
		return undefined;
	}
}

export function digestOf(path: string, size: number): string | undefined {
	if (size > LARGEST_DIGESTED) return undefined;
	// A pipe has no size either, and reading one would wait for ever.
	if (size === 0) return 'empty';
	try {
		return createHash('sha1').update(readFileSync(path)).digest('base64');
	} catch {
		// It has just gone or been locked, which the next look finds.
		return undefined;
	}
}

/** `now` must have been read before `stats` was. */
export function stateOf(stats: Stats, now: number): PathState {
	const {ino, size, mtimeMs, ctimeMs, birthtimeMs} = stats;
	const isRacy = Math.abs(now - ctimeMs) < TICK_MS + (isCoarse(ctimeMs) ? COARSE_TICK_MS : 0);
	return {isFolder: stats.isDirectory(), ino, size, mtimeMs, ctimeMs, birthtimeMs, isRacy};
}

type Times = Pick<PathState, 'ino' | 'size' | 'mtimeMs' | 'ctimeMs'>;

export const isSame = (one: Times | undefined, other: Times | undefined): boolean =>
	one?.ctimeMs === other?.ctimeMs &&
	one?.mtimeMs === other?.mtimeMs &&
	one?.size === other?.size &&
	one?.ino === other?.ino;

/** A new folder can get the old one's number. Where the system keeps no birth time, it gives the change time. */
export const isAnotherFolder = (before: PathState, now: PathState): boolean =>
	before.ino !== now.ino || (before.birthtimeMs !== now.birthtimeMs && now.birthtimeMs !== now.ctimeMs);

export const mayBeChangedAfter = ({ctimeMs}: PathState, time: number): boolean =>
	ctimeMs + (isCoarse(ctimeMs) ? COARSE_TICK_MS : 0) > time;
