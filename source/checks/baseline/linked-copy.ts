/** Copies a project's own files, and links to everything round them, so that a checker finds in the copy what it finds at home. */
import {mkdirSync} from 'node:fs';
import {copyEntry, type TreeEntry, walkTree} from '../../project/tree-copy.js';
import {ignoreSystemError} from '../../system/errors.js';
import {inBatches} from '../../system/in-batches.js';
import {foldersAbove, isWithin, nameOf, parentOf} from '../../system/paths.js';

/** A workspace's packages are linked from these, and those links have to lead into the copy. */
const HOLDS_PACKAGES = /\/node_modules(\/@[^/]*)?$/;

/** Each absolute path reappears below `top`. Resolves to the copy of `root`. */
export async function makeLinkedCopy(root: string, files: readonly string[], top: string): Promise<string> {
	const own = new Set(files.flatMap(path => [path, ...foldersAbove(path)]).map(path => `${root}/${path}`));
	const way = new Set(['/', ...foldersAbove(root), root]);

	function choose(entry: TreeEntry): TreeEntry | undefined {
		const {path, kind} = entry;
		// Tools ask whether there is a .git, and must not write to the real one.
		if (nameOf(path) === '.git') return {...entry, kind: 'folder'};
		if (way.has(path) || nameOf(parentOf(path)) === '.git') return undefined;
		const leadsIntoCopy = isWithin(root, path) && (kind === 'link' || HOLDS_PACKAGES.test(path));
		return own.has(path) || leadsIntoCopy ? entry : {...entry, kind: 'link', target: path};
	}

	mkdirSync(top + root, {recursive: true, mode: 0o700});
	// Each folder on the way down has a walk of its own, since the one above it may be closed to listing.
	for (const folder of way) {
		const entries = walkTree(folder, entry => (entry.path === folder ? entry : choose(entry)));
		// A file that changes meanwhile is an edit, which the caller takes back.
		await inBatches(entries, entry => copyEntry(entry, top + entry.path).catch(ignoreSystemError));
	}
	return top + root;
}
