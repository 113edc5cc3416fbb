/** The Sessions pane while no transcript is open. */

import type {AgentScope} from '../../engine/agents/scope.js';
import {patternOf} from '../../transcripts/search/matcher.js';
import {newestFirst, type SessionEntry} from '../../transcripts/sessions/entries.js';
import {projectsFolder} from '../../transcripts/sessions/layout.js';
import {sessionRef, type TranscriptRef} from '../../transcripts/sessions/locate.js';
import {Cursor} from '../cursor.js';
import type {Action} from '../keys.js';
import type {Detail, ListView} from '../pane.js';
import {bold, dim, type Line} from '../text/line.js';
import {wrapText} from '../text/wrap.js';
import type {SessionLinks} from './links.js';
import {copyResumeCommand} from './resume-command.js';
import {sessionDetail} from './session-detail.js';
import {isAtWork, rowKey, rowsOfSession, type SessionRow, scopeOf, sessionLine, titleOf} from './session-rows.js';
import type {SessionStore} from './session-store.js';
import {withLinks} from './with-links.js';

/** A finished session with more subagents than this starts folded. */
const MOST_AGENTS_UNFOLDED = 6;

export class SessionList {
	query = '';
	#isAll = false;
	/** Until the person has moved or the first listing is over, the newest session stays selected. */
	#isAtTop = true;
	#builtFrom = -1;
	readonly #cursor = new Cursor<SessionRow>();
	readonly #unfolded = new Map<string, boolean>();

	constructor(
		readonly store: SessionStore,
		readonly links: SessionLinks | undefined,
	) {}

	heading = (): Line => (this.#isAll ? [dim('project '), bold('[all]')] : [bold('[project]'), dim(' all')]);

	list(width: number, height: number): ListView {
		const cursor = this.#current();
		const {rows, selected} = cursor.window(height);
		this.store.want([...new Set(rows.map(row => row.entry.path))]);
		if (rows.length === 0) return {lines: wrapText(this.#whyEmpty(), width, {dim: true}).slice(0, height)};
		const markOf = (row: SessionRow) => this.links?.mark(scopeOf(row.entry.path, row.agent?.agentId)) ?? [];
		const lines = rows.map(row => sessionLine(row, width, markOf(row), this.#isAll));
		return {
			lines,
			selected,
			position: `${cursor.index + 1}/${cursor.rows.length}${this.store.isListed ? '' : '…'}`,
		};
	}

	detail(width: number): Detail {
		const row = this.#current().selected;
		if (!row) return {id: 'no-session', title: 'Session', lines: wrapText(this.#whyEmpty(), width, {dim: true})};
		const lines = withLinks(sessionDetail(row, width), this.links, this.scopes()[0], width);
		return {id: row.key, title: row.agent ? 'Subagent' : 'Session', lines};
	}

	scopes(): AgentScope[] {
		const row = this.#current().selected;
		return row ? [scopeOf(row.entry.path, row.agent?.agentId)] : [];
	}

	async act(action: Action): Promise<void> {
		const cursor = this.#current();
		const row = cursor.selected;
		this.#isAtTop &&= !row;
		if (cursor.move(action)) return;
		if (action === 'show-all' || action === 'next-view' || action === 'previous-view') return this.#toggleAll();
		if (action === 'back' && this.query) return this.setQuery('');
		if (action === 'next-match' || action === 'previous-match')
			cursor.move(action === 'next-match' ? 'down' : 'up');
		if (action === 'follow') cursor.move('top');
		if (!row) return;
		if (action === 'enter') await this.#open(row);
		if (action === 'copy') copyResumeCommand(this.store.host, row.entry.path, row.entry.cwd);
		if (action === 'back' || action === 'unfold') {
			this.#unfolded.set(row.entry.path, action === 'unfold' && !this.#isUnfolded(row.entry));
			this.#builtFrom = -1;
			cursor.select(each => each.key === rowKey(row.entry.path, null));
		}
	}

	setQuery(query: string): void {
		this.query = query;
		this.#builtFrom = -1;
	}

	/** Puts the cursor on a transcript that is being left, or on its session if that is folded. */
	returnTo({sessionPath, path, agentId}: TranscriptRef): void {
		const cursor = this.#current();
		const keys = [rowKey(path, agentId), rowKey(sessionPath, null)];
		if (keys.some(key => cursor.select(row => row.key === key))) this.#isAtTop = false;
	}

	async #open({entry, outline, agent}: SessionRow): Promise<void> {
		const ref = agent ?? (entry.hasMessages || entry.trouble ? sessionRef(entry.path) : outline?.agents[0]);
		if (ref) await this.store.request(browser => browser.open(ref));
	}

	async #toggleAll(): Promise<void> {
		this.#isAll = !this.#isAll;
		this.#builtFrom = -1;
		if (!this.#isAll) return;
		this.store.isListed = false;
		await this.store.request(browser => browser.list(true));
	}

	#isUnfolded(entry: SessionEntry): boolean {
		const outline = this.store.outlines.get(entry.path);
		const isSmall = (outline?.agents.length ?? 0) <= MOST_AGENTS_UNFOLDED;
		return this.#unfolded.get(entry.path) ?? (isSmall || isAtWork(entry, outline));
	}

	#current(): Cursor<SessionRow> {
		const {entries, outlines, version, isListed, trouble} = this.store;
		if (trouble) this.#cursor.setRows([]);
		if (trouble || this.#builtFrom === version) return this.#cursor;
		this.#builtFrom = version;
		const pattern = this.query ? patternOf(this.query) : undefined;
		const matches = (entry: SessionEntry) =>
			[titleOf(entry, outlines.get(entry.path)), entry.branch, entry.model, entry.cwd, entry.id].some(
				text => text && pattern?.test(text),
			);
		const shown = [...entries.values()].filter(
			each => (this.#isAll || each.isOfProject) && (!pattern || matches(each)),
		);
		const rowsOf = (entry: SessionEntry) => rowsOfSession(entry, outlines.get(entry.path), this.#isUnfolded(entry));
		this.#cursor.setRows(shown.sort(newestFirst).flatMap(rowsOf));
		if (this.#isAtTop) this.#cursor.move('top');
		this.#isAtTop &&= !isListed;
		return this.#cursor;
	}

	#whyEmpty(): string {
		const {trouble, isListed, claudeDir} = this.store;
		if (trouble) return `${trouble.cause} ${trouble.nextStep}`;
		if (!isListed) return 'Looking for sessions…';
		if (this.query) return `No session matches "${this.query}". Esc clears the filter.`;
		if (!this.#isAll) return "No Claude Code sessions here yet. Run claude, or press a for every project's.";
		return `No sessions in ${projectsFolder(claudeDir)}. Run claude, or set CLAUDE_CONFIG_DIR.`;
	}
}
