/**
 * Brings the tree up to date with the disk, at one path or by a sweep of all.
 * Invariant: a file is gone only when the system says that it is not there. Links are never followed.
 */
import {type Dirent, lstatSync, readdirSync, type Stats} from 'node:fs';
import {isDeepStrictEqual} from 'node:util';
import {codeOf, isSystemError} from '../../system/errors.js';
import {childOf, nameOf, parentOf} from '../../system/paths.js';
import type {Spellings} from '../../system/spelling.js';
import type {Folder} from './folder.js';
import {GitRules, outerGitignores, readGitignore} from './git-facts.js';
import {MARKER_NAMES, type NameFilter} from './name-filter.js';
import {matches, type Stamp, stampOf} from './stamp.js';
import type {Tree} from './tree.js';
import {isKeptApart} from './version-control.js';

export type FileStatus = {kind: 'tracked'; stamp: Stamp} | {kind: 'untracked' | 'gone' | 'unknown'};

/** `new`: into folders not seen before. `all`: into every folder. `rules`: also judges every name afresh. */
type Depth = 'new' | 'all' | 'rules';

const IF_THERE = {throwIfNoEntry: false};

export class Scanner {
	readonly git: GitRules;
	#now = 0;

	constructor(
		private readonly root: string,
		readonly tree: Tree,
		private readonly filter: NameFilter,
		clientSettings: readonly string[],
	) {
		this.git = new GitRules(root, clientSettings);
		tree.setOuter(outerGitignores(root));
	}

	sweep(path = ''): void {
		this.#rescan(this.tree.folder(path), 'all');
	}

	look(path: string): void {
		const {folder, name} = this.tree.nearest(path);
		this.#now = Date.now();
		const isMarker = MARKER_NAMES.has(name) && folder.path === parentOf(path);
		const isNewName = !folder.files.has(name) && !folder.folders.has(name);
		// Where names ignore case, the old name of a renamed file is still found, and only a listing shows it gone.
		const mayBeRespelt = isNewName && folder.noteSpelling(name);
		if (mayBeRespelt) folder.stamp = undefined;
		if (isMarker || mayBeRespelt || folder.state === 'unreadable') this.#rescan(folder, 'new');
		else if (folder.state === 'open') this.#visit(folder, name, 'new');
	}

	/** A .gitignore takes effect only through this, so that a half-written one lets nothing in. */
	reloadRules(path: string): void {
		const folder = this.tree.folder(path);
		if (!folder || folder.gitignore === this.#gitignoreIn(folder)) return;
		this.#rescan(folder, 'rules');
	}

	/** No event tells of git's index and lists, or of a .gitignore above the project. */
	reloadGitFacts(): void {
		const outer = outerGitignores(this.root);
		if (!isDeepStrictEqual(outer, this.tree.outer)) {
			this.tree.setOuter(outer);
			this.git.patternsChangedIn('');
			this.#rescan(this.tree.top, 'rules');
		}
		for (const folder of [...this.tree.repositories]) {
			const isStale = this.tree.repositories.has(folder) && folder.repository !== this.git.in(folder.path);
			if (isStale && folder.state === 'open') this.#rescan(folder, 'rules');
		}
	}

	status(path: string, spellings: Spellings): FileStatus {
		const file = this.tree.file(path);
		const {folder, name} = this.tree.nearest(path);
		if (folder.state === 'unreadable' || folder.obstacles.has(name)) return {kind: 'unknown'};
		if (file) return file.tracked ? {kind: 'tracked', stamp: file.stamp} : {kind: 'untracked'};
		const nearest = childOf(folder.path, name);
		const stats = this.#lstat(nearest);
		if (stats === 'unreadable') return {kind: 'unknown'};
		const isThere = nearest === path ? stats?.isFile() || stats?.isSymbolicLink() : stats?.isDirectory();
		if (!isThere || spellings.isMisspelt(`${this.root}/${nearest}`)) return {kind: 'gone'};
		// A file that the rules track and that has come back since the last look will be reported shortly.
		const passedOver = nearest === path ? !this.filter.tracks(folder, name) : !this.filter.enters(folder, name);
		return {kind: folder.state !== 'open' || passedOver ? 'untracked' : 'unknown'};
	}

	#lstat(path: string): Stats | undefined | 'unreadable' {
		try {
			return lstatSync(`${this.root}/${path}`, IF_THERE);
		} catch (error) {
			if (!isSystemError(error)) throw error;
			return codeOf(error) === 'ENOTDIR' ? undefined : 'unreadable';
		}
	}

