/** Passes the calls that transcripts tell of to the recorder, so that edits get their authors without hooks too. */

import type {LiveHistory} from '../../history/live-history.js';
import type {TranscriptSource, WritingCall} from '../../model/agent-events.js';
import type {AuthoredRecorder} from './authored-recorder.js';
import {MEMORY_MS} from './known-call.js';
import type {NameTracker} from './name-tracker.js';
import type {SubagentStarts} from './subagent-starts.js';

/** As long as a client keeps its transcripts by default. */
const LONGEST_LOOK_BACK_MS = 30 * 24 * 3_600_000;

interface Parts {
	transcripts: TranscriptSource;
	history: LiveHistory<AuthoredRecorder>;
	subagents: SubagentStarts;
	names: NameTracker;
	/** Gets each call once its edits have their authors. */
	onCall(call: WritingCall): void;
}

/** Reads far enough back for the edits that were found at the start. Returns the way to stop. */
export function followTranscriptCalls(
	{transcripts, history, subagents, names, onCall}: Parts,
	startedAt: number,
): () => void {
	const found = history.timeline.edits.filter(edit => edit.offline && edit.time >= startedAt);
	const earliest = found.reduce((time, edit) => Math.min(time, edit.changedAt - MEMORY_MS), startedAt);
	let queue = Promise.resolve();
	async function pass(call: WritingCall): Promise<void> {
		await history.unlessFailed(history.recorder.callSeenInTranscript(await subagents.date(call)));
		onCall(call);
	}
	return transcripts.follow(Math.max(earliest, startedAt - LONGEST_LOOK_BACK_MS), {
		onCall(call) {
			queue = queue
				.then(() => pass(call))
				.catch(error => void history.health.reportBug(error, 'finding who made an edit'));
		},
		onWritten: sessionId => names.refresh(sessionId),
		onBug: history.health.reportBug,
	});
}
