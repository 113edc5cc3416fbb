/** Reports the calls of a project's agents, from each session that changes. */
import QuickLRU from 'quick-lru';
import type {TranscriptRef} from '../model/sessions.js';
import {remembered} from '../system/collections.js';
import {isSystemError, isUserError} from '../system/errors.js';
import {batched, yieldIfDue} from './files/pace.js';
import {IdTable} from './indexing/id-table.js';
import type {CallListener, ChangedCall, TranscriptReader} from './reader.js';
import {detailsOf} from './step-lists.js';
import type {AgentCall} from './tool-call-types.js';

const ACTIVITY = "following an agent's calls";
const FOLLOWED_TRANSCRIPTS = 200;
/** Some file systems round times down to two seconds. */
const ROUNDING_MS = 2000;

export const isWrittenSince = (writtenAt: number, since: number): boolean => writtenAt >= since - ROUNDING_MS;

function agentCallOf(
	{sessionId, agentId}: TranscriptRef,
	cwd: string | undefined,
	changed: ChangedCall,
): AgentCall | undefined {
	const {step, time: startedAt, asCalled, isDeclined} = changed;
	if (step.kind !== 'call') return undefined;
	const {id: toolUseId, name: tool, input, result} = step;
	const endedAt = result ? (result.time ?? startedAt) : null;
	const outcome = {endedAt, failed: result?.isError ?? false, result: result?.text};
	const call = {sessionId, agentId, toolUseId, tool, cwd, input, startedAt, ...outcome, ...asCalled};
	// With no input and no length of time, it can explain no edit.
	return isDeclined ? {...call, input: {}, startedAt: endedAt ?? startedAt, failed: true, result: undefined} : call;
}

export function followSteps(reader: TranscriptReader, since: number, listener: CallListener): () => void {
	const startFollowing = (ref: TranscriptRef) => ({transcript: reader.open(ref), reported: new IdTable()});
	const followed = new QuickLRU<string, ReturnType<typeof startFollowing>>({maxSize: FOLLOWED_TRANSCRIPTS});
	const changed = new Set<string>();
	let isStopped = false;

	async function reportCalls(ref: TranscriptRef): Promise<void> {
		const {transcript, reported} = remembered(followed, ref.transcriptKey, () => startFollowing(ref));
		await transcript.catchUp(() => isStopped);
		const {cwd} = transcript.state();
		for (const each of transcript.changedCalls?.(since) ?? detailsOf(transcript.stepsAt(0, false))) {
			await yieldIfDue();
			const call = agentCallOf(ref, cwd, each);
			if (!call || isStopped || (call.endedAt ?? call.startedAt) < since) continue;
			const stage = call.endedAt === null ? 1 : 2;
			if ((reported.get(call.toolUseId) ?? 0) >= stage) continue;
			reported.set(call.toolUseId, stage);
			listener.onCall(call);
		}
	}

	async function readSession(sessionKey: string): Promise<void> {
		const session = await reader.session(sessionKey, false);
		if (!session || !isWrittenSince(session.writtenAt, since) || isStopped) return;
		listener.onWritten(session.sessionId);
		if (!reader.writingCallOf) return;
		const subagents = await (reader.subagentRefs?.(session) ?? reader.outline(session).then(({agents}) => agents));
		for (const ref of [session, ...subagents]) await reportCalls(ref);
	}

	function fail(error: unknown): void {
		// A file that has gone, or a format that is too new, is shown in the list of sessions.
		if (!isUserError(error) && !isSystemError(error)) listener.onBug(error, ACTIVITY);
	}

	const readSoon = batched(10, async () => {
		for (const sessionKey of changed) {
			changed.delete(sessionKey);
			await readSession(sessionKey).catch(fail);
		}
	});

	function note(sessionKey: string): void {
		changed.add(sessionKey);
		readSoon();
	}

	async function findWritten(): Promise<void> {
		for await (const entry of reader.sessions(false, since - ROUNDING_MS)) note(entry.sessionKey);
	}

	const stopWatching = reader.watch(note);
	findWritten().catch(fail);
	return () => {
		isStopped = true;
		stopWatching();
	};
}
