/** Tells the store of the tree's folders: their modes and owners, and which are there in their own right. */

import type {FolderAccess} from '../store/folders.js';
import type {Store} from '../store/store.js';
import type {Folder} from '../watch/folder.js';
import type {Tree} from '../watch/tree.js';

/** An empty folder that is younger than this is taken to be waiting for its files. */
const STANDING_AFTER_MS = 60_000;

export class KnownFolders {
	readonly #standing: Set<string>;
	readonly #savedAccess = new WeakSet<FolderAccess>();

	constructor(
		private readonly store: Store,
		private readonly tree: Tree,
	) {
		this.#standing = store.folders.standing();
	}

	/** All folders stand at the first snapshot, the empty ones at a later start, and then those that stay empty. */
	save(moment: 'first-snapshot' | 'start' | 'later'): void {
		const {store, tree} = this;
		const emptySince = moment === 'later' ? Date.now() - STANDING_AFTER_MS : Number.POSITIVE_INFINITY;
		const stands = ({isEmpty, stamp}: Folder) =>
			moment === 'first-snapshot' || (isEmpty && (stamp?.ctimeMs ?? 0) < emptySince);
		const folders = [...tree.top.withDescendants()];
		const fresh = folders.filter(folder => stands(folder) && !this.#standing.has(folder.path));
		const gone = [...this.#standing].filter(path => !tree.folder(path));
		const changed = folders.filter(({access}) => access && !this.#savedAccess.has(access));
		if (moment === 'later' && fresh.length + gone.length + changed.length === 0) return;
		store.transaction(() => {
			if (moment !== 'later') store.folders.removeUnused(folders.map(({path}) => path));
			for (const {path} of fresh) store.folders.setStanding(path, true);
			for (const path of gone) store.folders.setStanding(path, false);
			for (const {path, access} of changed) if (access) store.folders.setAccess(path, access);
		});
		for (const {path} of fresh) this.#standing.add(path);
		for (const path of gone) this.#standing.delete(path);
		for (const {access} of changed) if (access) this.#savedAccess.add(access);
	}
}
