import type {Recorder} from '../history/recorder/create-recorder.js';
import type {TranscriptSource} from '../model/agent-events.js';
import type {Edit} from '../model/edits.js';
import {type AgentScope, turnTimeOf} from '../model/scope.js';
import type {Remote} from '../system/remote.js';

/** The session's turn that was under way at that time. With no prompt on record, the session is one turn. */
export async function turnAt(
	time: number,
	sessionId: string,
	transcripts: TranscriptSource,
	recorder: Pick<Remote<Recorder>, 'turnStarts'>,
): Promise<AgentScope & {kind: 'turn'}> {
	const starts = await recorder.turnStarts(sessionId);
	for await (const start of transcripts.turnStarts(sessionId)) {
		starts.push(start);
		if (start <= time) break;
	}
	const from = Math.max(0, ...starts.filter(start => start <= time));
	// JSON has no infinity.
	const to = Math.min(Number.MAX_SAFE_INTEGER, ...starts.filter(start => start > time));
	return {kind: 'turn', sessionId, from, to};
}

/** The turn that an agent's edit belongs to. */
export async function turnOfEdit(
	edit: Edit | undefined,
	transcripts: TranscriptSource,
	recorder: Remote<Recorder>,
): Promise<AgentScope | undefined> {
	if (edit?.author.kind !== 'agent') return undefined;
	const turn = await turnAt(turnTimeOf(edit), edit.author.sessionId, transcripts, recorder);
	// What came before the first known prompt may be several turns.
	return turn.from === 0 && turn.to < Number.MAX_SAFE_INTEGER ? undefined : turn;
}
