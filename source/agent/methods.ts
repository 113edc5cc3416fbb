import type {Remote} from '../base/remote.js';
import type {Engine} from '../engine/engine.js';
import {agentEventOf, hookOutput} from './payload.js';
import type {InstanceMethods} from './protocol.js';

// What the hook's process needs to pass an answer on and exit.
const RETURN_TRIP_MS = 50;

/** Answers one connection's requests. Those about the history first catch up with the disk. */
export function instanceMethods(engine: Engine, isWaiting: () => boolean): Remote<InstanceMethods> {
	const {recorder} = engine;
	const hookBudgetMs = engine.config.hookBudgetSeconds * 1000;
	const caughtUp =
		<Arguments extends unknown[], Result>(method: (...values: Arguments) => Promise<Result>) =>
		async (...values: Arguments): Promise<Result> => {
			await engine.catchUp();
			await engine.flush();
			return method(...values);
		};

	return {
		greet: async () => ({pid: process.pid, hookBudgetMs}),
		check: (all, limitMs) => engine.check(all, limitMs),
		status: async () => ({
			servers: engine.checks.servers.statuses(),
			troubles: engine.health.troubles,
			lastHookAt: engine.desk.lastHookAt,
		}),
		async hook(payload, startedAt) {
			const event = agentEventOf(payload, startedAt);
			const deadline = startedAt + hookBudgetMs - RETURN_TRIP_MS;
			const text = event && (await engine.desk.answer(event, {deadline, isWaiting}));
			return text ? hookOutput(payload, text) : undefined;
		},
		edits: caughtUp(recorder.edits),
		diff: caughtUp(recorder.diff),
		patch: caughtUp(recorder.patch),
		plan: caughtUp(recorder.plan),
		forget: caughtUp(recorder.forget),
		apply: recorder.apply,
		note: recorder.note,
		busyFiles: recorder.busyFiles,
		report: recorder.report,
	};
}
