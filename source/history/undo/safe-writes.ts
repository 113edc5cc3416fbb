/**
 * Changes files so that a crash leaves none half written. All new contents are first put beside their places, which
 * is where a full disk shows; then each is renamed into place. A file with several names is written in place.
 */

import {
	chmodSync,
	constants,
	fchmodSync,
	fchownSync,
	fsyncSync,
	ftruncateSync,
	futimesSync,
	lchownSync,
	linkSync,
	mkdirSync,
	readdirSync,
	renameSync,
	rmdirSync,
	rmSync,
	type Stats,
	symlinkSync,
	unlinkSync,
	writeFileSync,
} from 'node:fs';
import {dirname, join} from 'node:path';
import type {PathTransition} from '../../model/undo.js';
import {codeOf, unlessSystemError} from '../../system/errors.js';
import {NO_FOLLOW, withOpenFile} from '../../system/open-file.js';
import {Spellings} from '../../system/spelling.js';
import {type Disk, lstatIfThere} from '../disk.js';
import {ABSENT, isPlainFile, modeOf, type State} from '../state.js';
import type {FolderAccess, FolderTable} from '../store/folders.js';

export interface Write extends PathTransition {
	/** Where the new content waits. It is in a folder that stays for as long as the writing lasts. */
	temporary: string;
	/** Written through its inode, to keep hard links joined or a writer attached. */
	inPlace: boolean;
	/** A file with several names that moves here. */
	linkFrom?: string;
	/** Whose the file is to be, if its folder has to be made. */
	owner?: Owner;
}

type Owner = Pick<Stats, 'uid' | 'gid'>;

export class ChangedMeanwhile extends Error {
	constructor(readonly path: string) {
		super(`${path} changed`);
	}
}

/** Programs notice a restored file by its mtime, so it must be later than the one it replaces. */
function freshTime(replaced: Stats | undefined): number {
	const now = Date.now() + 1;
	const previous = replaced?.mtimeMs ?? 0;
	return (previous >= now && previous < now + 2000 ? previous + 1 : now) / 1000;
}

function withFile(path: string, flags: number, use: (file: number) => void, sync = true): void {
	withOpenFile(path, flags | NO_FOLLOW, file => {
		use(file);
		if (sync) fsyncSync(file);
	});
}

function fill(file: number, state: State, bytes: Buffer, replaced: Stats | undefined): void {
	writeFileSync(file, bytes);
	ftruncateSync(file, bytes.length);
	fchmodSync(file, modeOf(state) & 0o7777);
	futimesSync(file, freshTime(replaced), freshTime(replaced));
}

function giveTo(owner: Owner | undefined, change: (uid: number, gid: number) => void): void {
	try {
		if (owner) change(owner.uid, owner.gid);
	} catch (error) {
		// Only root may give a file away. For anyone else it becomes theirs, as with an editor's save.
		if (codeOf(error) !== 'EPERM' && codeOf(error) !== 'EINVAL') throw error;
	}
}

/** Gives a folder that was made again the owner and mode that it had. */
export function restoreAccess(folder: string, access: FolderAccess | undefined): void {
	giveTo(access, (uid, gid) => lchownSync(folder, uid, gid));
	if (access) chmodSync(folder, access.mode & 0o7777);
}

/** Without `sync`, a power cut soon afterwards may cost the file its new content, which the store still has. */
export function stage(root: string, write: Write, bytes: Buffer, sync = true): void {
	const {path, after, temporary, inPlace, linkFrom} = write;
	const staged = join(root, temporary);
	if (inPlace) return;
	if (linkFrom !== undefined) {
		linkSync(join(root, linkFrom), staged);
		withFile(staged, constants.O_RDONLY, file => futimesSync(file, freshTime(undefined), freshTime(undefined)));
	} else if (isPlainFile(after)) {
		const replaced = lstatIfThere(join(root, path));
		const isRoot = process.getuid?.() === 0;
		const owner = replaced ?? (isRoot ? (write.owner ?? lstatIfThere(dirname(staged))) : undefined);
		const create = (file: number) => {
			giveTo(owner, (uid, gid) => fchownSync(file, uid, gid));
			fill(file, after, bytes, replaced);
		};
		withFile(staged, constants.O_WRONLY | constants.O_CREAT | constants.O_EXCL, create, sync);
	} else symlinkSync(bytes, staged);
}

/** Fails if anything but folders is in it. */
function removeEmptyTree(folder: string): void {
	for (const entry of readdirSync(folder, {withFileTypes: true})) {
		if (entry.isDirectory()) removeEmptyTree(join(folder, entry.name));
	}
	rmdirSync(folder);
}

type Place = {disk: Disk; folders: FolderTable};

/** One by one, because a recursive mkdir would go through a link. */
function makeFoldersFor({disk, folders}: Place, path: string): void {
	for (const folder of disk.missingFolders(path)) {
		const wanted = join(disk.root, folder);
		if (lstatIfThere(wanted)?.isDirectory()) {
			const onDisk = join(dirname(wanted), new Spellings().nameOnDisk(wanted));
			if (onDisk !== wanted) renameSync(onDisk, wanted);
		} else {
			// It is never more open than it was. One that was read-only becomes so once its files are in.
			const access = folders.accessOf(folder);
			mkdirSync(wanted, access && 0o700);
			restoreAccess(wanted, access && {...access, mode: access.mode | 0o700});
		}
	}
}

export function swap(place: Place, {path, before, after, temporary, inPlace}: Write, load: () => Buffer): void {
	const {root} = place.disk;
	const target = join(root, path);
	if (after === ABSENT) {
		unlinkSync(target);
		return;
	}

	makeFoldersFor(place, path);
	const replaced = lstatIfThere(target);
	// Such as a file whose name differs only in case, of which nothing was stored.
	if (before === ABSENT && replaced && !replaced.isDirectory()) throw new ChangedMeanwhile(path);
	if (inPlace) {
		if (replaced?.isFile() && (replaced.mode & 0o200) === 0) chmodSync(target, replaced.mode | 0o200);
		withFile(target, constants.O_WRONLY, file => fill(file, after, load(), replaced));
		return;
	}
	if (replaced?.isDirectory()) removeEmptyTree(target);
	renameSync(join(root, temporary), target);
}

export function removeStaged(disk: Disk, writes: readonly Write[]): void {
	for (const {temporary} of writes) {
		if (disk.isRealFolder(dirname(temporary))) rmSync(join(disk.root, temporary), {force: true});
	}
}

/** Makes the renames last through a power cut, before the log says that they happened. */
export function syncFolders(disk: Disk, writes: readonly Write[]): void {
	for (const folder of new Set(writes.map(({path}) => disk.nearestFolder(path)))) {
		// Some file systems cannot sync a folder. The next start then records whatever it finds.
		unlessSystemError(() => withFile(join(disk.root, folder), constants.O_RDONLY, () => {}));
	}
}

/** Removes the folders above these paths that are empty and that `mayGo`. */
export function removeEmptyFolders(disk: Disk, paths: readonly string[], mayGo: (folder: string) => boolean): void {
	for (const innermost of new Set(paths.map(path => disk.nearestFolder(path)))) {
		// It ends at a folder that holds something else, or has already gone with a sibling.
		unlessSystemError(() => {
			for (let folder = innermost; folder !== '.' && mayGo(folder); folder = dirname(folder))
				rmdirSync(join(disk.root, folder));
		});
	}
}
