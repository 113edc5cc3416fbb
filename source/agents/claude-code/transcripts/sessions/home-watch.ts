/** Watches a Claude folder: the folders of projects, and those of the few sessions that were written most lately. */
import {basename, dirname} from 'node:path';
import QuickLRU from 'quick-lru';
import {statOf} from '../../../../system/stats.js';
import {FolderWatch} from '../../../../transcripts/files/folder-watch.js';
import type {ClaudeHome} from './claude-home.js';
import {sessionFolder} from './layout.js';

const MOST_OTHER_PROJECTS = 200;
/** The sessions used most lately. Up to as many again stay watched until the next eviction. */
export const WATCHED_SESSIONS = 32;

const isTranscript = (path: string): boolean => path.endsWith('.jsonl') || path.endsWith('.meta.json');

function mostRecent(folders: string[], amount: number): string[] {
	if (folders.length <= amount) return folders;
	const timed = folders.map(path => ({path, time: statOf(path)?.mtimeMs ?? 0}));
	timed.sort((a, b) => b.time - a.time);
	return timed.slice(0, amount).map(({path}) => path);
}

export class HomeWatch {
	readonly folders: FolderWatch;
	readonly #sessions = new QuickLRU<string, true>({
		maxSize: WATCHED_SESSIONS,
		onEviction: folder => this.folders.dropTree(folder),
	});

	/** `onChange` is given a session's file, or a folder that has gone with all that it held. */
	constructor(home: ClaudeHome, root: string, onChange: (path: string) => void) {
		const isSessionFolder = (path: string) => dirname(dirname(path)) === home.projects;
		const isWanted = (folder: string) =>
			isSessionFolder(folder) ? this.#sessions.has(folder) : basename(folder) !== 'tool-results';
		function report(path: string, isFolder: boolean): void {
			if (isFolder && isSessionFolder(path)) onChange(`${path}.jsonl`);
			else if (isFolder || isTranscript(path)) onChange(path);
		}
		this.folders = new FolderWatch(home.projects, report, isWanted);
		const [named, others] = home.folderGroups(root);
		for (const folder of [...named, ...mostRecent(others, MOST_OTHER_PROJECTS)]) this.folders.add(folder);
	}

	/**
	 * Also watches this session's subagents, at the cost of the sessions that have been quiet the longest.
	 * Returns whether they were not watched until now.
	 */
	watchSession(sessionPath: string): boolean {
		const folder = sessionFolder(sessionPath);
		if (this.#sessions.get(folder)) return false;
		this.#sessions.set(folder, true);
		this.folders.add(dirname(folder));
		this.folders.addTree(folder);
		return true;
	}
}
