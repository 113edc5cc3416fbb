import type {TranscriptSource} from './api/agent-events.js';
import {sessionIdsOf} from './api/agent-id.js';
import type {Landmark} from './api/landmarks.js';
import type {Engine} from './engine.js';

const MOST_SESSIONS = 20;

async function promptsOf(transcripts: TranscriptSource, sessionId: string, since: number): Promise<Landmark[]> {
	const prompts = await transcripts.prompts(sessionId);
	// The turn that made the oldest edit began before it.
	const first = Math.max(
		0,
		prompts.findLastIndex(({time}) => time <= since),
	);
	return prompts
		.slice(first)
		.map(({time, text, isAfterRewind}) => ({kind: isAfterRewind ? 'rewind' : 'prompt', time, text, sessionId}));
}

/** From the oldest edit on, oldest first. Prompts are those of the latest sessions that have made an edit. */
export async function readLandmarks({timeline, recorder, transcripts}: Engine): Promise<Landmark[]> {
	const since = timeline.edits[0]?.changedAt ?? Date.now();
	const sessionIds = sessionIdsOf(timeline.edits.toReversed()).slice(0, MOST_SESSIONS);
	const [moves, marks, ...prompts] = await Promise.all([
		recorder.headMoves(),
		recorder.namedMoments(),
		...sessionIds.map(id => promptsOf(transcripts, id, since)),
	]);
	const landmarks: Landmark[] = [
		...moves.filter(({time}) => time >= since - (since % 1000)),
		...marks.map(({name, time, editId}): Landmark => ({kind: 'mark', time, text: name, editId})),
		...prompts.flat(),
	];
	return landmarks.sort((a, b) => a.time - b.time);
}
