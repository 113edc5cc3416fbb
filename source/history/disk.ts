/**
 * Reads a project's files as history sees them.
 * Invariant: no link is followed, neither the file nor a folder above it, and nothing but a plain file is read. A path
 * is there only as it is spelt on disk.
 */
import {fstatSync, lstatSync, readlinkSync, readSync, type Stats} from 'node:fs';
import {dirname, join} from 'node:path';
import {codeOf, isSystemError} from '../system/errors.js';
import {hasSameTimes} from '../system/file-times.js';
import {NO_FOLLOW, withOpenFile} from '../system/open-file.js';
import {Spellings} from '../system/spelling.js';
import {ABSENT, LINK_MODE, type State, stateOf, UNKNOWN, unstoredState} from './state.js';

/** `state` is absent for a folder, FIFO or socket, which `stats` then describes, and unknown if it cannot be read. */
export interface Reading {
	state: State;
	bytes?: Buffer;
	stats?: Stats;
}

const TRIES = 3;

export function lstatIfThere(path: string): Stats | undefined {
	try {
		return lstatSync(path, {throwIfNoEntry: false});
	} catch (error) {
		if (codeOf(error) === 'ENOTDIR') return undefined;
		throw error;
	}
}

function readOpenFile(file: number, maxBytes: number): Reading {
	for (let tries = 1; ; tries++) {
		const stats = fstatSync(file);
		if (!stats.isFile()) return {state: ABSENT, stats};
		if (stats.size > maxBytes) return {state: unstoredState(stats), stats};
		const buffer = Buffer.allocUnsafe(stats.size);
		let length = 0;
		for (let got = 1; got > 0 && length < buffer.length; length += got) {
			got = readSync(file, buffer, length, buffer.length - length, length);
		}
		// A file that never stops changing is taken as it comes; its stats then show it as changed again.
		if (tries < TRIES && !hasSameTimes(stats, fstatSync(file))) continue;
		const bytes = buffer.subarray(0, length);
		return {state: stateOf(stats.mode, bytes), bytes, stats};
	}
}

/** One view of the disk. It remembers which folders are real, so it is for one job and not for keeping. */
export class Disk {
	readonly spellings = new Spellings();
	readonly #realFolders = new Set(['.']);

	constructor(
		readonly root: string,
		readonly maxFileBytes: number,
	) {}

	/** `likelyPlain` saves a system call where the caller has just seen a plain file there. */
	read(path: string, likelyPlain = false): Reading {
		try {
			if (!this.isRealFolder(dirname(path))) return {state: ABSENT};
			const absolute = `${this.root}/${path}`;
			if (!likelyPlain) {
				const stats = this.statsAt(path);
				if (stats?.isSymbolicLink()) {
					const bytes = readlinkSync(absolute, 'buffer');
					return {state: stateOf(LINK_MODE, bytes), bytes, stats};
				}
				if (!stats?.isFile()) return {state: ABSENT, stats};
			}
			return withOpenFile(absolute, NO_FOLLOW, file => readOpenFile(file, this.maxFileBytes));
		} catch (error) {
			if (!isSystemError(error)) throw error;
			if (likelyPlain) return this.read(path);
			return {state: codeOf(error) === 'ENOENT' ? ABSENT : UNKNOWN};
		}
	}

	/** Of the path itself. Only the caller sees to it that no folder above is a link. */
	statsAt(path: string): Stats | undefined {
		const absolute = join(this.root, path);
		const stats = lstatIfThere(absolute);
		return stats && !this.spellings.isMisspelt(absolute) ? stats : undefined;
	}

	/** The path as it is spelt on disk, which differs only where names ignore case or Unicode form. */
	spell(path: string): string {
		return this.spellings.pathOnDisk(this.root, path);
	}

	isRealFolder(folder: string): boolean {
		if (this.#realFolders.has(folder)) return true;
		if (!this.isRealFolder(dirname(folder)) || !this.statsAt(folder)?.isDirectory()) return false;
		this.#realFolders.add(folder);
		return true;
	}

	/** The folders above a path that are not there, or are reached through a link. Outermost first. */
	missingFolders(path: string): string[] {
		const folder = dirname(path);
		return this.isRealFolder(folder) ? [] : [...this.missingFolders(folder), folder];
	}

	/** The innermost folder above a path that is not missing. */
	nearestFolder(path: string): string {
		return dirname(this.missingFolders(path)[0] ?? path);
	}

	afresh(): Disk {
		return new Disk(this.root, this.maxFileBytes);
	}
}
