/**
 * The inputs of one process, as a tree of paths with what was last seen at each.
 * Invariant: every change to an input after `since` is reported, also one made before the input became known.
 */
import assert from 'node:assert';
import {basename, dirname, isAbsolute, join, relative, resolve} from 'node:path';
import type {FileChange} from '../../history/watch/types.js';
import {remembered} from '../../system/collections.js';
import {hasSameTimes, roundingMs} from '../../system/file-times.js';
import {entriesIn} from '../../system/folder-names.js';
import {realPath} from '../../system/real-path.js';
import {Spellings} from '../../system/spelling.js';
import {statOf} from '../../system/stats.js';
import {ancestorsOf, isFile, isInstalled, linkStatOf} from '../files/disk.js';
import {digestOf, hasOtherBytes, isAnotherFolder, type PathState, pathStateOf} from './path-state.js';
import {
	type ChangeEffect,
	type FolderRule,
	type InputChange,
	type InputPaths,
	type Inputs,
	stronger,
} from './types.js';

/** Well above a large monorepo with its packages installed. */
export const MOST_INPUTS = 400_000;

interface PathNode {
	path: string;
	/** Undefined while nothing is there. */
	state?: PathState;
	isLink: boolean;
	/** Set only if a link is on the way. */
	realPath?: string;
	/** The project's own watcher reports this file, so sweeps pass it by. */
	isWatchedElsewhere?: boolean;
	children?: PathNode[];
	rules?: FolderRule[];
	/** What a change to its bytes calls for. Undefined if the tool does not read it. */
	onContent?: ChangeEffect;
	/** What its coming or going calls for. */
	onPresence?: ChangeEffect;
}

export interface InputSetOptions {
	project: string;
	/** When the tool began to read. */
	since: number;
	isWatchedElsewhere?(absolute: string): boolean;
}

export class InputSet implements Inputs {
	/** Whether folders were left unsearched for the limit's sake. */
	isOverLimit = false;
	readonly #nodes = new Map<string, PathNode>();
	/** By real path, the nodes that are reached through a link. Entries of a link's former target do no harm. */
	readonly #aliases = new Map<string, Set<PathNode>>();
	readonly #top: PathNode = {path: '/', isLink: false};
	readonly #changes = new Map<string, InputChange>();
	readonly #earlier: ReadonlyMap<string, PathNode> | undefined;
	/** Paths that lead to a file or folder whose name has another case or Unicode form. */
	readonly #misspelt: Set<string>;
	readonly #options: InputSetOptions;

	/** A path that is still as the `earlier` set saw it has not changed, whatever a skewed clock says. */
	constructor(options: InputSetOptions, earlier?: InputSet) {
		this.#options = options;
		this.#earlier = earlier ? earlier.#nodes : undefined;
		this.#misspelt = earlier ? earlier.#misspelt : new Set();
		this.#nodes.set('/', this.#top);
		this.#refresh(this.#top);
	}

