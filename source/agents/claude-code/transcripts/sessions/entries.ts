/** Lists sessions from the two ends of their files, so that a session's size makes no difference. */

import {dirname} from 'node:path';
import type {SessionEntry} from '../../../../model/sessions.js';
import {memoized} from '../../../../system/collections.js';
import {statOf} from '../../../../system/stats.js';
import {yieldIfDue} from '../../../../transcripts/files/pace.js';
import {whyUnreadable} from '../../../../transcripts/read-errors.js';
import type {ReaderScope} from '../../../../transcripts/reader.js';
import type {ClaudeHome} from './claude-home.js';
import {homeOf, readEnds} from './facts.js';
import {isNamedAfter, refTo, sessionIdOf} from './layout.js';

export class SessionFinder {
	constructor(
		readonly home: ClaudeHome,
		readonly scope: ReaderScope,
	) {}

	/** The sessions most likely to be the project's newest come first. */
	async *entries(isAll: boolean): AsyncGenerator<SessionEntry> {
		for (const folders of isAll ? [this.home.folders()] : this.home.folderGroups(this.scope.root)) {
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
			return agent && {...agent, ...refTo(path), path, title, bytes: 0, hasMessages: false};
		}
		return undefined;
	}

	#read(path: string, isAll: boolean): SessionEntry | 'empty' | undefined {
		const stats = statOf(path);
		if (!stats?.isFile()) return 'empty';
		const file = {...refTo(path), path, writtenAt: stats.mtimeMs, bytes: stats.size};
		const {root, isMember} = this.scope;
		const isNamed = () => isNamedAfter(dirname(path), root);
		let entry: SessionEntry;
		try {
			const homeFor = memoized((first: string) => homeOf(path, first));
			const belongs = (first: string) => isMember(first) || isMember(homeFor(first));
			const facts = readEnds(path, stats.size, first => isAll || belongs(first));
			if (!facts) return undefined;
			if (!facts.hasMessages) return 'empty';
			entry = {
				...file,
				cwd: facts.cwd ? homeFor(facts.cwd) : '',
				title: facts.title,
				isTitleGuessed: facts.hasGapBeforePrompt,
				updated: facts.updated || stats.mtimeMs,
				branch: facts.branch,
				model: facts.model,
				shortModel: facts.model?.replace(/^claude-|-\d{8}$/g, ''),
				isOfProject: facts.cwd ? belongs(facts.cwd) : isNamed(),
				hasMessages: true,
			};
		} catch (error) {
			const unread = {cwd: '', title: `Cannot read ${file.sessionId}`, updated: stats.mtimeMs, hasMessages: false};
			entry = {...file, ...unread, isOfProject: isNamed(), error: whyUnreadable(path, error)};
		}
		return isAll || entry.isOfProject ? entry : undefined;
	}
}
