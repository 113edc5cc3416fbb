/**
 * Has a removed worktree's store give up the contents that its repository will keep.
 * Invariant: a content goes only after git has given back the same bytes, and only while the tree is gone.
 */
import {createHash} from 'node:crypto';
import {existsSync} from 'node:fs';
import {setTimeout as pause} from 'node:timers/promises';
import {lastingObjects} from '../../project/lasting-objects.js';
import {markSlimmed, type RemovedTree} from '../../project/project-record.js';
import {knownCommits} from '../recorder/same-project.js';
import {isStoreError} from '../store/errors.js';
import {type GitContent, readFromGit} from '../store/left-to-git.js';
import {lockStore} from '../store/lock.js';
import {Store} from '../store/store.js';
import {knownDatabaseIn} from '../store/store-folder.js';

/** Between two portions the store is free, for a command or for a new tree at the same path. */
const PORTION = {contents: 2000, pauseMs: 120};
const LATEST_COMMITS = 5;
const SHA1_DIGITS = 40;

/** Undefined if the store is in use or cannot be used. A later instance tries again. */
function withStore<Result>({folder, root}: RemovedTree, use: (store: Store) => Result): Result | undefined {
	try {
		const path = knownDatabaseIn(folder);
		const lock = path && lockStore(folder);
		if (!lock || lock.kind === 'busy') return undefined;
		let store: Store | undefined;
		try {
			store = existsSync(root) ? undefined : new Store(path);
			return store && use(store);
		} finally {
			store?.close();
			lock.release();
		}
	} catch (error) {
		if (!isStoreError(error)) throw error;
		return undefined;
	}
}

/** They are matched by their bytes, so a file that git converts or filters stays. */
function leaveToGit(
	store: Store,
	repository: string,
	objects: ReadonlySet<string>,
	hashes: readonly string[],
): true {
	const [sample = ''] = objects;
	const algorithm = sample.length === SHA1_DIGITS ? 'sha1' : 'sha256';
	const lasting: GitContent[] = [];
	for (const hash of hashes) {
		const bytes = store.blobs.load(hash);
		if (!bytes) continue;
		const object = createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
		if (objects.has(object)) lasting.push({hash, object, size: bytes.length});
	}
	for (const found of readFromGit(repository, lasting)) {
		store.transaction(() => {
			store.setFact('repository', repository);
			for (const content of lasting.filter(({hash}) => found.has(hash))) {
				store.leftToGit.add(content);
				store.blobs.remove(content.hash);
			}
		});
	}
	store.sql.exec('PRAGMA incremental_vacuum');
	return true;
}

export async function slimStore(tree: RemovedTree, isCancelled: () => boolean): Promise<void> {
	const stored = withStore(tree, store => ({hashes: store.blobs.hashes(), commits: knownCommits(store)}));
	if (!stored) return;
	const {hashes, commits} = stored;
	const objects = lastingObjects(tree.repository, [...commits.slice(0, LATEST_COMMITS), ...commits.slice(-1)]);
	for (let at = 0; objects.size > 0 && at < hashes.length; at += PORTION.contents) {
		if (at > 0) await pause(PORTION.pauseMs);
		const portion = hashes.slice(at, at + PORTION.contents);
		if (isCancelled() || !withStore(tree, store => leaveToGit(store, tree.repository, objects, portion))) return;
	}
	withStore(tree, () => markSlimmed(tree.folder));
}
