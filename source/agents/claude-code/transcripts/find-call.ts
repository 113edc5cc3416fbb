import type {IndexCache} from './indexing/index-cache.js';
import type {ClaudeHome} from './sessions/claude-home.js';
import {sessionPathOf, sessionRef, sidecarRefs, type TranscriptRef} from './sessions/locate.js';

export interface CallAddress {
	sessionId: string;
	agentId: string | null;
	toolUseId: string;
}

/** Looks in the named agent's file first and then in the session's others, and in each at the end first. */
export async function findCall(
	home: ClaudeHome,
	indexes: IndexCache,
	root: string,
	{sessionId, agentId, toolUseId}: CallAddress,
): Promise<{ref: TranscriptRef; position: number} | undefined> {
	const sessionPath = sessionPathOf(home, sessionId, root);
	if (!sessionPath) return undefined;
	const agents = await sidecarRefs(home, sessionPath);
	const isNamed = (ref: TranscriptRef) => Number(ref.agentId === agentId);
	for (const ref of [sessionRef(sessionPath), ...agents].sort((a, b) => isNamed(b) - isNamed(a))) {
		const transcript = indexes.transcript(ref.path);
		await transcript.readTail();
		const tail = transcript.indexAt(Number.POSITIVE_INFINITY);
		const rowInTail = tail.isPartial ? tail.calls.get(toolUseId) : undefined;
		if (rowInTail !== undefined && tail.turnOf(rowInTail).agent.agentId === null) {
			return {ref, position: tail.rows.position(rowInTail)};
		}
		await transcript.catchUp();
		const {index} = transcript;
		const row = index.calls.get(toolUseId);
		if (row === undefined) continue;
		const caller = index.turnOf(row).agent.agentId ?? ref.agentId;
		return {ref: {...ref, agentId: caller}, position: index.rows.position(row)};
	}
	return undefined;
}
