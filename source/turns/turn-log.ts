/** Stores what hooks say of each turn: when it began, its prompt and its closing reply. */
import QuickLRU from 'quick-lru';
import type {LiveHistory} from '../history/live-history.js';
import type {HookEvent, TranscriptSource} from '../model/agent-events.js';
import type {AgentScope} from '../model/scope.js';
import {turnAt} from './turn-at.js';

const REMEMBERED_SESSIONS = 200;
/** A prompt can hold a whole log. */
export const LONGEST_TURN_TEXT = 10_000;

export class TurnLog {
	readonly #latestStarts = new QuickLRU<string, number>({maxSize: REMEMBERED_SESSIONS});

	constructor(
		private readonly history: LiveHistory,
		private readonly transcripts: TranscriptSource,
	) {}

	note(event: HookEvent): void {
		const {agent, turn} = event;
		if (!turn) return;
		const {sessionId, agentId} = agent;
		const prompt =
			event.kind === 'prompt' && event.beginsTurn ? event.text?.slice(0, LONGEST_TURN_TEXT) : undefined;
		const reply = event.kind === 'stop' && agentId === null ? event.reply?.slice(0, LONGEST_TURN_TEXT) : undefined;
		if (!prompt && !reply && this.#latestStarts.get(sessionId) === turn.startedAt) return;
		this.#latestStarts.set(sessionId, turn.startedAt);
		void this.history.unlessFailed(this.history.recorder.saveTurn({sessionId, ...turn, prompt, reply}));
	}

	/** For the turn that a hook has told of last, no transcript is read. */
	async turnAt(time: number, sessionId: string): Promise<AgentScope> {
		const from = this.#latestStarts.get(sessionId);
		if (from !== undefined && from <= time) return {kind: 'turn', sessionId, from, to: Number.MAX_SAFE_INTEGER};
		return turnAt(time, sessionId, this.transcripts, this.history.recorder);
	}
}