	#gitignoreIn(folder: Folder): string | undefined {
		return readGitignore(`${this.root}/${childOf(folder.path, '.gitignore')}`);
	}

	#rescan(folder: Folder | undefined, depth: Depth): void {
		if (!folder) return;
		this.#now = Date.now();
		const stats = this.#lstat(folder.path);
		if (stats !== 'unreadable' && stats?.isDirectory()) this.#scan(folder, stats, depth);
		else if (folder.parent) this.#visit(folder.parent, nameOf(folder.path), depth);
		else this.tree.setState(folder, 'unreadable');
	}

	#scan(folder: Folder, stats: Stats, depth: Depth): void {
		const {stamp} = folder;
		const wasUnreadable = folder.state === 'unreadable';
		if (depth === 'rules' || wasUnreadable || !stamp || stamp.racy || !matches(stamp, stats)) {
			// The rules may have changed while it could not be read.
			this.#list(folder, stats, wasUnreadable ? 'rules' : depth);
			return;
		}
		for (const name of folder.obstacles.keys()) this.#visit(folder, name, depth);
		for (const name of folder.files.keys()) this.#visit(folder, name, depth);
		for (const name of folder.folders.keys()) this.#visit(folder, name, depth);
	}

	#list(folder: Folder, stats: Stats, wantedDepth: Depth): void {
		let entries: Dirent[];
		try {
			entries = readdirSync(`${this.root}/${folder.path}`, {withFileTypes: true});
		} catch (error) {
			if (!isSystemError(error)) throw error;
			if (codeOf(error) === 'ENOENT' && folder.parent) this.tree.dropFolder(folder, 'gone');
			else this.tree.setState(folder, 'unreadable');
			return;
		}
		const names = new Set(entries.map(entry => entry.name));
		const isNew = folder.state !== 'open' || folder.files.size + folder.folders.size === 0;
		const admitted = folder.admits(names) && !(folder.parent && isKeptApart(`${this.root}/${folder.path}`, names));
		const isRepository = admitted && (!folder.parent || names.has('.git'));
		const repository = isRepository ? this.git.in(folder.path) : undefined;
		if (!isRepository) this.git.forget(folder.path);
		const depth = repository === folder.repository ? wantedDepth : 'rules';
		this.tree.setRepository(folder, repository);
		folder.stamp = stampOf(stats, this.#now);
		folder.isEmpty = names.size === 0;
		const access = {mode: stats.mode, uid: stats.uid, gid: stats.gid};
		if (!isDeepStrictEqual(access, folder.access)) folder.access = access;
		folder.forgetSpellings();
		this.tree.setState(folder, admitted ? 'open' : 'passed-over');
		if (!admitted) {
			this.tree.empty(folder, 'left');
			return;
		}

		if (isNew || depth === 'rules') {
			const gitignore = names.has('.gitignore') ? this.#gitignoreIn(folder) : undefined;
			if (gitignore !== folder.gitignore && this.tree.isLive) this.git.patternsChangedIn(folder.path);
			this.tree.setGitignore(folder, gitignore);
		}
		for (const name of folder.obstacles.keys())
			if (!names.has(name)) this.tree.setObstacle(folder, name, undefined);
		for (const name of folder.files.keys()) if (!names.has(name)) this.tree.dropFile(folder, name, 'gone');
		for (const [name, child] of folder.folders) if (!names.has(name)) this.tree.dropFolder(child, 'gone');
		for (const entry of entries) this.#visit(folder, entry.name, depth, entry);
	}

	#visit(folder: Folder, name: string, depth: Depth, listed?: Dirent): void {
		const path = childOf(folder.path, name);
		const known = folder.files.get(name);
		const child = known ? undefined : folder.folders.get(name);
		const tracked = known && depth !== 'rules' ? known.tracked : this.filter.tracks(folder, name);
		const wanted = tracked || known?.tracked === false || this.filter.interests(folder, name);
		if (!known && !child && !wanted && listed && !listed.isDirectory()) return;

		const stats = this.#lstat(path);
		if (stats === 'unreadable') {
			this.tree.setObstacle(folder, name, tracked ? 'unreadable' : undefined);
			return;
		}
		// Node puts U+FFFD for bytes that are not UTF-8, and the name then leads nowhere.
		const isBadName = !stats && tracked && name.includes('\ufffd') && (!!listed || folder.obstacles.has(name));
		const isFile = !!stats && (stats.isFile() || stats.isSymbolicLink());
		const isOverLimit = isFile && tracked && !known?.tracked && this.tree.isFull();
		this.tree.setObstacle(folder, name, isBadName ? 'bad-name' : isOverLimit ? 'over-limit' : undefined);

		if (known && !(isFile && wanted)) this.tree.dropFile(folder, name, isFile ? 'left' : 'gone');
		if (stats?.isDirectory()) {
			this.#visitFolder(folder, name, stats, depth);
			return;
		}
		if (child) this.tree.dropFolder(child, 'gone');
		if (!isFile || !wanted || isOverLimit) return;

		const isSame = known?.tracked === tracked && matches(known.stamp, stats);
		if (isSame && !known.stamp.racy) return;
		const difference = isSame ? 'suspect' : known ? 'changed' : 'appeared';
		this.tree.setFile(folder, name, {stamp: stampOf(stats, this.#now), tracked}, difference, stats.nlink > 1);
	}

	#visitFolder(parent: Folder, name: string, stats: Stats, depth: Depth): void {
		let folder = parent.folders.get(name);
		if (!folder) {
			if (!this.filter.enters(parent, name)) return;
			folder = this.tree.addFolder(parent, name);
		} else if (depth === 'rules') {
			folder.inherited = parent.rules.enter(folder.path);
		} else if (depth === 'new' && folder.stamp && matches(folder.stamp, stats)) {
			return;
		}
		// Another folder may have taken this one's place, and then nothing below it can be assumed.
		this.#scan(folder, stats, depth === 'new' && folder.stamp?.ino !== stats.ino ? 'all' : depth);
	}
}
