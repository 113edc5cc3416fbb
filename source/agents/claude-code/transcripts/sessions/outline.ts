/** What a scan of a session and its subagents adds to its entry. Invariant: each subagent is in the tree exactly once. */

import {groupBy} from '../../../../system/collections.js';
import {asText} from '../../../../system/fields.js';
import type {IndexCache} from '../indexing/index-cache.js';
import type {Ending} from '../indexing/spawns.js';
import {oneLine} from '../../../../model/words/steps.js';
import type {ClaudeHome} from './claude-home.js';
import {isActive} from './layout.js';
import {type FoundAgent, findStartingCalls, type StartingCall} from './starting-calls.js';

export type AgentNode = ReturnType<typeof nodeOf> & {
	parentAgentId: string | null;
	/** 1 under the session. */
	depth: number;
};

export type Outline = Awaited<ReturnType<typeof outlineOf>>;

export const agentName = (agent: AgentNode): string => agent.description ?? (agent.prompt || agent.agentId);

/** Undefined while it runs, and if it never ended. */
function endingOf({digest, meta, file}: FoundAgent, call: StartingCall | undefined): Ending | undefined {
	// A workflow's end says nothing about one of its agents until the whole run is over.
	if (call?.ending && !(call.runId && digest.isIdle)) return call.ending;
	// Some clients write a reply's text before they know that a call follows.
	const isOver =
		meta.finished === true || (digest.isIdle && (meta.finished !== false || !isActive(file.writtenAt)));
	return isOver ? 'done' : undefined;
}

function nodeOf(sessionPath: string, agent: FoundAgent, call: StartingCall | undefined) {
	const {agentId, path, meta, digest, file} = agent;
	const description = asText(meta.description) ?? call?.description ?? asText(meta.name);
	return {
		sessionPath,
		path,
		agentId,
		/** The call that started it, where the files say. */
		toolUseId: call?.toolUseId ?? null,
		agentType: asText(meta.agentType) ?? call?.agentType ?? null,
		description: description ? oneLine(description) : null,
		prompt: digest.prompt?.text ?? '',
		model: path === sessionPath ? undefined : file.model,
		ending: endingOf(agent, call),
		writtenAt: file.writtenAt,
		steps: digest.steps,
		tokens: digest.tokens,
		/** Undefined for an inline subagent, whose lines are counted with the session's. */
		counts: path === sessionPath ? undefined : file.counts,
	};
}

/** Each agent is followed by those that it started. */
function treeOf(sessionPath: string, agents: FoundAgent[], calls: Map<FoundAgent, StartingCall>): AgentNode[] {
	const children = groupBy(agents, agent => calls.get(agent)?.caller ?? null);
	const nodes = new Map<FoundAgent, AgentNode>();
	// Agents that name each other as parents are not reached from the session, so every agent is tried as a root too.
	const roots = [...(children.get(null) ?? []), ...agents];
	const stack = roots.reverse().map(agent => ({agent, parentAgentId: null as string | null, depth: 1}));
	for (let next = stack.pop(); next; next = stack.pop()) {
		const {agent, parentAgentId, depth} = next;
		if (nodes.has(agent)) continue;
		nodes.set(agent, {...nodeOf(sessionPath, agent, calls.get(agent)), parentAgentId, depth});
		for (const child of children.get(agent.agentId)?.toReversed() ?? []) {
			stack.push({agent: child, parentAgentId: agent.agentId, depth: depth + 1});
		}
	}
	return [...nodes.values()];
}

/** Only files that have changed since the last time are read, and those from where they ended. */
export async function outlineOf(home: ClaudeHome, indexes: IndexCache, path: string, isUnwanted?: () => boolean) {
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
	const tree = treeOf(path, agents, findStartingCalls(session, agents));
	return {title, steps: own.steps, tokens: own.tokens, counts, agents: tree};
}
