/**
 * Copies a project's own files, and links to everything round them, so that a checker finds in the copy what it finds at home.
 * Invariant: what the checker is known to read does not lead it back to the project.
 */
import {mkdirSync, readFileSync, utimesSync} from 'node:fs';
import {Redirect} from '../../project/redirect.js';
import {copyEntry, entryAt, type TreeEntry, walkTree} from '../../project/tree-copy.js';
import {ignoreSystemError, unlessSystemError} from '../../system/errors.js';
import {inBatches} from '../../system/in-batches.js';
import {foldersAbove, isWithin, nameOf, parentOf} from '../../system/paths.js';
import {realPath} from '../../system/real-path.js';
import {isInstalled} from '../files/disk.js';

/** A workspace's packages are linked from these, and those links have to lead into the copy. */
const HOLDS_PACKAGES = /\/node_modules(\/@[^/]*)?$/;
/** A larger installed file is code, and not a note of where the project is. */
const LARGEST_POINTER_BYTES = 4096;

export interface CopiedFiles {
	/** The project's files, relative to it. */
	listed: readonly string[];
	/** Absolute paths of what the checker reads, wherever that lies. */
	read: readonly string[];
}

export interface LinkedCopy {
	root: string;
	/** Absolute paths of the installed files that name the project, as those of an editable install do. */
	pointers: string[];
}

/** Each absolute path reappears below `top`. */
export async function makeLinkedCopy(root: string, files: CopiedFiles, top: string): Promise<LinkedCopy> {
	const redirect = new Redirect([root], top);
	const pointers: string[] = [];
	const ignored: string[] = [];

	function namesProject({path, size}: TreeEntry): boolean {
		const bytes = size <= LARGEST_POINTER_BYTES ? unlessSystemError(() => readFileSync(path)) : undefined;
		return !!bytes && !redirect.bytes(bytes).equals(bytes);
	}
	await inBatches(files.read, path => {
		const entry = entryAt(path);
		if (entry?.kind !== 'file') return;
		// Many tools resolve a link, and would then look for the file's neighbours in the project.
		if (isWithin(root, path) && !isInstalled(path)) ignored.push(path);
		else if (namesProject(entry)) pointers.push(realPath(path));
	});

	const redirected = new Set([...ignored, ...pointers]);
	const copied = [...files.listed.map(path => `${root}/${path}`), ...redirected];
	const own = new Set(copied.flatMap(path => [path, ...foldersAbove(path)]));
	const way = new Set(['/', ...foldersAbove(root), root]);

	function choose(entry: TreeEntry): TreeEntry | undefined {
		const {path, kind, target = ''} = entry;
		// Tools ask whether there is a .git, and must not write to the real one.
		if (nameOf(path) === '.git') return {...entry, kind: 'folder'};
		if (way.has(path) || nameOf(parentOf(path)) === '.git') return undefined;
		const isAboveProject = !isWithin(root, path) && way.has(parentOf(path));
		if (kind === 'link' && !isAboveProject)
			return {...entry, target: isWithin(root, target) ? top + target : target};
		const holdsPackages = isWithin(root, path) && HOLDS_PACKAGES.test(path);
		return own.has(path) || holdsPackages ? entry : {...entry, kind: 'link', target: path};
	}

	async function copy(entry: TreeEntry): Promise<void> {
		const {path, kind, mtimeMs} = entry;
		await copyEntry(entry, top + path, redirected.has(path) ? redirect.bytes : undefined);
		// Builds and generated types count as stale when their sources are newer.
		if (kind === 'file') utimesSync(top + path, mtimeMs / 1000, mtimeMs / 1000);
	}

	mkdirSync(top + root, {recursive: true, mode: 0o700});
	// Each folder on the way down has a walk of its own, since the one above it may be closed to listing.
	for (const folder of way) {
		const entries = walkTree(folder, entry => (entry.path === folder ? entry : choose(entry)));
		// A file that changes meanwhile is an edit, which the caller takes back.
		await inBatches(entries, entry => copy(entry).catch(ignoreSystemError));
	}
	return {root: top + root, pointers};
}
