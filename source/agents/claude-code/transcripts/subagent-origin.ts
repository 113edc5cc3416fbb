/** Tells who started a subagent, and when it was last given a prompt. */

import type {TranscriptRef} from '../../../model/sessions.js';
import {ignoreSystemError} from '../../../system/errors.js';
import {asText} from '../../../system/fields.js';
import {linesOf} from '../../../transcripts/files/lines.js';
import {isSliceOver, yieldIfDue} from '../../../transcripts/files/pace.js';
import {promptTimesIn} from './latest-turn.js';
import type {CcSidecarHandle} from './message-types.js';
import type {ClaudeHome} from './sessions/claude-home.js';

async function mentions(path: string, text: string): Promise<boolean> {
	for (const line of linesOf(path)) {
		if (line.bytes?.includes(text)) return true;
		if (isSliceOver()) await yieldIfDue();
	}
	return false;
}

/** Older clients name only the call, which stands in the transcript of the agent one level up. */
async function parentIdOf({meta}: CcSidecarHandle, all: CcSidecarHandle[]): Promise<string | undefined> {
	const named = asText(meta?.parentAgentId);
	const call = asText(meta?.toolUseId);
	if (named || !call) return named;
	const oneLevelUp = all.filter(each => Number(each.meta?.spawnDepth) === Number(meta?.spawnDepth) - 1);
	for (const other of oneLevelUp) if (await mentions(other.jsonlPath, JSON.stringify(call))) return other.agentId;
	return undefined;
}

/** Undefined if the subagent has no transcript that can be read. */
export async function subagentOrigin(home: ClaudeHome, session: TranscriptRef, agentId: string) {
	const all = await home.agentsOf(session.sessionKey);
	const agent = all.find(each => each.agentId === agentId);
	if (!agent) return undefined;
	try {
		const parentAgentId = await parentIdOf(agent, all);
		if (parentAgentId) return {parentAgentId};
		for await (const promptedAt of promptTimesIn(agent.jsonlPath, true)) return {promptedAt};
		return {};
	} catch (error) {
		return ignoreSystemError(error);
	}
}
