/** Tells the store which folders are there in their own right, so that an undo which empties one leaves it. */
import type {Store} from '../store/store.js';
import type {Folder} from '../watch/folder.js';
import type {Tree} from '../watch/tree.js';

/** An empty folder that is younger than this is taken to be waiting for its files. */
const STANDING_AFTER_MS = 60_000;

export class StandingFolders {
	readonly #known: Set<string>;

	constructor(
		private readonly store: Store,
		private readonly tree: Tree,
	) {
		this.#known = store.files.standingFolders();
	}

	/** All folders stand at the first snapshot, the empty ones at a later start, and then those that stay empty. */
	add(moment: 'first-snapshot' | 'start' | 'sweep'): void {
		const emptySince = moment === 'sweep' ? Date.now() - STANDING_AFTER_MS : Number.POSITIVE_INFINITY;
		const stands = ({isEmpty, stamp}: Folder) =>
			moment === 'first-snapshot' || (isEmpty && (stamp?.ctimeMs ?? 0) < emptySince);
		const folders = [...this.tree.top.withDescendants()].filter(stands).map(folder => folder.path);
		const fresh = folders.filter(path => !this.#known.has(path));
		this.#save(fresh, true);
		for (const path of fresh) this.#known.add(path);
	}

	removeGone(): void {
		const gone = [...this.#known].filter(path => !this.tree.folder(path));
		this.#save(gone, false);
		for (const path of gone) this.#known.delete(path);
	}

	#save(paths: string[], standing: boolean): void {
		if (paths.length === 0) return;
		this.store.transaction(() => {
			for (const path of paths) this.store.files.setStanding(path, standing);
		});
	}
}
