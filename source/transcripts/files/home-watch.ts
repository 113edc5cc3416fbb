/**
 * Tells which transcripts in a Claude folder may have changed. It watches folders, never files: those of projects, and
 * those of the few sessions written most lately. At rest it costs one stat a second.
 */
import {type FSWatcher, watch} from 'node:fs';
import {basename, dirname, join, sep} from 'node:path';
import type {ClaudeHome} from '../sessions/claude-home.js';
import {sessionFolder} from '../sessions/layout.js';
import {entriesOf, statOf} from './folders.js';

const TICK_MS = 1000;
const MOST_OTHER_PROJECTS = 200;
export const MOST_WATCHED_SESSIONS = 32;

const isTranscript = (name: string): boolean => name.endsWith('.jsonl') || name.endsWith('.meta.json');

export class HomeWatch {
	/** Undefined where the system refused a watch, and the folder is looked at on each tick instead. */
	readonly #watchers = new Map<string, FSWatcher | undefined>();
	/** Session folders, in the order of their last use. */
	readonly #sessions = new Set<string>();
	readonly #timer = setInterval(() => this.#tick(), TICK_MS);
	#tickedAt = Date.now();
	#identity: string | undefined;

	constructor(
		readonly home: ClaudeHome,
		root: string,
		readonly onChange: (path: string) => void,
	) {
		this.#identity = this.#identityOfProjects();
		if (this.#identity) this.#watch(home.projects);
		const [named = [], others = []] = home.folderGroups(root);
		const byAge = others.map(path => ({
			path,
			time: others.length > MOST_OTHER_PROJECTS ? statOf(path)?.mtimeMs : 0,
		}));
		const recent = byAge.sort((a, b) => (b.time ?? 0) - (a.time ?? 0)).slice(0, MOST_OTHER_PROJECTS);
		for (const folder of [...named, ...recent.map(each => each.path)]) this.#watch(folder);
	}

	/**
	 * Also watches this session's subagents, at the cost of the session that has been quiet the longest.
	 * Returns whether they were not watched until now.
	 */
	watchSession(sessionPath: string): boolean {
		const folder = sessionFolder(sessionPath);
		const isKnown = this.#sessions.delete(folder);
		this.#sessions.add(folder);
		if (isKnown) return false;
		this.#watch(dirname(folder));
		this.#adopt(folder, false);
		const [oldest = ''] = this.#sessions;
		if (this.#sessions.size > MOST_WATCHED_SESSIONS && this.#sessions.delete(oldest)) this.#drop(oldest);
		return true;
	}

	stop(): void {
		clearInterval(this.#timer);
		for (const watcher of this.#watchers.values()) watcher?.close();
		this.#watchers.clear();
	}

	#identityOfProjects(): string | undefined {
		const stats = statOf(this.home.projects);
		return stats && String(stats.ino);
	}

	#watch(folder: string): void {
		if (this.#watchers.has(folder)) return;
		try {
			const watcher = watch(folder, (kind, name) => name && this.#notice(folder, name, kind === 'rename'));
			watcher.on('error', () => this.#watchers.set(folder, undefined));
			this.#watchers.set(folder, watcher);
		} catch {
			// The system is out of watches, or the folder has just gone.
			this.#watchers.set(folder, undefined);
		}
	}

	#notice(folder: string, name: string, isAddedOrRemoved: boolean): void {
		const path = join(folder, name);
		if (isTranscript(name)) this.onChange(path);
		if (isTranscript(name) || !isAddedOrRemoved) return;
		// A watch reports the removal of its own folder under that folder's name.
		if (folder === this.home.projects && name === basename(folder)) this.#identity = undefined;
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
		for (const entry of entriesOf(folder)) {
			const path = join(folder, entry.name);
			if (entry.isDirectory() && (!holdsSessions || this.#sessions.has(path))) this.#adopt(path, isNew);
			else if (isNew && isTranscript(entry.name)) this.onChange(path);
		}
	}

	#drop(folder: string): void {
		for (const [path, watcher] of this.#watchers) {
			if (path !== folder && !path.startsWith(folder + sep)) continue;
			watcher?.close();
			this.#watchers.delete(path);
		}
	}

	#tick(): void {
		const since = this.#tickedAt - TICK_MS;
		this.#tickedAt = Date.now();
		const identity = this.#identityOfProjects();
		if (identity !== this.#identity) {
			this.#identity = identity;
			this.#drop(this.home.projects);
			this.onChange(this.home.projects);
			this.#adopt(this.home.projects, true);
		}
		for (const [folder, watcher] of [...this.#watchers]) {
			for (const entry of watcher ? [] : entriesOf(folder)) {
				const path = join(folder, entry.name);
				if (this.#watchers.has(path) || (statOf(path)?.ctimeMs ?? 0) < since) continue;
				this.#notice(folder, entry.name, true);
			}
		}
	}
}
