/**
 * The project's files as last seen, brought up to date by looking at one path or by a sweep of all.
 * Invariant: a file is gone only when the system says that it is not there. Links are never followed.
 */
import {type Dirent, existsSync, lstatSync, readdirSync, type Stats} from 'node:fs';
import {extname} from 'node:path';
import {codeOf, TroubleError} from '../base/trouble.js';
import {Folder, type Obstacle, readGitignore, type SeenFile} from './folder.js';
import {installMarkers, isEnvironment} from './install-markers.js';
import {childOf, nameOf, parentOf} from './paths.js';
import {Rules} from './rules.js';
import {matches, type Stamp, stampOf} from './stamp.js';
import {swapOwners} from './temporary-names.js';
import {tooManyFiles} from './troubles.js';
import type {TreeOptions} from './types.js';

/** `suspect`: nothing shows a change, but the last stamp was racy. `left`: still there, but no longer followed. */
export type Difference = 'appeared' | 'changed' | 'suspect' | 'gone' | 'left';

export type FileListener = (path: string, difference: Difference, file: SeenFile, hardLinked?: boolean) => void;

export type FileStatus = {kind: 'tracked'; stamp: Stamp} | {kind: 'untracked' | 'gone' | 'unknown'};

/** `new`: into folders not seen before. `all`: into every folder. `rules`: also judges every name afresh. */
type Depth = 'new' | 'all' | 'rules';

const NEVER_ENTERED = new Set(['.git', 'node_modules']);
/** Names that change how the folder that holds them is treated. */
const TELLING = new Set([...NEVER_ENTERED, 'pyvenv.cfg', 'conda-meta', 'CACHEDIR.TAG']);
const IF_THERE = {throwIfNoEntry: false};

export class Tree {
	readonly top: Folder;
	/** Goes up whenever the scope may have changed. */
	scopeVersion = 0;
	readonly #folders = new Map<string, Folder>();
	readonly #interesting: Set<string>;
	#trackedFiles = 0;
	#listener: FileListener | undefined;
	#now = 0;

	/** `leftOut` are sidelight's own folders, which may lie in the project. */
	constructor(
		private readonly options: TreeOptions,
		private readonly leftOut: ReadonlySet<string>,
		private readonly onMarkers: (folder: string, markers: string[]) => void = () => {},
	) {
		this.#interesting = new Set([...options.interest.extensions, ...options.interest.names, '.gitignore']);
		this.top = new Folder('', Rules.forRoot(options.include, options.exclude));
		this.#folders.set('', this.top);
		this.sweep();
	}

	/** Differences are reported from now on. Until now, too many files were a refusal. */
	listen(listener: FileListener): void {
		this.#listener = listener;
	}

	folder(path: string): Folder | undefined {
		return this.#folders.get(path);
	}

	file(path: string): SeenFile | undefined {
		return this.#folders.get(parentOf(path))?.files.get(nameOf(path));
	}

	sweep(path = ''): void {
		this.#rescan(this.#folders.get(path), 'all');
	}

	look(path: string): void {
		const {folder, name} = this.#nearest(path);
		this.#now = Date.now();
		const isTelling = TELLING.has(name) && folder.path === parentOf(path);
		if (isTelling || folder.state === 'unreadable') this.#rescan(folder, 'new');
		else if (folder.state === 'open') this.#visit(folder, name, 'new');
	}

	/** A .gitignore takes effect only through this, so that a half-written one lets nothing in. */
	reloadRules(path: string): void {
		const folder = this.#folders.get(path);
		if (folder && folder.gitignore !== this.#gitignoreIn(folder)) this.#rescan(folder, 'rules');
	}

	status(path: string): FileStatus {
		const file = this.file(path);
		const {folder, name} = this.#nearest(path);
		if (folder.state === 'unreadable' || folder.obstacles.has(name)) return {kind: 'unknown'};
		if (file) return file.tracked ? {kind: 'tracked', stamp: file.stamp} : {kind: 'untracked'};
		const nearest = childOf(folder.path, name);
		const stats = this.#lstat(nearest);
		if (stats === 'unreadable') return {kind: 'unknown'};
		const isThere = nearest === path ? stats?.isFile() || stats?.isSymbolicLink() : stats?.isDirectory();
		if (!isThere) return {kind: 'gone'};
		// A file that the rules track and that has come back since the last look will be reported shortly.
		const passedOver = nearest === path ? !this.#tracks(folder, name) : !this.#enters(folder, name);
		return {kind: folder.state !== 'open' || passedOver ? 'untracked' : 'unknown'};
	}

	/** The innermost known folder above a path, and the name in it that leads there. */
	#nearest(path: string): {folder: Folder; name: string} {
		const folder = this.#folders.get(parentOf(path));
		return folder ? {folder, name: nameOf(path)} : this.#nearest(parentOf(path));
	}

