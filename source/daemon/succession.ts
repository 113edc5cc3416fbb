/** Finds the session that a new one takes over from, when the person has cleared its conversation. */
import {forgetSuccessor, noteSuccessor} from '../agents/successors.js';
import {type AgentRecord, readAgentRecords} from './agent-records.js';

/** Where the client does not say which process it is, only the time ties the two together. */
const LONGEST_GAP_MS = 30_000;

function isPredecessor(earlier: AgentRecord, next: AgentRecord): boolean {
	if (earlier.agentId !== null || earlier.sessionId === next.sessionId || earlier.client !== next.client)
		return false;
	if (earlier.clientPid && next.clientPid) return earlier.clientPid === next.clientPid;
	return !!earlier.isCleared && earlier.root === next.root && next.at - earlier.at < LONGEST_GAP_MS;
}

/** `record` is that of a session's start. */
export function noteSuccession(record: AgentRecord, isAfterClear: boolean): void {
	forgetSuccessor(record.sessionId);
	const predecessor = isAfterClear && readAgentRecords().findLast(earlier => isPredecessor(earlier, record));
	if (predecessor) noteSuccessor(predecessor.sessionId, record.sessionId);
}
