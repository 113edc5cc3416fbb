/**
 * Tells what may have changed at or below a folder, which need not exist yet. It watches folders, never files.
 * At rest it costs one stat a second, and one more for each file that is followed.
 */
import {type FSWatcher, watch} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {unlessSystemError} from '../../system/errors.js';
import {entriesIn} from '../../system/folder-names.js';
import {isWithin} from '../../system/paths.js';
import {changeKeyOf, statOf} from '../../system/stats.js';

const TICK_MS = 1000;

interface FollowedFile {
	path: string;
	changeKey: string;
	onChange(): void;
}

export class FolderWatch {
	/** Undefined where the system refused a watch, and the folder is looked at on each tick instead. */
	readonly #watchers = new Map<string, FSWatcher | undefined>();
	readonly #followed = new Set<FollowedFile>();
	readonly #timer = setInterval(() => this.#tick(), TICK_MS);
	#tickedAt = Date.now();
	#inode: number | undefined;

	/** `onChange` is told of a folder when it has gone, and when one has come that is not `isWanted`. */
	constructor(
		readonly top: string,
		readonly onChange: (path: string, isFolder: boolean) => void,
		readonly isWanted: (folder: string) => boolean = () => true,
	) {
		this.#inode = statOf(top)?.ino;
		if (this.#inode !== undefined) this.add(top);
	}

	/** Watches that folder alone. */
	add(folder: string): void {
		if (this.#watchers.has(folder)) return;
		// The system may be out of watches, or the folder may have just gone.
		const watcher = unlessSystemError(() =>
			watch(folder, (kind, name) => {
				if (name) this.#notice(folder, name, kind === 'rename');
			}),
		);
		watcher?.on('error', () => this.#watchers.set(folder, undefined));
		this.#watchers.set(folder, watcher);
	}

	/** Files written before the watch began gave no event, so those of a folder that `isNew` are all reported. */
	addTree(folder: string, isNew = false): void {
		if (!statOf(folder)?.isDirectory()) return;
		this.add(folder);
		for (const entry of entriesIn(folder)) {
			const path = join(folder, entry.name);
			if (entry.isDirectory() && this.isWanted(path)) this.addTree(path, isNew);
			else if (isNew && !entry.isDirectory()) this.onChange(path, false);
		}
	}

	dropTree(folder: string): void {
		for (const path of this.#watchers.keys()) if (isWithin(folder, path)) this.#drop(path);
	}

	/** Follows one file, anywhere, through replacement and deletion, on disks that give no events too. Returns the way to stop. */
	follow(path: string, onChange: () => void): () => void {
		const file = {path, changeKey: changeKeyOf(statOf(path)), onChange};
		const folder = dirname(path);
		this.#followed.add(file);
		this.add(folder);
		return () => {
			this.#followed.delete(file);
			const isStillNeeded = [...this.#followed].some(other => dirname(other.path) === folder);
			const isOfTree = isWithin(this.top, folder) && this.isWanted(folder);
			if (!isStillNeeded && !isOfTree) this.#drop(folder);
		};
	}

	stop(): void {
		clearInterval(this.#timer);
		for (const folder of this.#watchers.keys()) this.#drop(folder);
	}

	#drop(folder: string): void {
		this.#watchers.get(folder)?.close();
		this.#watchers.delete(folder);
	}

	#lookAt(file: FollowedFile): void {
		const previous = file.changeKey;
		file.changeKey = changeKeyOf(statOf(file.path));
		if (file.changeKey !== previous) file.onChange();
	}

	#notice(folder: string, name: string, isAddedOrRemoved: boolean): void {
		const path = join(folder, name);
		for (const file of this.#followed) if (file.path === path) this.#lookAt(file);
		if (!isWithin(this.top, folder)) return;
		// A watch reports the removal of its own folder under that folder's name.
		if (isAddedOrRemoved && folder === this.top && name === basename(folder)) this.#inode = undefined;
		const wasFolder = isAddedOrRemoved && this.#watchers.has(path);
		const isFolder = isAddedOrRemoved && statOf(path)?.isDirectory() === true;
		const isNewTree = isFolder && this.isWanted(path);
		if (wasFolder) this.dropTree(path);
		if (wasFolder || !isNewTree) this.onChange(path, wasFolder || isFolder);
		if (isNewTree) this.addTree(path, true);
	}

	#tick(): void {
		const since = this.#tickedAt - TICK_MS;
		this.#tickedAt = Date.now();
		const inode = statOf(this.top)?.ino;
		if (inode !== this.#inode) {
			this.#inode = inode;
			this.dropTree(this.top);
			this.onChange(this.top, true);
			this.addTree(this.top, true);
		}
		for (const file of this.#followed) this.#lookAt(file);
		const unwatched = [...this.#watchers.keys()].filter(folder => !this.#watchers.get(folder));
		for (const folder of unwatched) {
			for (const {name} of entriesIn(folder)) {
				const path = join(folder, name);
				const hasChanged = !this.#watchers.has(path) && (statOf(path)?.ctimeMs ?? 0) >= since;
				if (hasChanged) this.#notice(folder, name, true);
			}
		}
	}
}
