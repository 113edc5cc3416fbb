/**
 * Lists a tree and copies it, entry by entry. The caller chooses what goes into the copy, and as what.
 * Invariant: no link is followed, and nothing is written over.
 */
import {
	constants,
	copyFileSync,
	lstatSync,
	mkdirSync,
	readFileSync,
	readlinkSync,
	symlinkSync,
	writeFileSync,
} from 'node:fs';
import {copyFile} from 'node:fs/promises';
import {codeOf, unlessSystemError} from '../system/errors.js';
import type {FileTimes} from '../system/file-times.js';
import {namesIn} from '../system/folder-names.js';

/** Without the first flag each new file is truncated, after which ext4 writes it to the disk at once. */
const COPY_FLAGS = constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE;
/** Up to this size, handing a file to another thread costs more than copying it. */
const SMALL_FILE_BYTES = 2 ** 20;

export interface TreeEntry extends FileTimes {
	/** Absolute. */
	path: string;
	kind: 'file' | 'folder' | 'link';
	mode: number;
	nlink: number;
	/** What a link holds. */
	target?: string;
}

/** Undefined also for a socket, a FIFO or a device. */
export function entryAt(path: string): TreeEntry | undefined {
	return unlessSystemError((): TreeEntry | undefined => {
		const stats = lstatSync(path, {throwIfNoEntry: false});
		if (!stats) return undefined;
		const {ino, size, mtimeMs, ctimeMs, mode, nlink} = stats;
		const entry: TreeEntry = {path, kind: 'file', ino, size, mtimeMs, ctimeMs, mode, nlink};
		if (stats.isSymbolicLink()) return {...entry, kind: 'link', target: readlinkSync(path)};
		if (stats.isDirectory()) entry.kind = 'folder';
		return stats.isFile() || stats.isDirectory() ? entry : undefined;
	});
}

/** Depth first, a folder before what it holds. `choose` gives an entry as the copy is to have it, or leaves it out. */
export function* walkTree<Chosen extends TreeEntry>(
	start: string,
	choose: (entry: TreeEntry) => Chosen | undefined,
): Generator<Chosen> {
	const waiting = [start];
	for (let path = waiting.pop(); path !== undefined; path = waiting.pop()) {
		const found = entryAt(path);
		const entry = found && choose(found);
		if (!entry) continue;
		yield entry;
		if (entry.kind !== 'folder') continue;
		const prefix = path === '/' ? '' : path;
		for (const name of namesIn(path)) waiting.push(`${prefix}/${name}`);
	}
}

/** A file may go meanwhile. One that is closed to us would be so to a program in the copy too. */
function passOver(error: unknown): void {
	if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'EACCES') throw error;
}

/** Makes `to`, whose folder has to be there. A small file's bytes pass through `edit`. All but a large file is done on return. */
export async function copyEntry(entry: TreeEntry, to: string, edit?: (bytes: Buffer) => Buffer): Promise<void> {
	const {path, kind, size, target = ''} = entry;
	const mode = entry.mode & 0o777;
	try {
		if (kind === 'folder') mkdirSync(to, {recursive: true, mode: mode | 0o700});
		else if (kind === 'link') symlinkSync(target, to);
		else if (size > SMALL_FILE_BYTES) await copyFile(path, to, COPY_FLAGS);
		else if (edit) writeFileSync(to, edit(readFileSync(path)), {mode, flag: 'wx'});
		else copyFileSync(path, to, COPY_FLAGS);
	} catch (error) {
		passOver(error);
	}
}
