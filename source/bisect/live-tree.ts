/** Notices what changes in the live tree during a bisect, ignored files and packages included. */

import {join, relative} from 'node:path';
import {setTimeout as pause} from 'node:timers/promises';
import {swapOwners} from '../history/watch/temporary-names.js';
import {type Edit, pathsOf} from '../model/edits.js';
import {gitFolderOf} from '../project/repository.js';
import {entryAt, type TreeEntry, walkTree} from '../project/tree-copy.js';
import {namesIn} from '../system/folder-names.js';
import {inBatches} from '../system/in-batches.js';
import {foldersAbove, nameOf} from '../system/paths.js';
import type {Survey} from './copy/survey.js';
import type {DiskThreads} from './disk/disk-threads.js';
import type {AskHistory} from './types.js';

/** For an agent's hook to claim its edit, or for another program to write again. */
const PATIENCE = {looks: 20, pauseMs: 100};
/** Merely looking at a project, or running it, writes these. */
const NOISE = /\/(\.DS_Store|\.idea|__pycache__|\.hg|\.svn|\.jj|\.sl)(\/|$)/;
/** A commit, a checkout or a setting shows in these. The rest of git's folder changes whenever git is asked anything. */
const WATCHED_IN_GIT = ['HEAD', 'logs/HEAD', 'config'];

function isUnchanged(before: TreeEntry | undefined, now: TreeEntry | undefined): boolean {
	if (!before || !now) return before === now;
	// The ctime also changes when a file gets one more name, as a package in pnpm's store does.
	const hasOtherNames = before.nlink > 1 || now.nlink > 1;
	const hasSameTimes = before.mtimeMs === now.mtimeMs && (hasOtherNames || before.ctimeMs === now.ctimeMs);
	return hasSameTimes && before.ino === now.ino && before.size === now.size && before.mode === now.mode;
}

/** An agent's edit is certain only where its call explains the change, which a test's write cannot be taken for. */
const hasKnownAuthor = ({author}: Edit): boolean =>
	author.kind === 'sidelight' || (author.kind === 'agent' && author.certainty === 'exact');

export interface LiveChange {
	path: string;
	hasShrunk: boolean;
}

interface Context {
	root: string;
	tree: string;
	survey: Survey;
	threads: DiskThreads;
	askHistory: AskHistory;
}

export class LiveTree {
	/** Files that something else keeps writing to. */
	readonly busy = new Set<string>();
	readonly #entries = new Map<string, TreeEntry>();
	#seenEditId = 0;

	constructor(
		entries: readonly TreeEntry[],
		private readonly context: Context,
	) {
		const inGit = WATCHED_IN_GIT.map(name => entryAt(join(gitFolderOf(context.tree), name)));
		for (const entry of entries) if (!NOISE.test(entry.path)) this.#entries.set(entry.path, entry);
		for (const entry of inGit) if (entry) this.#entries.set(entry.path, entry);
	}

	/** Since the last call. A folder is named only if nothing in it is. */
	async changes(): Promise<LiveChange[]> {
		const changes: LiveChange[] = [];
		await inBatches(await this.context.threads.changedAmong([...this.#entries.values()]), before => {
			const {path} = before;
			const now = entryAt(path);
			if (isUnchanged(before, now)) return;
			if (now) this.#entries.set(path, now);
			else this.#entries.delete(path);
			const isSameFolder = now?.kind === 'folder' && now.mode === before.mode;
			if (!isSameFolder) changes.push({path, hasShrunk: !now || now.size < before.size});
			if (now?.kind === 'folder')
				for (const added of this.#addNewIn(path)) changes.push({path: added, hasShrunk: false});
		});
		const folders = new Set(changes.flatMap(({path}) => [...foldersAbove(path)]));
		return changes.filter(({path, hasShrunk}) => {
			const isSwapFile = swapOwners(nameOf(path)).length > 0;
			const isOtherWriter = this.busy.has(path) && !hasShrunk;
			return !folders.has(path) && !isSwapFile && !isOtherWriter;
		});
	}

	/** Those of the changes that the run which has just ended may have made. */
	async unexplained(changes: readonly LiveChange[], sinceEditId: number): Promise<string[]> {
		const {root, askHistory} = this.context;
		const since = Math.max(sinceEditId, this.#seenEditId);
		let open = changes;
		for (let look = 0; open.length > 0 && look < PATIENCE.looks; look++) {
			await pause(PATIENCE.pauseMs);
			const {edits, latest} = await askHistory(history => history.changesSince(since));
			if (look === 0) this.#seenEditId = latest;
			const lastEdits = new Map(edits.flatMap(edit => pathsOf(edit).map(path => [path, edit])));
			open = open.filter(({path, hasShrunk}) => {
				const edit = lastEdits.get(relative(root, path));
				if (edit && hasKnownAuthor(edit)) return false;
				// The run's processes are gone, so this is another writer. An emptied file is named all the same.
				const isBusy = !hasShrunk && !isUnchanged(this.#entries.get(path), entryAt(path));
				if (isBusy) this.busy.add(path);
				return !isBusy;
			});
		}
		return open.map(({path}) => path);
	}

	*#addNewIn(folder: string): Generator<string> {
		const {survey} = this.context;
		function ifWatched(entry: TreeEntry): TreeEntry | undefined {
			const area = survey.areaOf(entry);
			const isWatched = area && area !== 'git' && !NOISE.test(entry.path) && !survey.isTooLarge(entry.path);
			return isWatched ? entry : undefined;
		}
		const paths = namesIn(folder).map(name => `${folder}/${name}`);
		for (const path of paths.filter(each => !this.#entries.has(each))) {
			for (const entry of walkTree(path, ifWatched)) {
				this.#entries.set(entry.path, entry);
				yield entry.path;
			}
		}
	}
}
