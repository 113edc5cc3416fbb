/** What a scan of a session and its subagents adds to its entry. */

import {type AgentEnding, isActive, type SessionOutline} from '../../../../model/sessions.js';
import {oneLine} from '../../../../model/words/steps.js';
import {asText} from '../../../../system/fields.js';
import {agentTree} from '../../../../transcripts/agent-tree.js';
import type {IndexCache} from '../indexing/index-cache.js';
import type {ClaudeHome} from './claude-home.js';
import {refTo} from './layout.js';
import {type FoundAgent, findStartingCalls, type StartingCall} from './starting-calls.js';

/** Undefined while it runs, and if it never ended. */
function endingOf({digest, meta, file}: FoundAgent, call: StartingCall | undefined): AgentEnding | undefined {
	// A workflow's end says nothing about one of its agents until the whole run is over.
	const isIdleInWorkflow = call?.runId !== undefined && digest.isIdle;
	if (call?.ending && !isIdleInWorkflow) return call.ending;
	if (meta.finished === true) return 'done';
	// Some versions write a reply's text before they know that a call follows.
	const mayGoOn = meta.finished === false && isActive(file.writtenAt);
	return digest.isIdle && !mayGoOn ? 'done' : undefined;
}

function nodeOf(sessionPath: string, agent: FoundAgent, call: StartingCall | undefined) {
	const {agentId, path, meta, digest, file} = agent;
	const description = asText(meta.description) ?? call?.description ?? asText(meta.name);
	const agentType = asText(meta.agentType) ?? call?.agentType ?? null;
	const isInline = path === sessionPath;
	return {
		...refTo(sessionPath, path, agentId),
		agentId,
		path,
		toolUseId: call?.toolUseId ?? null,
		agentType,
		hasDefaultType: agentType === 'general-purpose',
		description: description ? oneLine(description) : null,
		prompt: digest.prompt?.text ?? '',
		model: isInline ? undefined : file.model,
		ending: endingOf(agent, call),
		writtenAt: file.writtenAt,
		steps: digest.steps,
		tokens: digest.tokens,
		counts: isInline ? undefined : file.counts,
	};
}

/** Only the files that have changed since the last time are read, from where they ended. */
export async function outlineSession(
	home: ClaudeHome,
	indexes: IndexCache,
	path: string,
	isUnwanted?: () => boolean,
): Promise<SessionOutline> {
	const session = await indexes.digest(path, isUnwanted);
	const agents = session.inline.map(
		(digest): FoundAgent => ({agentId: digest.agentId ?? '', path, segments: [], meta: {}, digest, file: session}),
	);
	for (const {agentId, jsonlPath, segments, meta = {}} of await home.agentsOf(path)) {
		const file = await indexes.digest(jsonlPath, isUnwanted);
		agents.push({agentId, path: jsonlPath, segments, meta, digest: file.own, file});
	}
	agents.sort((a, b) => a.digest.startedAt - b.digest.startedAt);
	const {title, own, counts} = session;
	const calls = findStartingCalls(session, agents);
	const placed = agentTree(agents, agent => calls.get(agent)?.caller ?? null);
	const tree = placed.map(({agent, ...place}) => ({...nodeOf(path, agent, calls.get(agent)), ...place}));
	return {title, steps: own.steps, tokens: own.tokens, counts, agents: tree};
}
