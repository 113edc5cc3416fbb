import type {LiveHistory} from '../history/live-history.js';
import type {TranscriptSource} from '../model/agent-events.js';
import {sessionIdsOf} from '../model/agent-id.js';
import type {Edit} from '../model/edits.js';
import {inTimelineOrder, type TimelineEvent} from '../model/timeline-events.js';
import type {TurnRecord} from '../model/turns.js';
import type {HeadMove} from '../project/head-moves.js';
import {SAME_PROMPT_MS} from './verdicts/turn-list.js';

const MOST_SESSIONS = 20;
const SECOND_MS = 1000;

const lastIdWhere = (edits: readonly Edit[], isBefore: (edit: Edit) => boolean): number =>
	edits.findLast(isBefore)?.id ?? 0;

/** git gives the second. Within that, an edit came after a move if it was recorded with the new commit. */
function headEvent(edits: readonly Edit[], {kind, time, text, commit}: HeadMove): TimelineEvent {
	const isBefore = ({changedAt, checkout, fromCheckout}: Edit) =>
		changedAt < time || (changedAt < time + SECOND_MS && (!!fromCheckout || !checkout?.commit?.startsWith(commit)));
	return {kind, time, text, editId: lastIdWhere(edits, isBefore)};
}

async function promptsOf(
	transcripts: TranscriptSource,
	edits: readonly Edit[],
	sessionId: string,
	since: number,
	hooked: readonly TurnRecord[],
): Promise<TimelineEvent[]> {
	const written = await transcripts.prompts(sessionId);
	const unwritten = hooked
		.filter(turn => turn.sessionId === sessionId)
		.filter(({startedAt}) => !written.some(({time}) => Math.abs(time - startedAt) < SAME_PROMPT_MS))
		.map(({startedAt, prompt = 'a prompt'}) => ({
			time: startedAt,
			text: prompt.trim().split('\n')[0] ?? '',
			isAfterRewind: false,
		}));
	const prompts = [...written, ...unwritten].sort((a, b) => a.time - b.time);
	// The turn that made the oldest edit began before it.
	const first = Math.max(
		0,
		prompts.findLastIndex(({time}) => time <= since),
	);
	return prompts.slice(first).map(({time, text, isAfterRewind}) => {
		const editId = lastIdWhere(edits, edit => edit.changedAt < time);
		return {kind: isAfterRewind ? 'rewind' : 'prompt', time, text, sessionId, editId};
	});
}

/** From the oldest edit on, oldest first. Prompts are those of the latest sessions that have made an edit. */
export async function readTimelineEvents(
	{recorder, timeline}: LiveHistory,
	transcripts: TranscriptSource,
): Promise<TimelineEvent[]> {
	const {edits} = timeline;
	const since = edits[0]?.changedAt ?? Date.now();
	const sessionIds = sessionIdsOf(edits.toReversed()).slice(0, MOST_SESSIONS);
	const hooked = await recorder.turns();
	const [moves, marks, ...prompts] = await Promise.all([
		recorder.headMoves(),
		recorder.namedMoments(),
		...sessionIds.map(id => promptsOf(transcripts, edits, id, since, hooked)),
	]);
	const events: TimelineEvent[] = [
		...moves.map(move => headEvent(edits, move)).filter(({editId}) => editId > 0),
		...marks.map(({name, time, editId}): TimelineEvent => ({kind: 'mark', time, text: name, editId})),
		...prompts.flat(),
	];
	return events.sort(inTimelineOrder);
}
