/**
 * The project's folders and files as they were last seen. It never looks at the disk itself.
 * Invariant: every file that comes, changes or goes is reported, once there is a listener.
 */

import {UserError} from '../../system/errors.js';
import {childOf, nameOf, parentOf} from '../../system/paths.js';
import {tooManyFiles} from './errors.js';
import {Folder, type Obstacle, type SeenFile} from './folder.js';
import type {RepositoryRules} from './rules.js';
import {type OuterGitignore, Rules} from './rules.js';
import type {TreeOptions} from './types.js';

/** `suspect`: nothing shows a change, but the last stamp was racy. `left`: still there, but no longer followed. */
export type Difference = 'appeared' | 'changed' | 'suspect' | 'gone' | 'left';

type FileListener = (path: string, difference: Difference, file: SeenFile, hardLinked?: boolean) => void;

export class Tree {
	readonly top: Folder;
	/** Goes up whenever the scope may have changed. */
	scopeVersion = 0;
	outer: readonly OuterGitignore[] = [];
	/** The project's own folder, and the tops of the repositories in it. */
	readonly repositories = new Set<Folder>();
	/** Differences are reported once this is set. Until then, too many files are a refusal. */
	listener: FileListener | undefined;
	readonly #folders = new Map<string, Folder>();
	#trackedFiles = 0;

	constructor(private readonly options: TreeOptions) {
		this.top = new Folder('', Rules.forRoot(options.include, options.exclude));
		this.#folders.set('', this.top);
	}

	/** Whether the first listing is over. */
	get isLive(): boolean {
		return this.listener !== undefined;
	}

	folder(path: string): Folder | undefined {
		return this.#folders.get(path);
	}

	file(path: string): SeenFile | undefined {
		return this.#folders.get(parentOf(path))?.files.get(nameOf(path));
	}

	/** The innermost known folder above a path, and the name in it that leads there. */
	nearest(path: string): {folder: Folder; name: string} {
		const folder = this.#folders.get(parentOf(path));
		return folder ? {folder, name: nameOf(path)} : this.nearest(parentOf(path));
	}

	addFolder(parent: Folder, name: string): Folder {
		const path = childOf(parent.path, name);
		const folder = new Folder(path, parent.rules.enter(path), parent);
		parent.folders.set(name, folder);
		this.#folders.set(path, folder);
		return folder;
	}

	setFile(folder: Folder, name: string, file: SeenFile, difference: Difference, hardLinked: boolean): void {
		this.#trackedFiles += Number(file.tracked) - Number(folder.files.get(name)?.tracked ?? false);
		folder.files.set(name, file);
		this.listener?.(childOf(folder.path, name), difference, file, hardLinked);
	}

	setGitignore(folder: Folder, text: string | undefined): void {
		if (text !== folder.gitignore) this.scopeVersion++;
		folder.gitignore = text;
		folder.rules = folder.inherited.within(folder.path, text, folder.repository);
	}

	/** Like `setOuter`, this takes effect when the folder is next judged afresh. */
	setRepository(folder: Folder, repository: RepositoryRules | undefined): void {
		if (repository !== folder.repository) this.scopeVersion++;
		folder.repository = repository;
		if (repository) this.repositories.add(folder);
		else this.repositories.delete(folder);
	}

	setOuter(outer: readonly OuterGitignore[]): void {
		this.scopeVersion++;
		this.outer = outer;
		this.top.inherited = Rules.forRoot(this.options.include, this.options.exclude, outer);
	}

	isFull(): boolean {
		const {root, maxFiles} = this.options;
		if (this.#trackedFiles < maxFiles) return false;
		if (!this.isLive) throw new UserError(tooManyFiles(root, maxFiles));
		return true;
	}

	setState(folder: Folder, state: Folder['state']): void {
		if (folder.state !== state) this.scopeVersion++;
		folder.state = state;
	}

	setObstacle(folder: Folder, name: string, obstacle: Obstacle | undefined): void {
		if (folder.obstacles.get(name) === obstacle) return;
		this.scopeVersion++;
		if (obstacle) folder.obstacles.set(name, obstacle);
		else folder.obstacles.delete(name);
	}

	dropFile(folder: Folder, name: string, difference: 'gone' | 'left'): void {
		const file = folder.files.get(name);
		if (!file) return;
		folder.files.delete(name);
		if (file.tracked) this.#trackedFiles--;
		this.listener?.(childOf(folder.path, name), difference, file);
	}

	empty(folder: Folder, difference: 'gone' | 'left'): void {
		for (const name of folder.obstacles.keys()) this.setObstacle(folder, name, undefined);
		for (const name of folder.files.keys()) this.dropFile(folder, name, difference);
		for (const child of folder.folders.values()) this.dropFolder(child, difference);
	}

	dropFolder(folder: Folder, difference: 'gone' | 'left'): void {
		this.empty(folder, difference);
		if (folder.gitignore !== undefined || folder.state !== 'open') this.scopeVersion++;
		this.setRepository(folder, undefined);
		folder.release();
		folder.parent?.folders.delete(nameOf(folder.path));
		this.#folders.delete(folder.path);
	}
}
