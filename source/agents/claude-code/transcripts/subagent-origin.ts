/** Tells who started a subagent, and when it was last given a prompt. */

import {ignoreSystemError} from '../../../system/errors.js';
import {asText} from '../../../system/fields.js';
import {linesOf} from '../../../transcripts/files/lines.js';
import {isSliceOver, yieldIfDue} from '../../../transcripts/files/pace.js';
import {promptTimesIn} from './latest-turn.js';
import type {CcSidecarHandle} from './message-types.js';
import {ClaudeHome} from './sessions/claude-home.js';
import {sessionPathOf} from './sessions/locate.js';

async function mentions(path: string, text: string): Promise<boolean> {
	for (const line of linesOf(path)) {
		if (line.bytes?.includes(text)) return true;
		if (isSliceOver()) await yieldIfDue();
	}
	return false;
}

/** Older clients name only the call, which stands in the transcript of the agent one level up. */
async function parentIdOf({meta}: CcSidecarHandle, all: CcSidecarHandle[]): Promise<string | undefined> {
	const [named, call, depth] = [asText(meta?.parentAgentId), asText(meta?.toolUseId), Number(meta?.spawnDepth)];
	if (named || !call) return named;
	for (const other of all.filter(each => Number(each.meta?.spawnDepth) === depth - 1))
		if (await mentions(other.jsonlPath, JSON.stringify(call))) return other.agentId;
	return undefined;
}

/** Undefined if it has no transcript that can be read. */
export async function subagentOrigin(claudeDir: string, root: string, sessionId: string, agentId: string) {
	const home = new ClaudeHome(claudeDir);
	const session = sessionPathOf(home, sessionId, root);
	const all = session ? await home.agentsOf(session) : [];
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
