/** Reports the calls of a project's agents by reading again each session that changes. */
import QuickLRU from 'quick-lru';
import type {TranscriptRef} from '../model/sessions.js';
import {batched, yieldIfDue} from './files/pace.js';
import type {CallListener, TranscriptReader} from './reader.js';
import {detailsOf, readWhole} from './step-lists.js';

const ACTIVITY = "following an agent's calls";
const FOLLOWED_TRANSCRIPTS = 1000;

/** Some file systems round times down to two seconds. */
export const isWrittenSince = (writtenAt: number, since: number): boolean => writtenAt >= since - 2000;

export function followSteps(reader: TranscriptReader, since: number, listener: CallListener): () => void {
	/** By transcript, and then by call: whether it had ended when it was last reported. */
	const reported = new QuickLRU<string, Map<string, boolean>>({maxSize: FOLLOWED_TRANSCRIPTS});
	const changed = new Set<string>();
	let isStopped = false;

	async function reportCalls(ref: TranscriptRef): Promise<void> {
		const {sessionId, agentId, transcriptKey} = ref;
		const {steps, state} = await readWhole(reader, ref);
		const hasEnded = reported.get(transcriptKey) ?? new Map<string, boolean>();
		reported.set(transcriptKey, hasEnded);
		for (const {step, time: startedAt} of detailsOf(steps)) {
			await yieldIfDue();
			if (step.kind !== 'call' || isStopped) continue;
			const {id: toolUseId, name: tool, input, result} = step;
			const endedAt = result ? (result.time ?? startedAt) : null;
			if ((endedAt ?? startedAt) < since || hasEnded.get(toolUseId) === (endedAt !== null)) continue;
			hasEnded.set(toolUseId, endedAt !== null);
			const outcome = {endedAt, failed: result?.isError ?? false, result: result?.text};
			listener.onCall({sessionId, agentId, toolUseId, tool, cwd: state.cwd, input, startedAt, ...outcome});
		}
	}

	async function readSession(sessionKey: string): Promise<void> {
		const session = await reader.session(sessionKey, false);
		if (!session || !isWrittenSince(session.writtenAt, since) || isStopped) return;
		listener.onWritten(session.sessionId);
		if (!reader.writingCallOf) return;
		for (const ref of [session, ...(await reader.outline(session)).agents]) await reportCalls(ref);
	}

	const readSoon = batched(10, async () => {
		for (const sessionKey of changed) {
			changed.delete(sessionKey);
			await readSession(sessionKey).catch(error => listener.onBug(error, ACTIVITY));
		}
	});

	function note(sessionKey: string): void {
		changed.add(sessionKey);
		readSoon();
	}

	async function findWritten(): Promise<void> {
		for await (const entry of reader.sessions(false)) note(entry.sessionKey);
	}

	const stopWatching = reader.watch(note);
	findWritten().catch(error => listener.onBug(error, ACTIVITY));
	return () => {
		isStopped = true;
		stopWatching();
	};
}
