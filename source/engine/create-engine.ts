import {HookResponder} from '../agents/answers/hook-responder.js';
import {turnAt} from '../agents/authors/turns.js';
import {checkReport} from '../checks/check-report.js';
import {type Actions, PRESENT_CALLS} from '../model/actions.js';
import type {SessionLiveness, TranscriptSource} from '../model/agent-events.js';
import type {Config} from '../model/config.js';
import type {EngineApi} from '../model/engine-api.js';
import {TEST_RUNS_NOTE} from '../model/test-runs.js';
import {readTimelineEvents} from '../turns/timeline-events.js';
import {Engine} from './engine.js';
import {historyActions} from './history-actions.js';

/** For whoever runs the engine. Everyone else gets only `api`. */
export interface EngineHost extends Pick<Engine, 'open' | 'run' | 'stop'> {
	api: EngineApi;
	health: Pick<Engine['health'], 'add' | 'reportBug'>;
}

function createActions(engine: Engine, isAlive: SessionLiveness): Actions {
	const {recorder, timeline, checks, transcripts} = engine;
	const hooks = new HookResponder(engine, isAlive);
	const history = historyActions(recorder, transcripts);
	const caughtUp =
		<Arguments extends unknown[], Result>(action: (...values: Arguments) => Promise<Result>) =>
		async (...values: Arguments): Promise<Result> => {
			await engine.catchUp();
			await engine.flush();
			return action(...values);
		};

	return {
		...history,
		catchUp: caughtUp(async () => {}),
		...Object.fromEntries(PRESENT_CALLS.map(name => [name, caughtUp<never, unknown>(history[name])])),
		diff: editId => (timeline.get(editId) ? history.diff(editId) : caughtUp(history.diff)(editId)),
		timelineEvents: () => engine.opened.then(() => readTimelineEvents(engine)),
		comment: comment => engine.opened.then(() => engine.comments.add(comment)),
		forget: caughtUp(async (path?: string) => {
			const outcome = await history.forget(path);
			if (path === undefined) {
				engine.green.load(undefined, undefined);
				engine.comments.load(undefined);
				engine.brokenMoments.load(undefined, timeline.latestId);
			}
			engine.testRuns.load(await engine.note(TEST_RUNS_NOTE));
			checks.baselines.forgetPast(path ?? '');
			engine.saveBaselines();
			engine.model.changed();
			return outcome;
		}),
		async turnOf(editId) {
			const edit = timeline.get(editId);
			if (edit?.author.kind !== 'agent') return undefined;
			const time = edit.agentStartedAt ?? edit.changedAt;
			const turn = await turnAt(time, edit.author.sessionId, transcripts, recorder.note);
			// What came before the first known prompt may be several turns.
			return turn.from === 0 && turn.to < Number.MAX_SAFE_INTEGER ? undefined : turn;
		},
		async check(all, limitMs, isFull) {
			const isLate = !(await engine.checkedWithin(limitMs, isFull));
			return checkReport(checks, {all, isLate, watchFailure: engine.health.watchFailure});
		},
		takeAsBaseline: () => engine.takeAsBaseline(),
		restoreBaseline: async () => engine.restoreBaseline(),
		retryServers: async () => checks.servers.retry(),
		answerHook: (event, caller) => hooks.answer(event, caller),
	};
}

export function createEngine(
	root: string,
	config: Config,
	transcripts: TranscriptSource,
	isAlive: SessionLiveness,
): EngineHost {
	const engine = new Engine(root, config, transcripts);
	const {getModel, subscribe} = engine.model;
	return {
		api: {getModel, subscribe, onEvent: engine.onEvent, actions: createActions(engine, isAlive)},
		health: engine.health,
		open: () => engine.open(),
		run: () => engine.run(),
		stop: () => engine.stop(),
	};
}
