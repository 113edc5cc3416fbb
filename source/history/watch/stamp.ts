/**
 * What `lstat` says of a file, as a cheap sign of change.
 * Invariant: equal stamps mean equal bytes, unless the earlier stamp is racy.
 */
import {constants, type Stats} from 'node:fs';
import {type FileTimes, hasSameTimes, tickMs} from '../../system/file-times.js';

/** No program can set `ctimeMs`, so it gives away a write that keeps size and mtime. */
export interface Stamp extends FileTimes {
	mode: number;
	/** Taken so soon after a write that another write could fall in the same tick of the file system's clock. */
	racy: boolean;
}

/** `now` must have been read before `stats` was. */
export function stampOf({ino, size, mtimeMs, ctimeMs, mode}: Stats, now: number): Stamp {
	return {ino, size, mtimeMs, ctimeMs, mode, racy: now - ctimeMs < tickMs(ctimeMs)};
}

export const matches = (stamp: Stamp, stats: Stats): boolean =>
	hasSameTimes(stamp, stats) && stamp.mode === stats.mode;

export const isLink = ({mode}: Stamp): boolean => (mode & constants.S_IFMT) === constants.S_IFLNK;

/** The part of a stamp that `mv` keeps. */
export const fileIdentity = ({ino, size, mtimeMs}: Stamp): string => `${ino}:${size}:${mtimeMs}`;

/** For the store. A racy stamp is cut short, so that it equals no later one. */
export const stampText = (stamp: Stamp): string =>
	`${fileIdentity(stamp)}/${stamp.racy ? '' : `${stamp.ctimeMs}:${stamp.mode}`}`;

export const identityIn = (text: string): string => text.slice(0, text.indexOf('/'));
