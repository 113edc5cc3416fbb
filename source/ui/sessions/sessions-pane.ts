/** The Sessions pane: a list of sessions, or one open transcript. Invariant: no file is read on this thread. */

import type {AgentScope} from '../../engine/agents/scope.js';
import {isActive, sessionIdOf} from '../../transcripts/sessions/layout.js';
import type {KeyScope} from '../key-row.js';
import type {Action} from '../keys.js';
import type {Detail, ListView, Pane, PaneHost} from '../pane.js';
import {dim, type Line} from '../text/line.js';
import type {SessionLinks, SessionNavigation} from './links.js';
import {SessionList} from './session-list.js';
import {SessionStore} from './session-store.js';
import {actOnTranscript, editFile, reportSearch} from './transcript-actions.js';
import {TranscriptScreen} from './transcript-screen.js';

export interface SessionsPaneOptions {
	host: PaneHost;
	claudeDir: string;
	root: string;
	links?: SessionLinks;
}

export class SessionsPane implements Pane, SessionNavigation {
	readonly title = 'Sessions';
	readonly #store: SessionStore;
	readonly #list: SessionList;
	readonly #screen: TranscriptScreen;
	#search = '';
	/** Keys that are typed ahead while a named transcript opens are meant for it. */
	#opening: Promise<unknown> | undefined;
	#lastWrite = {version: -1, time: 0};

	constructor({host, claudeDir, root, links}: SessionsPaneOptions) {
		this.#store = new SessionStore(host, claudeDir, root);
		this.#list = new SessionList(this.#store, links);
		this.#screen = new TranscriptScreen(this.#store, links);
	}

	get query(): string {
		return this.#store.view ? this.#search : this.#list.query;
	}

	/** Whether a session of this project has been written in the last few minutes. */
	get hasActiveSession(): boolean {
		const {entries, version} = this.#store;
		if (this.#lastWrite.version !== version) {
			const own = [...entries.values()].filter(entry => entry.isOfProject);
			this.#lastWrite = {version, time: own.reduce((latest, entry) => Math.max(latest, entry.writtenAt), 0)};
		}
		return isActive(this.#lastWrite.time);
	}

	/** A session's title or a subagent's description, once its transcript has been read. */
	nameOf({sessionId, agentId}: {sessionId: string; agentId: string | null}): string | undefined {
		const {entries, outlines} = this.#store;
		const entry = [...entries.values()].find(({id}) => id === sessionId);
		if (!entry || agentId === null) return entry?.title;
		return outlines.get(entry.path)?.agents.find(agent => agent.agentId === agentId)?.description ?? undefined;
	}

	start(): void {
		void this.#store.request(browser => browser.list(false));
	}

	/** Opens a session id, the start of one, or a path, at its end. Throws a `TroubleError` if there is none. */
	async open(target: string): Promise<void> {
		const opened = this.#store.browser.openNamed(target);
		this.#opening = Promise.allSettled([opened]);
		await this.#opening;
		this.#opening = undefined;
		await opened;
	}

	stop(): Promise<void> {
		return this.#store.stop();
	}

	heading(): Line {
		const {view} = this.#store;
		return view ? this.#screen.heading(view) : this.#list.heading();
	}

	scope(): KeyScope {
		return this.#store.view || this.#opening ? 'transcript' : 'sessions';
	}

	list(width: number, height: number): ListView {
		const {view} = this.#store;
		if (!view && this.#opening) return {lines: [[dim('Opening…')]]};
		return view ? this.#screen.list(view, this.#search, width, height) : this.#list.list(width, height);
	}

	detail(width: number): Detail {
		const {view} = this.#store;
		if (!view && this.#opening) return {id: 'opening', title: 'Step', lines: []};
		return view ? this.#screen.detail(view, this.#search, width) : this.#list.detail(width);
	}

	async act(action: Action): Promise<void> {
		if (this.#opening) await this.#opening;
		const {view, host} = this.#store;
		if (!view) return this.#list.act(action);
		const situation = {host, view, query: this.#search, height: this.#screen.height};
		if (action === 'edit') return editFile(situation);
		if (action === 'back' && this.#search) {
			this.#search = '';
			return;
		}
		await this.#store.request(async browser => {
			await actOnTranscript(action, browser, situation);
			if (!this.#store.view) this.#list.returnTo(view.ref);
		});
	}

	async setQuery(query: string, isFinal: boolean): Promise<void> {
		if (this.#opening) await this.#opening;
		if (!this.#store.view) return this.#list.setQuery(query);
		this.#search = query;
		const searching = this.#store.request(async browser => {
			const outcome = await browser.findAsTyped(query, isFinal);
			if (isFinal) reportSearch(this.#store.host, query, outcome);
		});
		// Typing never waits: each letter's search takes the place of the one before.
		if (isFinal) await searching;
	}

	async selectedScopes(): Promise<AgentScope[]> {
		const {view} = this.#store;
		if (!view) return this.#list.scopes();
		const {agentId, sessionPath} = view.ref;
		const sessionId = sessionIdOf(sessionPath);
		const toolUseId = view.rows[view.selected]?.toolUseId;
		const {turn, startedAgentIds} = await this.#store.browser.surroundings(view.rows[view.selected]?.position ?? 0);
		const agentIds = [...startedAgentIds, ...(agentId === null ? [] : [agentId])];
		return [
			...(toolUseId ? [{kind: 'step', toolUseId} as const] : []),
			...agentIds.map(id => ({kind: 'agent', sessionId, agentId: id}) as const),
			...(turn ? [{kind: 'turn', sessionId, ...turn} as const] : []),
		];
	}

	async reveal(call: {sessionId: string; agentId: string | null; toolUseId: string}): Promise<boolean> {
		if (this.#store.trouble) return false;
		const {sessionId, agentId, toolUseId} = call;
		const isFound = await this.#store.browser.reveal({sessionId, agentId, toolUseId});
		if (isFound) this.#search = '';
		return isFound;
	}
}