	read(paths: Iterable<string>, effect: ChangeEffect): void {
		for (const path of paths) {
			const isNew = !this.#nodes.get(path)?.onContent;
			const node = this.#learn(path, 'onContent', effect);
			if (isNew && !node.state && !this.#isAsEarlier(node)) this.#report(node, 'deleted', effect);
		}
	}

	optional(paths: Iterable<string>, effect: ChangeEffect): void {
		for (const path of paths) this.#learn(path, 'onContent', effect);
	}

	lookups(paths: Iterable<string>, effect: ChangeEffect): void {
		for (const path of paths) this.#learn(path, 'onPresence', effect);
	}

	folder(path: string, rule: FolderRule): void {
		this.#addRule(this.#nodeAt(path), rule, false);
	}

	/** For a process that has failed before it could name its inputs, since a change to one may mend it. */
	followEarlier(): void {
		for (const {path, onContent, onPresence} of this.#earlier?.values() ?? []) {
			if (onContent) this.optional([path], 'recheck');
			if (onPresence) this.lookups([path], 'recheck');
		}
	}

	has(absolute: string): boolean {
		const node = this.#nodes.get(absolute);
		return !!(node?.onContent ?? node?.onPresence);
	}

	/** Whether the change is to one of the inputs, by any path. */
	concerns({path, kind}: FileChange): boolean {
		const absolute = resolve(this.#options.project, path);
		const isInput = (each: string) => (kind === 'changed' ? !!this.#nodes.get(each)?.onContent : this.has(each));
		return [absolute, ...this.aliasesOf(absolute)].some(isInput);
	}

	paths(): InputPaths {
		const nodes = [...this.#nodes.values()];
		const pathsWith = (aspect: keyof PathNode) => nodes.filter(node => node[aspect]).map(({path}) => path);
		return {read: pathsWith('onContent'), lookedUp: pathsWith('onPresence'), listed: pathsWith('rules')};
	}

	/** What was last seen there. */
	seenAt(path: string): Pick<PathNode, 'state' | 'realPath'> {
		return this.#nodes.get(path) ?? {};
	}

	filesRead(): string[] {
		return [...this.#nodes.values()].filter(({onContent, state}) => onContent && state).map(({path}) => path);
	}

	/** The paths by which the tool reaches a file through links. */
	aliasesOf(absolute: string): string[] {
		return Array.from(this.#aliases.get(absolute) ?? [], ({path}) => path);
	}

	/** Finds what has changed. Yields after each path, so that the caller can spread the work. */
	*sweep(): Generator<void> {
		const waiting = [this.#top];
		for (let node = waiting.pop(); node; node = waiting.pop()) {
			const stats = node.isLink ? statOf(node.path) : linkStatOf(node.path);
			if (!hasSameTimes(node.state, stats) || node.state?.isRacy) this.#look(node);
			if (stats?.isDirectory()) for (const child of node.children ?? []) if (needsLook(child)) waiting.push(child);
			yield;
		}
	}

	/** Looks at paths that the project's watcher has reported. */
	lookAt(paths: readonly string[]): void {
		const nearest = (path: string): PathNode => this.#nodes.get(path) ?? nearest(dirname(path));
		const withAliases = paths.flatMap(path => [path, ...this.aliasesOf(path)]);
		for (const node of new Set(withAliases.map(nearest))) this.#look(node);
	}

	get hasChanges(): boolean {
		return this.#changes.size > 0;
	}

	takeChanges(): InputChange[] {
		const changes = [...this.#changes.values()];
		this.#changes.clear();
		return changes;
	}

	#nodeAt(path: string): PathNode {
		const known = this.#nodes.get(path);
		if (known) return known;
		assert(isAbsolute(path), `An input needs an absolute path, and "${path}" is not one.`);
		const parent = this.#nodeAt(dirname(path));
		const node: PathNode = {path, isLink: false};
		this.#nodes.set(path, node);
		parent.children ??= [];
		parent.children.push(node);
		this.#refresh(node);
		return node;
	}

	/** Starts to follow a path. `isArrival`: the path is new in a folder that has been listed before. */
	#learn(path: string, aspect: 'onContent' | 'onPresence', effect: ChangeEffect, isArrival = false): PathNode {
		const known = this.#nodes.get(path);
		if (known?.[aspect]) {
			known[aspect] = stronger(known[aspect], effect);
			return known;
		}
		// The node has been there for another purpose, and its state may be out of date.
		if (known) this.#look(known);
		const node = known ?? this.#nodeAt(path);
		const wasFollowed = !!node.onContent;
		node[aspect] = effect;
		if (!node.state || wasFollowed) return node;
		if (node.state.isRacy && aspect === 'onContent') node.state.digest = digestOf(path, node.state.size);
		if (!isArrival && !this.#mayHaveChanged(node, node.state, effect)) return node;
		const isNew = isArrival || aspect === 'onPresence' || node.state.birthtimeMs > this.#options.since;
		this.#report(node, isNew ? 'created' : 'changed', effect);
		return node;
	}

	#mayHaveChanged(node: PathNode, state: PathState, effect: ChangeEffect): boolean {
		// A folder's time moves with every entry, so it says nothing of the folder itself.
		if (state.isFolder) return false;
		// The tool has been told of the project's own files, and a recheck needs no more.
		if (node.isWatchedElsewhere && effect === 'recheck') return false;
		return state.ctimeMs + roundingMs(state.ctimeMs) > this.#options.since && !this.#isAsEarlier(node);
	}

	#isAsEarlier(node: PathNode): boolean {
		const earlier = this.#earlier?.get(node.path);
		return !!earlier && hasSameTimes(earlier.state, node.state);
	}

	#refresh(node: PathNode): void {
		const now = Date.now();
		const own = linkStatOf(node.path);
		node.isLink = !!own?.isSymbolicLink();
		const stats = node.isLink ? statOf(node.path) : own;
		node.state = stats && pathStateOf(stats, now);
		node.isWatchedElsewhere = !!own?.isFile() && !!this.#options.isWatchedElsewhere?.(node.path);
		if (node.state?.isRacy && node.onContent) node.state.digest = digestOf(node.path, node.state.size);
		const parent = this.#nodes.get(dirname(node.path))?.realPath;
		node.realPath = node.isLink ? realPath(node.path) : parent && join(parent, basename(node.path));
		if (!node.realPath || isInstalled(node.realPath)) return;
		remembered(this.#aliases, node.realPath, () => new Set()).add(node);
	}

	#look(node: PathNode): void {
		const before = node.state;
		this.#refresh(node);
		const now = node.state;
		const isOtherKind = before?.isFolder !== now?.isFolder;
		const isReplaced = isOtherKind || (!!before && !!now?.isFolder && isAnotherFolder(before, now));
		const isStillFile = before && now && !now.isFolder;
		if (isReplaced) {
			const kindIfThere = before ? 'changed' : 'created';
			this.#report(node, now ? kindIfThere : 'deleted', stronger(node.onContent, node.onPresence));
		} else if (node.onContent && isStillFile && hasOtherBytes(node.path, before, now)) {
			this.#report(node, 'changed', node.onContent);
		}
		if (!isReplaced && hasSameTimes(before, now) && !before?.isRacy) return;
		for (const child of node.children ?? []) {
			const getsOwnLook = needsLook(child) || child.isWatchedElsewhere;
			if (isReplaced || !getsOwnLook) this.#look(child);
		}
		for (const rule of node.rules ?? []) this.#list(node, rule, true);
		if (node.children) this.#findRenamesByCase(node.children);
	}

	/** Such a rename leaves the old path working, so only a new process sees the names as its command would. */
	#findRenamesByCase(nodes: readonly PathNode[]): void {
		const spellings = new Spellings();
		for (const node of nodes) {
			const isMisspelt = !!node.state && spellings.isMisspelt(node.path);
			if (isMisspelt === this.#misspelt.has(node.path)) continue;
			if (isMisspelt) this.#misspelt.add(node.path);
			else this.#misspelt.delete(node.path);
			if (node.state) this.#report(node, 'changed', 'restart');
		}
	}

	#addRule(node: PathNode, rule: FolderRule, isArrival: boolean): void {
		if (node.rules?.includes(rule)) return;
		node.rules = [...(node.rules ?? []), rule];
		this.#list(node, rule, isArrival);
	}

	#list(folder: PathNode, rule: FolderRule, isArrival: boolean): void {
		if (!folder.state?.isFolder || (folder.isLink && this.#leadsAbove(folder))) return;
		for (const entry of entriesIn(folder.path)) {
			const path = join(folder.path, entry.name);
			this.isOverLimit ||= this.#nodes.size >= MOST_INPUTS;
			if (this.isOverLimit) return;
			const mayBeFolder = entry.isDirectory() || (entry.isSymbolicLink() && !isFile(path));
			if (mayBeFolder && rule.enters?.(path)) this.#addRule(this.#nodeAt(path), rule, isArrival);
			else if (rule.holds(path))
				this.#learn(path, rule.namesOnly ? 'onPresence' : 'onContent', rule.effect, isArrival);
		}
	}

	/** Whether a link leads to a folder above itself, which would make the search go round for ever. */
	#leadsAbove({path, state}: PathNode): boolean {
		return ancestorsOf(dirname(path)).some(above => this.#nodes.get(above)?.state?.ino === state?.ino);
	}

	#report({path}: PathNode, kind: InputChange['kind'], effect: ChangeEffect | undefined): void {
		const waiting = this.#changes.get(path);
		const strongest = stronger(waiting?.effect, effect);
		if (!strongest) return;
		const merged = waiting?.kind === 'created' && kind === 'changed' ? 'created' : kind;
		this.#changes.set(path, {path: relative(this.#options.project, path), kind: merged, effect: strongest});
	}
}

/** Whether a path can change without changing the folder that holds it. */
function needsLook({state, isLink, isWatchedElsewhere, onContent, children, rules}: PathNode): boolean {
	if (isLink) return true;
	if (!state || isWatchedElsewhere) return false;
	return state.isFolder ? !!(children ?? rules) : !!onContent;
}
