/** The transcript files below a folder. Invariant: a file's head is read once, and a change costs only its own file. */
import {join, relative} from 'node:path';
import {unlessSystemError} from '../../system/errors.js';
import {entriesIn} from '../../system/folder-names.js';
import {statOf} from '../../system/stats.js';
import {FolderWatch} from '../files/folder-watch.js';
import {isSliceOver, yieldIfDue} from '../files/pace.js';
import type {ChangeListener, Listing} from './listing.js';

/** What the start of a file, and its place, say of it. */
export type FileHead = Omit<Listing, 'path' | 'writtenAt' | 'bytes'>;

interface FileLayout {
	/** Tried on a folder's path from the top. Without it, all are looked into. */
	folders?: RegExp;
	/** Tried on a file's path. */
	files: RegExp;
	/** Undefined for a file that is not this client's, or not yet. It may be asked of a file anywhere. */
	headOf(path: string): FileHead | undefined;
}

export function transcriptFiles(place: string, {folders, files, headOf}: FileLayout) {
	const known = new Map<string, {inode: number; listing: Listing}>();
	const isWanted = (folder: string) => folders?.test(relative(place, folder)) ?? true;

	function listingAt(path: string): Listing | undefined {
		const stats = statOf(path);
		const earlier = known.get(path);
		const {mtimeMs: writtenAt = 0, size: bytes = 0, ino: inode = 0} = stats ?? {};
		const same = earlier?.inode === inode && bytes >= (earlier.listing.bytes ?? 0) ? earlier.listing : undefined;
		if (same?.writtenAt === writtenAt && same.bytes === bytes) return same;
		if (!stats?.isFile()) {
			known.delete(path);
			return undefined;
		}
		const head = same ?? unlessSystemError(() => headOf(path));
		// A file that is being written anew has no head for a moment, and its session has not gone.
		if (!head) return earlier?.listing;
		const listing = {...head, path, writtenAt, bytes};
		known.set(path, {inode, listing});
		return listing;
	}

	function* pathsIn(folder: string): Generator<string> {
		for (const entry of entriesIn(folder)) {
			const path = join(folder, entry.name);
			if (!entry.isDirectory()) yield path;
			else if (isWanted(path)) yield* pathsIn(path);
		}
	}

	let listed = new Set<string>();
	return {
		place,
		listingAt,

		async list(changed?: ReadonlySet<string>): Promise<Listing[]> {
			const paths = changed ? listed : new Set<string>();
			for (const path of changed ?? pathsIn(place)) {
				if (files.test(path) && listingAt(path)) paths.add(path);
				else paths.delete(path);
				if (isSliceOver()) await yieldIfDue();
			}
			listed = paths;
			return [...paths].map(path => known.get(path)?.listing).filter(listing => listing !== undefined);
		},

		watch(onChange: ChangeListener): () => void {
			function notice(path: string, isFolder: boolean): void {
				if (isFolder && (path === place || isWanted(path))) onChange();
				else if (!isFolder && files.test(path)) onChange(path);
			}
			const watch = new FolderWatch(place, notice, isWanted);
			watch.addTree(place);
			return () => watch.stop();
		},
	};
}
