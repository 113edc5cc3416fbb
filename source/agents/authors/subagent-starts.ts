/** Knows when each subagent was set to work, from its hook and from its transcript. One may outlast its turn. */

import type {LiveHistory} from '../../history/live-history.js';
import type {TranscriptSource, WritingCall} from '../../model/agent-events.js';
import type {AgentId} from '../../model/agent-id.js';
import {agentKey} from '../../model/agent-id.js';

/** A subagent can be given more work later, so an answer is not kept for long. */
const KEPT_MS = 2000;
const DEEPEST = 10;

export class SubagentStarts {
	#recent: {key: string; askedAt: number; answer: Promise<number | undefined>} | undefined;

	constructor(
		private readonly transcripts: TranscriptSource,
		private readonly history: LiveHistory,
	) {}

	started(agent: AgentId, at: number): void {
		this.#recent = undefined;
		void this.history.unlessFailed(this.history.recorder.saveAgentStart(agent, at));
	}

	/** Adds its agent's start to a subagent's call. For a subagent's subagent, that is the outermost's. */
	async date(call: WritingCall): Promise<WritingCall> {
		if (call.agentId === null) return call;
		const key = agentKey(call);
		if (this.#recent?.key !== key || this.#recent.askedAt < Date.now() - KEPT_MS)
			this.#recent = {key, askedAt: Date.now(), answer: this.#find(call, 0)};
		return {...call, agentStartedAt: await this.#recent.answer};
	}

	async #find({sessionId, agentId}: AgentId, depth: number): Promise<number | undefined> {
		if (agentId === null || depth > DEEPEST) return undefined;
		const origin = await this.transcripts.subagentOrigin(sessionId, agentId);
		if (origin?.parentAgentId) return this.#find({sessionId, agentId: origin.parentAgentId}, depth + 1);
		const hooked = await this.history.unlessFailed(this.history.recorder.agentStart({sessionId, agentId}));
		return Math.max(hooked ?? 0, origin?.promptedAt ?? 0) || undefined;
	}
}
