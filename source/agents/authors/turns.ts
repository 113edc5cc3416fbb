import type {TranscriptSource} from '../../model/agent-events.js';
import type {AgentScope} from '../../model/scope.js';

/** The name under which the store keeps when a hook last saw a session's turn begin. */
export const turnNote = (sessionId: string): string => `turn:${sessionId}`;

/** The session's turn that was under way at that time. With no prompt on record, the session is one turn. */
export async function turnAt(
	time: number,
	sessionId: string,
	transcripts: TranscriptSource,
	note: (key: string) => Promise<string | undefined>,
): Promise<AgentScope & {kind: 'turn'}> {
	const starts = [Number((await note(turnNote(sessionId))) ?? 0)];
	for await (const start of transcripts.turnStarts(sessionId)) {
		starts.push(start);
		if (start <= time) break;
	}
	const from = Math.max(0, ...starts.filter(start => start <= time));
	// JSON has no infinity.
	const to = Math.min(Number.MAX_SAFE_INTEGER, ...starts.filter(start => start > time));
	return {kind: 'turn', sessionId, from, to};
}
