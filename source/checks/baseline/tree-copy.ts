/** Copies a project's own files, and links to everything round them, so that a tool finds in the copy what it finds at home. */
import {constants, type Dirent} from 'node:fs';
import {copyFile, mkdir, readlink, symlink} from 'node:fs/promises';
import {basename, dirname, join} from 'node:path';
import {mirrorSurroundings} from '../../project/mirror.js';
import {ignoreSystemError} from '../../system/errors.js';
import {entriesIn} from '../../system/folder-names.js';
import {foldersAbove} from '../../system/paths.js';

/** A workspace's packages are linked from these, and those links have to lead into the copy. */
const holdsPackages = (folder: string): boolean =>
	basename(folder) === 'node_modules' ||
	(basename(folder).startsWith('@') && basename(dirname(folder)) === 'node_modules');

/** Each absolute path reappears below `top`. Resolves to the copy of `root`. */
export async function copyTree(root: string, files: readonly string[], top: string): Promise<string> {
	const own = new Set(files.map(path => join(root, path)));
	const folders = new Set([...own].flatMap(path => [...foldersAbove(path)]));

	async function copyEntry(folder: string, entry: Dirent): Promise<void> {
		const path = join(folder, entry.name);
		// Tools ask whether it is there, and must not write to the real one.
		if (entry.name === '.git') await mkdir(top + path);
		else if (entry.isDirectory() && (folders.has(path) || holdsPackages(path))) await copyFolder(path);
		else if (entry.isSymbolicLink()) await symlink(await readlink(path), top + path);
		else if (own.has(path)) await copyFile(path, top + path, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
		else await symlink(path, top + path);
	}

	async function copyFolder(folder: string): Promise<void> {
		await mkdir(top + folder, {recursive: true, mode: 0o700});
		// A file that goes meanwhile is an edit, which the caller takes back.
		await Promise.all(entriesIn(folder).map(entry => copyEntry(folder, entry).catch(ignoreSystemError)));
	}

	const copy = mirrorSurroundings(root, top);
	await copyFolder(root);
	return copy;
}
