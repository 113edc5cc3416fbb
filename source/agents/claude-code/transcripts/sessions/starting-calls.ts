/** Works out which call started each subagent. The surest evidence goes first, and a guess never takes a call that is claimed. */

import {groupBy} from '../../../../system/collections.js';
import {asText} from '../../../../system/fields.js';
import type {AgentDigest, Digest} from '../indexing/index-cache.js';
import type {Spawn} from '../indexing/spawns.js';
import type {CcSidecarMeta} from '../message-types.js';

export interface FoundAgent {
	agentId: string;
	path: string;
	segments: string[];
	meta: CcSidecarMeta;
	digest: AgentDigest;
	file: Digest;
}

/** A call, with the subagent that made it as `caller`, or null for the session. */
export type StartingCall = Partial<Spawn> & {caller: string | null};

/** `agents` are in the order in which they started. One that the files say nothing about is left out. */
export function findStartingCalls(session: Digest, agents: readonly FoundAgent[]): Map<FoundAgent, StartingCall> {
	const sidecars = agents.filter(each => each.file !== session);
	const files = [{owner: null, file: session}, ...sidecars.map(({agentId, file}) => ({owner: agentId, file}))];
	const spawns = files.flatMap(({owner, file}) =>
		file.spawns.map(each => ({...each, caller: each.caller ?? owner})),
	);
	const byCall = groupBy(spawns, spawn => spawn.toolUseId);
	const byAgent = groupBy(spawns, spawn => spawn.agentId);
	const byRun = groupBy(spawns, spawn => spawn.runId);
	const unnamed = spawns.filter(spawn => !spawn.agentId && !spawn.runId);
	const byPrompt = groupBy(unnamed, spawn => spawn.promptHash);
	const byDescription = groupBy(unnamed, spawn => spawn.description);
	const ids = new Set(agents.map(agent => agent.agentId));
	const claimed = new Set<string | undefined>();

	function byMeta({meta, agentId}: FoundAgent): StartingCall | undefined {
		const toolUseId = asText(meta.toolUseId);
		if (!toolUseId) return undefined;
		// A forked agent's file repeats the call that started it.
		const spawn = byCall.get(toolUseId)?.find(each => each.caller !== agentId);
		if (spawn) return spawn;
		const holder = files.find(({owner, file}) => owner !== agentId && file.calls.get(toolUseId) !== undefined);
		return holder && {toolUseId, caller: holder.owner};
	}

	function unclaimed(candidates: readonly Spawn[] = []): Spawn | undefined {
		const free = candidates.filter(spawn => !claimed.has(spawn.toolUseId));
		return free.find(spawn => spawn.ending !== 'failed') ?? free[0];
	}

	function byFolder({meta, segments}: FoundAgent): StartingCall | undefined {
		const folders = segments.flatMap(name => [name, name.replace(/^agent-/, '')]).reverse();
		const caller = [asText(meta.parentAgentId), ...folders].find(id => id && ids.has(id));
		return caller ? {caller} : undefined;
	}

	const clues: ((agent: FoundAgent) => StartingCall | undefined)[] = [
		byMeta,
		agent => byAgent.get(agent.agentId)?.find(spawn => spawn.caller !== agent.agentId),
		agent => agent.segments.map(name => byRun.get(name)?.[0]).find(Boolean),
		agent => agent.digest.prompt && unclaimed(byPrompt.get(agent.digest.prompt.hash)),
		agent => unclaimed(byDescription.get(asText(agent.meta.description) ?? '')),
		byFolder,
	];
	const calls = new Map<FoundAgent, StartingCall>();
	for (const clue of clues) {
		for (const agent of agents.filter(each => !calls.has(each))) {
			const call = clue(agent);
			if (call) calls.set(agent, call);
			claimed.add(call?.toolUseId);
		}
	}
	return calls;
}
