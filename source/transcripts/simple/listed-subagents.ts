import type {Subagent, TranscriptRef} from '../../model/sessions.js';
import {oneLine} from '../../model/words/steps.js';
import {agentTree} from '../agent-tree.js';
import type {ListedTranscript} from './listed-transcript.js';
import type {Listing} from './listing.js';

/** A session's subagents, each with what the call that started it says. `all` have been read, the session's too. */
export function listedSubagents(
	all: readonly ListedTranscript[],
	refOf: (listing: Listing) => TranscriptRef,
): Subagent[] {
	const calls = all.flatMap(({indexes, listing}) =>
		indexes
			.flatMap(index => [...index.subagents.values()])
			.map(call => ({...call, caller: listing.agent?.agentId})),
	);

	function subagentOf(transcript: ListedTranscript) {
		const {listing, firstPrompt, facts, stepCount} = transcript;
		const {agentId = '', parentAgentId, toolUseId, agentType, ending} = listing.agent ?? {};
		const call =
			calls.find(each => each.agentId === agentId) ??
			calls.findLast(each => !each.agentId && each.prompt && each.prompt === firstPrompt);
		const {path, model, writtenAt, tokens, counts} = transcript.state();
		return {
			...refOf(listing),
			agentId,
			parentAgentId: parentAgentId ?? call?.caller ?? null,
			toolUseId: toolUseId ?? call?.toolUseId ?? null,
			agentType: agentType ?? call?.agentType ?? null,
			description: oneLine(call?.description ?? listing.title ?? '') || null,
			prompt: call?.prompt ?? firstPrompt,
			ending: ending ?? facts.ending ?? call?.ending,
			steps: stepCount,
			...{path, model, writtenAt, tokens, counts},
		};
	}

	const subagents = all.filter(({listing}) => listing.agent).map(subagentOf);
	return agentTree(subagents, agent => agent.parentAgentId).map(({agent, ...place}) => ({...agent, ...place}));
}
