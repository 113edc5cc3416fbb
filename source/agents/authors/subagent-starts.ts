/** Knows when each subagent was set to work, from its hook and from its transcript. One may outlast its turn. */
import type {TranscriptSource} from '../../model/agent-events.js';
import type {AgentId} from '../../model/agent-id.js';

/** A subagent can be given more work later, so an answer is not kept for long. */
const KEPT_MS = 2000;
const DEEPEST = 10;

interface Notes {
	note(key: string): Promise<string | undefined>;
	keepNote(key: string, value: string): void;
}

const noteOf = ({sessionId, agentId}: AgentId): string => `subagent:${sessionId}:${agentId}`;

export class SubagentStarts {
	#recent: {key: string; askedAt: number; answer: Promise<number | undefined>} | undefined;

	constructor(
		private readonly transcripts: TranscriptSource,
		private readonly notes: Notes,
	) {}

	started(agent: AgentId): void {
		this.#recent = undefined;
		this.notes.keepNote(noteOf(agent), String(Date.now()));
	}

	/** For a subagent's subagent, that of the outermost. Undefined for a main agent. */
	of(agent: AgentId): Promise<number | undefined> {
		const key = noteOf(agent);
		if (this.#recent?.key !== key || this.#recent.askedAt < Date.now() - KEPT_MS)
			this.#recent = {key, askedAt: Date.now(), answer: this.#find(agent, 0)};
		return this.#recent.answer;
	}

	async #find({sessionId, agentId}: AgentId, depth: number): Promise<number | undefined> {
		if (agentId === null || depth > DEEPEST) return undefined;
		const origin = await this.transcripts.subagentOrigin(sessionId, agentId);
		if (origin?.parentAgentId) return this.#find({sessionId, agentId: origin.parentAgentId}, depth + 1);
		const hooked = await this.notes.note(noteOf({sessionId, agentId}));
		return Math.max(Number(hooked ?? 0), origin?.promptedAt ?? 0) || undefined;
	}
}
