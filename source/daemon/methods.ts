import {hookEventOf, hookOutput} from '../agents/claude-code/payload.js';
import type {HookEvent} from '../model/agent-events.js';
import type {AgentId} from '../model/agent-id.js';
import type {EngineApi} from '../model/engine-api.js';
import type {InstanceMethods, ViewerMethods} from './protocol.js';

// What the hook's process needs to pass an answer on and exit.
const RETURN_TRIP_MS = 150;

interface Context {
	hookBudgetMs: number;
	isWaiting(): boolean;
	onAgent(agent: AgentId): void;
}

/** The requests of one connection that the engine answers. */
export function engineMethods(
	engine: EngineApi,
	{hookBudgetMs, isWaiting, onAgent}: Context,
): Omit<InstanceMethods, keyof ViewerMethods | 'greet' | 'stop'> {
	const {answerHook, ...actions} = engine.actions;
	const answer = (event: HookEvent, startedAt: number, budgetMs: number) =>
		answerHook(event, {startedAt, deadline: startedAt + budgetMs - RETURN_TRIP_MS, isWaiting});
	return {
		...actions,
		async status() {
			const {servers, errors, lastHookAt, counts, isChecking, unchecked} = engine.getModel();
			const isComplete = !isChecking && !unchecked.some(each => each.incomplete);
			return {servers, errors, lastHookAt, counts, isComplete};
		},
		async hook(payload, startedAt, budgetMs = hookBudgetMs) {
			const event = hookEventOf(payload, startedAt);
			if (!event) return undefined;
			onAgent(event.agent);
			return hookOutput(payload, await answer(event, startedAt, budgetMs));
		},
		subagentReport: async (agent, ...times) =>
			(await answer({kind: 'subagent-returned', agent}, ...times)).forAgent,
	};
}
