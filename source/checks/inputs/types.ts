/** How a checker states what its answer depends on. Paths are absolute, and links in them are followed. */

import {basename} from 'node:path';
import type {FileChange} from '../../history/watch/types.js';
import {isWithin} from '../../system/paths.js';
import {isInstalled} from '../files/disk.js';

/** What a change calls for: telling the running process, or a new process because the tool would not notice. */
export type ChangeEffect = 'recheck' | 'restart';

export interface FolderRule {
	effect: ChangeEffect;
	/** Whether to look into a folder below. Left out, none is. */
	enters?(path: string): boolean;
	/** Whether an entry that is not entered is an input. */
	holds(path: string): boolean;
	/** Only entries that come or go count, and not their contents. */
	namesOnly?: boolean;
}

export interface Inputs {
	/** Files that the tool has read. */
	read(paths: Iterable<string>, effect: ChangeEffect): void;
	/** Files that the tool reads if they are there. */
	optional(paths: Iterable<string>, effect: ChangeEffect): void;
	/** Paths of which the tool only asks whether they exist. */
	lookups(paths: Iterable<string>, effect: ChangeEffect): void;
	/** A folder that the tool searches, whether or not it exists. The same rule object is applied only once. */
	folder(path: string, rule: FolderRule): void;
}

/** Inputs as plain data. */
export interface InputPaths {
	read: string[];
	lookedUp: string[];
	listed: string[];
}

/** The path is relative to the project, and may lead out of it. */
export type InputChange = FileChange & {effect: ChangeEffect};

/** Outside its root and in installed packages, a server takes a change in late or never, and gives no signal. */
export const effectAt = (root: string, path: string): ChangeEffect =>
	isWithin(root, path) && !isInstalled(path) ? 'recheck' : 'restart';

export const stronger = (
	one: ChangeEffect | undefined,
	other: ChangeEffect | undefined,
): ChangeEffect | undefined => (one === 'restart' ? one : (other ?? one));

/** For a folder of installed packages, which an install replaces as a whole. */
export const PACKAGE_NAMES: FolderRule = {
	effect: 'restart',
	enters: path => basename(path).startsWith('@'),
	holds: path => !basename(path).startsWith('.'),
	namesOnly: true,
};
