import {groupBy} from '../system/collections.js';

interface Placed<Agent> {
	agent: Agent;
	parentAgentId: string | null;
	depth: number;
}

/** Puts each subagent before those that it started. Invariant: each is in the tree exactly once. */
export function agentTree<Agent extends {agentId: string}>(
	agents: readonly Agent[],
	parentIdOf: (agent: Agent) => string | null,
): Placed<Agent>[] {
	const children = groupBy(agents, parentIdOf);
	const placed = new Map<Agent, Placed<Agent>>();
	// Agents that name each other as parents are not reached from the session, so every agent is tried as a root too.
	const roots = [...(children.get(null) ?? []), ...agents];
	const stack = roots.reverse().map((agent): Placed<Agent> => ({agent, parentAgentId: null, depth: 1}));
	for (let next = stack.pop(); next; next = stack.pop()) {
		const {agent, depth} = next;
		if (placed.has(agent)) continue;
		placed.set(agent, next);
		for (const child of children.get(agent.agentId)?.toReversed() ?? []) {
			stack.push({agent: child, parentAgentId: agent.agentId, depth: depth + 1});
		}
	}
	return [...placed.values()];
}