	#lstat(path: string): Stats | undefined | 'unreadable' {
		try {
			return lstatSync(`${this.options.root}/${path}`, IF_THERE);
		} catch (error) {
			return codeOf(error) === 'ENOTDIR' ? undefined : 'unreadable';
		}
	}

	#gitignoreIn(folder: Folder): string | undefined {
		return readGitignore(`${this.options.root}/${childOf(folder.path, '.gitignore')}`);
	}

	#rescan(folder: Folder | undefined, depth: Depth): void {
		if (!folder) return;
		this.#now = Date.now();
		const stats = this.#lstat(folder.path);
		if (stats !== 'unreadable' && stats?.isDirectory()) this.#scan(folder, stats, depth);
		else if (folder.parent) this.#visit(folder.parent, nameOf(folder.path), depth);
		else this.#setState(folder, 'unreadable');
	}

	#scan(folder: Folder, stats: Stats, depth: Depth): void {
		const {stamp} = folder;
		if (depth === 'rules' || !stamp || stamp.racy || !matches(stamp, stats) || folder.state === 'unreadable') {
			this.#list(folder, stats, depth);
			return;
		}
		for (const name of folder.obstacles.keys()) this.#visit(folder, name, depth);
		for (const name of folder.files.keys()) this.#visit(folder, name, depth);
		for (const name of folder.folders.keys()) this.#visit(folder, name, depth);
	}

	#list(folder: Folder, stats: Stats, depth: Depth): void {
		let entries: Dirent[];
		try {
			entries = readdirSync(`${this.options.root}/${folder.path}`, {withFileTypes: true});
		} catch (error) {
			if (codeOf(error) === 'ENOENT' && folder.parent) this.#dropFolder(folder, 'gone');
			else this.#setState(folder, 'unreadable');
			return;
		}
		const names = new Set(entries.map(entry => entry.name));
		const markers = installMarkers(this.options.root, folder, names);
		const isNew = folder.state !== 'open' || folder.files.size + folder.folders.size === 0;
		const admitted = folder.admits(names);
		folder.stamp = isEnvironment(names) && markers.length === 0 ? undefined : stampOf(stats, this.#now);
		folder.isEmpty = names.size === 0;
		this.onMarkers(folder.path, markers);
		this.#setState(folder, admitted ? 'open' : 'passed-over');
		if (!admitted) {
			this.#empty(folder, 'left');
			return;
		}

		if (isNew || depth === 'rules') {
			const gitignore = names.has('.gitignore') ? this.#gitignoreIn(folder) : undefined;
			if (gitignore !== folder.gitignore) this.scopeVersion++;
			folder.gitignore = gitignore;
			folder.rules = folder.inherited.withGitignore(folder.path, gitignore);
		}
		for (const name of folder.obstacles.keys()) if (!names.has(name)) this.#setObstacle(folder, name, undefined);
		for (const name of folder.files.keys()) if (!names.has(name)) this.#dropFile(folder, name, 'gone');
		for (const [name, child] of folder.folders) if (!names.has(name)) this.#dropFolder(child, 'gone');
		for (const entry of entries) this.#visit(folder, entry.name, depth, entry);
	}

	#visit(folder: Folder, name: string, depth: Depth, listed?: Dirent): void {
		const path = childOf(folder.path, name);
		const known = folder.files.get(name);
		const child = known ? undefined : folder.folders.get(name);
		const tracked = known && depth !== 'rules' ? known.tracked : this.#tracks(folder, name);
		const wanted = tracked || known?.tracked === false || this.#interests(folder, name);
		if (!known && !child && !wanted && listed && !listed.isDirectory()) return;

		const stats = this.#lstat(path);
		if (stats === 'unreadable') {
			this.#setObstacle(folder, name, tracked ? 'unreadable' : undefined);
			return;
		}
		// Node puts U+FFFD for bytes that are not UTF-8, and the name then leads nowhere.
		const isBadName = !stats && tracked && name.includes('\ufffd') && (!!listed || folder.obstacles.has(name));
		const isFile = !!stats && (stats.isFile() || stats.isSymbolicLink());
		const isOverLimit = isFile && tracked && !known?.tracked && this.#isFull();
		this.#setObstacle(folder, name, isBadName ? 'bad-name' : isOverLimit ? 'over-limit' : undefined);

		if (known && !(isFile && wanted)) this.#dropFile(folder, name, isFile ? 'left' : 'gone');
		if (stats?.isDirectory()) {
			this.#visitFolder(folder, name, stats, depth);
			return;
		}
		if (child) this.#dropFolder(child, 'gone');
		if (!isFile || !wanted || isOverLimit) return;

		const isSame = known?.tracked === tracked && matches(known.stamp, stats);
		if (isSame && !known.stamp.racy) return;
		const file = {stamp: stampOf(stats, this.#now), tracked};
		folder.files.set(name, file);
		this.#trackedFiles += Number(tracked) - Number(known?.tracked ?? false);
		this.#listener?.(path, isSame ? 'suspect' : known ? 'changed' : 'appeared', file, stats.nlink > 1);
	}

	#visitFolder(parent: Folder, name: string, stats: Stats, depth: Depth): void {
		let folder = parent.folders.get(name);
		if (!folder) {
			if (!this.#enters(parent, name)) return;
			const path = childOf(parent.path, name);
			folder = new Folder(path, parent.rules.enter(path), parent);
			parent.folders.set(name, folder);
			this.#folders.set(path, folder);
		} else if (depth === 'rules') {
			folder.inherited = parent.rules.enter(folder.path);
		} else if (depth === 'new' && folder.stamp && matches(folder.stamp, stats)) {
			return;
		}
		// Another folder may have taken this one's place, and then nothing below it can be assumed.
		this.#scan(folder, stats, depth === 'new' && folder.stamp?.ino !== stats.ino ? 'all' : depth);
	}

	#enters(parent: Folder, name: string): boolean {
		return !NEVER_ENTERED.has(name) && !this.leftOut.has(childOf(parent.path, name));
	}

	#tracks(folder: Folder, name: string): boolean {
		if (NEVER_ENTERED.has(name) || !folder.rules.tracks(childOf(folder.path, name))) return false;
		return !swapOwners(name).some(owner => existsSync(`${this.options.root}/${childOf(folder.path, owner)}`));
	}

	#interests(folder: Folder, name: string): boolean {
		if (folder.barren) return name === '.gitignore';
		return (this.#interesting.has(name) || this.#interesting.has(extname(name))) && swapOwners(name).length === 0;
	}

	#isFull(): boolean {
		const {root, maxFiles} = this.options;
		if (this.#trackedFiles < maxFiles) return false;
		if (!this.#listener) throw new TroubleError(tooManyFiles(root, maxFiles));
		return true;
	}

	#setState(folder: Folder, state: Folder['state']): void {
		if (folder.state !== state) this.scopeVersion++;
		folder.state = state;
	}

	#setObstacle(folder: Folder, name: string, obstacle: Obstacle | undefined): void {
		if (folder.obstacles.get(name) === obstacle) return;
		this.scopeVersion++;
		if (obstacle) folder.obstacles.set(name, obstacle);
		else folder.obstacles.delete(name);
	}

	#dropFile(folder: Folder, name: string, difference: 'gone' | 'left'): void {
		const file = folder.files.get(name);
		if (!file) return;
		folder.files.delete(name);
		if (file.tracked) this.#trackedFiles--;
		this.#listener?.(childOf(folder.path, name), difference, file);
	}

	#empty(folder: Folder, difference: 'gone' | 'left'): void {
		for (const name of folder.obstacles.keys()) this.#setObstacle(folder, name, undefined);
		for (const name of folder.files.keys()) this.#dropFile(folder, name, difference);
		for (const child of folder.folders.values()) this.#dropFolder(child, difference);
	}

	#dropFolder(folder: Folder, difference: 'gone' | 'left'): void {
		this.#empty(folder, difference);
		if (folder.gitignore !== undefined || folder.state !== 'open') this.scopeVersion++;
		folder.release();
		folder.parent?.folders.delete(nameOf(folder.path));
		this.#folders.delete(folder.path);
		this.onMarkers(folder.path, []);
	}
}
