import type {Actions} from './api/actions.js';
import {turnAt} from './authors/turns.js';
import {checkReport} from './check-report.js';
import type {Engine} from './engine.js';
import {historyActions} from './history-actions.js';

export function createActions(engine: Engine): Actions {
	const {recorder, timeline, checks, transcripts} = engine;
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
		edits: caughtUp(history.edits),
		// A screen asks at each move of its selection, which must not cost a sweep of the tree.
		diff: editId => (timeline.get(editId) ? history.diff(editId) : caughtUp(history.diff)(editId)),
		patch: caughtUp(history.patch),
		plan: caughtUp(history.plan),
		forget: caughtUp(async (path?: string) => {
			const outcome = await history.forget(path);
			if (path === undefined) engine.green.reset(undefined);
			return outcome;
		}),
		async turnOf(editId) {
			const edit = timeline.get(editId);
			if (edit?.author.kind !== 'agent') return undefined;
			return turnAt(edit.agentStartedAt ?? edit.changedAt, edit.author.sessionId, transcripts, recorder.note);
		},
		async check(all, limitMs) {
			const isLate = !(await engine.checkedWithin(limitMs));
			return checkReport(checks, {all, isLate, blindness: engine.health.blindness});
		},
		takeAsBaseline: () => engine.takeAsBaseline(),
		restoreBaseline: async () => engine.restoreBaseline(),
		retryServers: async () => checks.servers.retry(),
		answerHook: (event, caller) => engine.hooks.answer(event, caller),
	};
}
