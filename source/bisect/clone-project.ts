/**
 * Copies a project for a command to run in.
 * Invariant: whatever a build or a test usually writes to is the copy's own. Only installed packages, and ignored
 * things that are too large to copy, are links into the live tree.
 */
import {constants, type Dirent, existsSync, mkdirSync, readlinkSync, symlinkSync} from 'node:fs';
import {copyFile} from 'node:fs/promises';
import {join} from 'node:path';
import {isLinkedWorktree} from '../project/repository.js';
import {codeOf} from '../system/errors.js';
import {entriesIn} from '../system/folder-names.js';
import {childOf, foldersAbove, isWithin, nameOf, parentOf} from '../system/paths.js';
import {statOf} from '../system/stats.js';

/** For each ignored file or folder. */
const MOST_COPIED = {files: 20_000, bytes: 500 * 2 ** 20};
const COPIES_AT_ONCE = 32;
/** Without the first flag each new file is truncated, after which ext4 writes it to the disk at once. */
const COPY_FLAGS = constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE;

/** They hold results for the present files, which must not pass for those of earlier ones. */
const CACHES = /^(__pycache__|\.(cache|turbo|nx|tox|nox|vite|vite-temp|vitest|tmp|\w+_cache)|.*\.tsbuildinfo)$/;

/** A file that goes meanwhile is an edit, which is taken back later. One that is closed to us is so to the command. */
function passOver(error: unknown): void {
	if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'EACCES') throw error;
}

export interface Clone {
	/** Ignored files and folders that were too large to copy. */
	shared: string[];
	pythonEnvironments: string[];
}

/** A workspace's own packages are linked from these, and those links have to lead into the copy. */
const holdsPackages = (folder: string): boolean => /(^|\/)node_modules(\/(@[^/]*|\.bin))?$/.test(folder);

function isTooLarge(top: string): boolean {
	const total = {files: 0, bytes: 0};
	const waiting = [top];
	for (let path = waiting.pop(); path !== undefined; path = waiting.pop()) {
		const stats = statOf(path);
		total.files++;
		total.bytes += stats?.size ?? 0;
		if (total.files > MOST_COPIED.files || total.bytes > MOST_COPIED.bytes) return true;
		for (const entry of stats?.isDirectory() ? entriesIn(path) : [])
			if (!entry.isSymbolicLink() && entry.name !== 'node_modules') waiting.push(join(path, entry.name));
	}
	return false;
}

/** `copy` is an empty folder. */
export async function cloneProject(
	root: string,
	tracked: readonly string[],
	copy: string,
	signal: AbortSignal,
): Promise<Clone> {
	const own = new Set([
		'',
		...tracked,
		...[...new Set(tracked.map(parentOf))].flatMap(folder => [folder, ...foldersAbove(folder)]),
	]);
	const clone: Clone = {shared: [], pythonEnvironments: []};
	const folders = [''];

	function treatmentOf(path: string, entry: Dirent): 'copy' | 'link' | 'leave-out' {
		if (own.has(path) || entry.isSymbolicLink() || holdsPackages(path)) return 'copy';
		if (CACHES.test(nameOf(path))) return 'leave-out';
		if (holdsPackages(parentOf(path))) return entry.isDirectory() ? 'link' : 'copy';
		const holds = (name: string) => entry.isDirectory() && existsSync(join(root, path, name));
		if (holds('pyvenv.cfg')) {
			clone.pythonEnvironments.push(join(root, path));
			return 'link';
		}
		if (holds('CACHEDIR.TAG') || (holds('.git') && isLinkedWorktree(join(root, path)))) return 'leave-out';
		if (!own.has(parentOf(path)) || !isTooLarge(join(root, path))) return 'copy';
		clone.shared.push(path);
		return 'link';
	}

	async function cloneEntry(path: string, entry: Dirent): Promise<void> {
		const [from, to] = [`${root}/${path}`, `${copy}/${path}`];
		// Tools ask whether it is there, and must not write to the real one.
		if (entry.name === '.git') return void mkdirSync(to);
		const treatment = treatmentOf(path, entry);
		if (treatment === 'link') symlinkSync(from, to);
		if (treatment !== 'copy') return;
		if (entry.isFile()) await copyFile(from, to, COPY_FLAGS);
		else if (entry.isSymbolicLink()) symlinkSync(intoCopy(readlinkSync(from), root, copy), to);
		else if (entry.isDirectory()) {
			mkdirSync(to);
			folders.push(path);
		}
	}

	function* entries(): Generator<[path: string, entry: Dirent]> {
		for (const folder of folders)
			for (const entry of entriesIn(join(root, folder))) yield [childOf(folder, entry.name), entry];
	}

	// They share one walk, which the first failure ends for all.
	const walk = entries();
	async function work(): Promise<void> {
		for (const [path, entry] of walk) {
			signal.throwIfAborted();
			await cloneEntry(path, entry).catch(passOver);
		}
	}
	for (const outcome of await Promise.allSettled(Array.from({length: COPIES_AT_ONCE}, work)))
		if (outcome.status === 'rejected') throw outcome.reason;
	return clone;
}

/** An absolute path into the project, as the same place in the copy. Any other stays as it is. */
export const intoCopy = (path: string, root: string, copy: string): string =>
	isWithin(root, path) ? copy + path.slice(root.length) : path;
