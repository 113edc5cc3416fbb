import {hookEventOf, hookOutput} from '../claude-code/payload.js';
import type {EngineApi} from '../engine/api/engine-api.js';
import type {InstanceMethods} from './protocol.js';

// What the hook's process needs to pass an answer on and exit.
const RETURN_TRIP_MS = 50;

/** Answers one connection's requests. */
export function instanceMethods(
	engine: EngineApi,
	hookBudgetMs: number,
	isWaiting: () => boolean,
): InstanceMethods {
	const {answerHook, ...actions} = engine.actions;
	return {
		...actions,
		greet: async () => ({pid: process.pid, hookBudgetMs}),
		async status() {
			const {servers, troubles, lastHookAt} = engine.getModel();
			return {servers, troubles, lastHookAt};
		},
		async hook(payload, startedAt) {
			const event = hookEventOf(payload, startedAt);
			if (!event) return undefined;
			const text = await answerHook(event, {deadline: startedAt + hookBudgetMs - RETURN_TRIP_MS, isWaiting});
			return text ? hookOutput(payload, text) : undefined;
		},
	};
}
