/**
 * Tells which transcripts in a Claude folder may have changed. It watches folders, never files: those of projects, and
 * those of the few sessions written most lately. At rest it costs one stat a second.
 */
import {type FSWatcher, watch} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import QuickLRU from 'quick-lru';
import {unlessSystemError} from '../../../../system/errors.js';
import {entriesIn} from '../../../../system/folder-names.js';
import {isWithin} from '../../../../system/paths.js';
import {statOf} from '../../../../system/stats.js';
import type {ClaudeHome} from './claude-home.js';
import {sessionFolder} from './layout.js';

const TICK_MS = 1000;
const MOST_OTHER_PROJECTS = 200;
/** Those used most lately. Up to as many again stay watched until the next eviction. */
export const WATCHED_SESSIONS = 32;

const isTranscript = (name: string): boolean => name.endsWith('.jsonl') || name.endsWith('.meta.json');

export class HomeWatch {
	/** Undefined where the system refused a watch, and the folder is looked at on each tick instead. */
	readonly #watchers = new Map<string, FSWatcher | undefined>();
	readonly #sessions = new QuickLRU<string, true>({
		maxSize: WATCHED_SESSIONS,
		onEviction: folder => this.#drop(folder),
	});
	readonly #timer = setInterval(() => this.#tick(), TICK_MS);
	#tickedAt = Date.now();
	#inode: number | undefined;

	constructor(
		readonly home: ClaudeHome,
		root: string,
		readonly onChange: (path: string) => void,
	) {
		this.#inode = statOf(this.home.projects)?.ino;
		if (this.#inode !== undefined) this.#watch(home.projects);
		const [named = [], others = []] = home.folderGroups(root);
		const timeOf = (path: string) => (others.length > MOST_OTHER_PROJECTS && statOf(path)?.mtimeMs) || 0;
		const recent = others.map(path => ({path, time: timeOf(path)})).sort((a, b) => b.time - a.time);
		for (const folder of [...named, ...recent.slice(0, MOST_OTHER_PROJECTS).map(each => each.path)])
			this.#watch(folder);
	}

	/**
	 * Also watches this session's subagents, at the cost of the sessions that have been quiet the longest.
	 * Returns whether they were not watched until now.
	 */
	watchSession(sessionPath: string): boolean {
		const folder = sessionFolder(sessionPath);
		if (this.#sessions.get(folder)) return false;
		this.#sessions.set(folder, true);
		this.#watch(dirname(folder));
		this.#adopt(folder, false);

		return true;
	}

	stop(): void {
		clearInterval(this.#timer);
		for (const watcher of this.#watchers.values()) watcher?.close();
		this.#watchers.clear();
	}

	#watch(folder: string): void {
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

	#notice(folder: string, name: string, isAddedOrRemoved: boolean): void {
		const path = join(folder, name);
		if (isTranscript(name)) this.onChange(path);
		if (isTranscript(name) || !isAddedOrRemoved) return;
		// A watch reports the removal of its own folder under that folder's name.
		if (folder === this.home.projects && name === basename(folder)) this.#inode = undefined;
		if (this.#watchers.has(path)) {
			this.#drop(path);
			this.onChange(path);
		}
		const isSessionFolder = dirname(folder) === this.home.projects;
		if (!isSessionFolder || this.#sessions.has(path)) this.#adopt(path, true);
		else if (statOf(path)?.isDirectory()) this.onChange(`${path}.jsonl`);
	}

	/** Files written before the watch began gave no event, so those of a new folder are all reported. */
	#adopt(folder: string, isNew: boolean): void {
		if (basename(folder) === 'tool-results' || !statOf(folder)?.isDirectory()) return;
		this.#watch(folder);
		const holdsSessions = dirname(folder) === this.home.projects;
		for (const entry of entriesIn(folder)) {
			const path = join(folder, entry.name);
			if (entry.isDirectory() && (!holdsSessions || this.#sessions.has(path))) this.#adopt(path, isNew);
			else if (isNew && isTranscript(entry.name)) this.onChange(path);
		}
	}

	#drop(folder: string): void {
		for (const [path, watcher] of this.#watchers) {
			if (!isWithin(folder, path)) continue;
			watcher?.close();
			this.#watchers.delete(path);
		}
	}

	#tick(): void {
		const since = this.#tickedAt - TICK_MS;
		this.#tickedAt = Date.now();
		const inode = statOf(this.home.projects)?.ino;
		if (inode !== this.#inode) {
			this.#inode = inode;
			this.#drop(this.home.projects);
			this.onChange(this.home.projects);
			this.#adopt(this.home.projects, true);
		}
		for (const [folder, watcher] of [...this.#watchers]) {
			for (const entry of watcher ? [] : entriesIn(folder)) {
				const path = join(folder, entry.name);
				if (this.#watchers.has(path) || (statOf(path)?.ctimeMs ?? 0) < since) continue;
				this.#notice(folder, entry.name, true);
			}
		}
	}
}
