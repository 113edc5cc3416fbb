/**
 * Puts back the hooks that `git clean -fdx` or the like has wiped out, and adds them to new worktrees that need their own.
 * Invariant: it writes only where the person has asked for hooks, and never over a file from which they were taken out.
 */

import {existsSync, readFileSync} from 'node:fs';
import {isCommitted} from '../project/keep-out-of-git.js';
import {gitLine} from '../project/run-git.js';
import {UserError, unlessSystemError} from '../system/errors.js';
import type {AgentAdapter} from './adapter.js';
import {isOurCommand} from './hook-command.js';
import {hookFoldersOf, hookRecordOf, noteHooked, projectSettingsOf} from './hook-places.js';
import {CLIENTS} from './registry.js';
import {withSettings, writeSettings} from './settings-file.js';

/** A file that a stash holds would be in the way of its own return. */
const isStashed = (folder: string, path: string): boolean =>
	gitLine(folder, 'cat-file', '-e', `refs/stash^3:./${path}`) !== undefined;

export class HookKeeper {
	/** By path, the last text that had the hooks. It holds the person's other settings too. */
	readonly #texts = new Map<string, string>();
	/** Such a file is its branch's own. */
	readonly #committed = new Set<string>();
	#missing = new Set<string>();
	/** What the person has yet to be told. */
	readonly #notices = new Set<string>();

	constructor(private readonly root: string) {}

	/** Unless a call has just ended, a file has to be missing twice in a row, since its folder may be on its way out. */
	look(isAfterCall: boolean): void {
		const missing = new Set<string>();
		for (const client of CLIENTS) {
			for (const {folder, starts} of this.#foldersWithout(client)) {
				const path = projectSettingsOf(client, folder);
				if (this.#committed.has(path)) continue;
				missing.add(path);
				if (isAfterCall || this.#missing.has(path)) this.#restore(client, folder, starts);
			}
		}
		this.#missing = missing;
	}

	takeNotice(): string | undefined {
		const notice = [...this.#notices].join('\n');
		this.#notices.clear();
		return notice || undefined;
	}

	#foldersWithout(client: AgentAdapter): {folder: string; starts: boolean}[] {
		const {root} = this;
		const textIn = (folder: string) =>
			unlessSystemError(() => readFileSync(projectSettingsOf(client, folder), 'utf8'));
		let record = hookRecordOf(client, root);
		// An `init` that ran in a container has left its record there.
		const hooked = hookFoldersOf(client, root).filter(
			folder => !record?.folders.includes(folder) && isOurCommand(textIn(folder)),
		);
		if (hooked.length > 0) {
			noteHooked(
				client,
				root,
				hooked,
				hooked.some(folder => textIn(folder)?.includes(' --start')),
			);
			record = hookRecordOf(client, root);
		}
		if (!record) return [];
		const {folders, starts} = record;
		const wanted = new Set(folders.filter(existsSync).flatMap(folder => hookFoldersOf(client, folder)));
		const without = [...wanted].filter(folder => {
			const text = textIn(folder);
			if (text && isOurCommand(text)) this.#texts.set(projectSettingsOf(client, folder), text);
			return text === undefined || !folders.includes(folder);
		});
		return without.map(folder => ({folder, starts}));
	}

	#restore(client: AgentAdapter, folder: string, starts: boolean): void {
		const {projectFile, withHooks} = client.settings;
		const path = projectSettingsOf(client, folder);
		if (isCommitted(folder, projectFile)) {
			this.#committed.add(path);
			return;
		}
		if (isStashed(folder, projectFile)) {
			this.#notices.add(`sidelight: its hooks are off while a stash holds ${path}.`);
			return;
		}
		try {
			writeSettings(
				path,
				withSettings(path, text => withHooks(text || (this.#texts.get(path) ?? '').trimStart(), starts)),
				folder,
			);
			noteHooked(client, folder, [folder], starts);
			this.#notices.add(
				`sidelight: ${path} lacked its hooks, and has them now. "sidelight init --remove" takes them out.`,
			);
		} catch (error) {
			if (!(error instanceof UserError)) throw error;
			this.#notices.add(
				`sidelight: its hooks are gone. ${error.details.cause} Run "sidelight init" once that is mended.`,
			);
		}
	}
}
