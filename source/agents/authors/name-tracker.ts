/** Keeps the names of agents up to date. Nothing ever waits for one. */

import type {TranscriptSource} from '../../model/agent-events.js';
import {type AgentNames, agentKey} from '../../model/agent-id.js';
import {addNew} from '../../system/collections.js';

/** A session at work writes its transcript many times a second. */
const REREAD_MS = 1000;

export async function readNames(transcripts: TranscriptSource, sessionIds: Iterable<string>): Promise<AgentNames> {
	const names: Record<string, string> = {};
	for (const sessionId of sessionIds)
		for (const [agent, name] of await transcripts.names(sessionId)) names[agentKey(agent)] = name;
	return names;
}

export class NameTracker {
	names: AgentNames = {};
	readonly #sessionIds = new Set<string>();
	readonly #due = new Set<string>();
	#timer: NodeJS.Timeout | undefined;

	constructor(
		private readonly transcripts: TranscriptSource,
		private readonly listener: {onChange(): void; onBug(error: unknown, activity: string): void},
	) {}

	/** From now on, these sessions and their subagents are named. */
	want(sessionIds: Iterable<string>): void {
		const fresh: string[] = [];
		for (const sessionId of sessionIds) {
			this.refresh(sessionId);
			if (addNew(this.#sessionIds, sessionId)) fresh.push(sessionId);
		}
		if (fresh.length > 0) void this.#read(fresh);
	}

	/** For when a session may have a new title or a new subagent. */
	refresh(sessionId: string): void {
		if (!this.#sessionIds.has(sessionId)) return;
		this.#due.add(sessionId);
		this.#timer ??= setTimeout(() => {
			this.#timer = undefined;
			void this.#read([...this.#due]);
			this.#due.clear();
		}, REREAD_MS).unref();
	}

	async #read(sessionIds: readonly string[]): Promise<void> {
		try {
			const found = await readNames(this.transcripts, sessionIds);
			this.names = {...this.names, ...found};
			this.listener.onChange();
		} catch (error) {
			this.listener.onBug(error, "reading agents' names");
		}
	}
}
