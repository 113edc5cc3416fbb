/** Lists sessions from the two ends of their files, so that a session's size makes no difference. */

import {dirname} from 'node:path';
import {memoized} from '../../../../system/collections.js';
import type {ErrorMessage} from '../../../../system/errors.js';
import {statOf} from '../../../../system/stats.js';
import {yieldIfDue} from '../../../../transcripts/files/pace.js';
import {unreadable} from '../../../../transcripts/indexing/indexed-file.js';
import type {ClaudeHome} from './claude-home.js';
import {homeOf, readEnds} from './facts.js';
import {isNamedAfter, sessionIdOf} from './layout.js';
import {projectMembership, type Reach} from '../../../../transcripts/membership.js';

export interface SessionEntry {
	id: string;
	path: string;
	/** Empty if the file names none. */
	cwd: string;
	title: string;
	/** Whether the first prompt lies beyond the part of the file that was read. */
	isTitleGuessed?: boolean;
	/** The time on its last line. */
	updated: number;
	/** When its files last changed on disk. */
	writtenAt: number;
	branch?: string;
	model?: string;
	bytes: number;
	isOfProject: boolean;
	/** False where only its subagents' files have messages, or it cannot be read. */
	hasMessages: boolean;
	error?: ErrorMessage;
}

export const newestFirst = (a: SessionEntry, b: SessionEntry): number =>
	Number(b.hasMessages) - Number(a.hasMessages) || b.updated - a.updated || Number(a.path > b.path) - 0.5;

export class SessionFinder {
	readonly #isMember: (cwd: string) => boolean;

	constructor(
		readonly home: ClaudeHome,
		readonly root: string,
		reach?: Reach,
	) {
		this.#isMember = projectMembership(root, reach);
	}

	/** Those most likely to be the project's newest come first. */
	async *entries(isAll: boolean): AsyncGenerator<SessionEntry> {
		for (const folders of isAll ? [this.home.folders()] : this.home.folderGroups(this.root)) {
			for await (const path of this.home.sessionsIn(folders)) {
				const entry = await this.entry(path, isAll);
				if (entry) yield entry;
				await yieldIfDue();
			}
		}
	}

	/** Undefined for a session with no messages in any file, and for another project's unless `isAll`. */
	async entry(path: string, isAll: boolean): Promise<SessionEntry | undefined> {
		const own = this.#read(path, isAll);
		if (own !== 'empty') return own;
		for (const {jsonlPath} of await this.home.agentsOf(path)) {
			const agent = this.#read(jsonlPath, isAll);
			if (agent === 'empty') continue;
			const title = `Subagents of ${sessionIdOf(path).slice(0, 8)}, whose own transcript is missing`;
			return agent && {...agent, id: sessionIdOf(path), path, title, bytes: 0, hasMessages: false};
		}
		return undefined;
	}

	#read(path: string, isAll: boolean): SessionEntry | 'empty' | undefined {
		const stats = statOf(path);
		if (!stats?.isFile()) return 'empty';
		const file = {id: sessionIdOf(path), path, writtenAt: stats.mtimeMs, bytes: stats.size};
		const isNamed = () => isNamedAfter(dirname(path), this.root);
		let entry: SessionEntry;
		try {
			const homeFor = memoized((first: string) => homeOf(path, first));
			const belongs = (first: string) => this.#isMember(first) || this.#isMember(homeFor(first));
			const facts = readEnds(path, stats.size, first => isAll || belongs(first));
			if (!facts?.hasMessages) return facts && 'empty';
			const {title, branch, model, hasMessages} = facts;
			const cwd = facts.cwd ? homeFor(facts.cwd) : '';
			const isOfProject = facts.cwd ? belongs(facts.cwd) : isNamed();
			const [updated, isTitleGuessed] = [facts.updated || stats.mtimeMs, facts.hasGapBeforePrompt];
			entry = {...file, cwd, title, isTitleGuessed, updated, branch, model, isOfProject, hasMessages};
		} catch (error) {
			const unread = {cwd: '', title: `Cannot read ${file.id}`, updated: stats.mtimeMs, hasMessages: false};
			entry = {...file, ...unread, isOfProject: isNamed(), error: unreadable(path, error)};
		}
		return isAll || entry.isOfProject ? entry : undefined;
	}
}
