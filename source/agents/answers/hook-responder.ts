/**
 * Answers the agents' hooks.
 * Invariant: an answer comes within the budget, and nothing counts as told unless the hook is still there to take it.
 */
import QuickLRU from 'quick-lru';
import {DeliveryTracker} from '../../checks/diagnostics/delivery-tracker.js';
import type {Engine} from '../../engine/engine.js';
import type {HookAnswer, HookCaller, HookEvent, SessionLiveness, WritingCall} from '../../model/agent-events.js';
import {type AgentId, agentKey} from '../../model/agent-id.js';
import {isError, isErrorOrWarning} from '../../model/counts.js';
import type {Drain, Problem} from '../../model/problems.js';
import {formatDiagnosticsBlock} from '../../model/words/diagnostics.js';
import {addNew, memoized, remembered} from '../../system/collections.js';
import {describeError} from '../../system/errors.js';
import {inTime} from '../../system/in-time.js';
import {turnNote} from '../authors/turns.js';
import {AgentState, agentNote} from './agent-state.js';
import {
	LONGEST_MESSAGE,
	moreNotice,
	otherTreeNotice,
	pathsNotice,
	STILL_CHECKING,
	STILL_LINTING,
	stopNotice,
	uncoveredNotice,
	undoNotice,
} from './notices.js';
import {type Finished, ResultWait} from './result-wait.js';

const REMEMBERED_AGENTS = 200;
/** A first edit waits this long for the servers' first results, which saves checking a copy of the earlier tree. */
const BASELINE_PATIENCE_MS = 1500;
const NOTHING: Drain = {files: [], problems: [], more: 0};

const within = (caller: HookCaller, work: Promise<unknown>) => inTime(work, caller.deadline - Date.now());
const resultWithin = async <Result>(caller: HookCaller, work: Promise<Result>) =>
	(await within(caller, work)) ? work : undefined;

export class HookResponder {
	readonly #agents = new QuickLRU<string, Promise<AgentState>>({maxSize: REMEMBERED_AGENTS});
	/** What the person has been warned of, with the session in which they saw it. */
	readonly #warnings = new Set<string>();
	readonly #results: ResultWait;

	constructor(
		private readonly engine: Engine,
		private readonly isAlive: SessionLiveness,
	) {
		this.#results = new ResultWait(engine);
	}

	async answer(event: HookEvent, caller: HookCaller): Promise<HookAnswer> {
		const {engine} = this;
		engine.lastHookAt = Date.now();
		engine.agentSeen(event.agent);
		const uncoveredAfter = event.kind === 'after-calls' ? this.#noteUncovered(event.calls) : undefined;
		const loading = engine.opened.then(() => this.#stateOf(event.agent));
		const state = await resultWithin(caller, loading);
		const forAgent = state && (await this.#respond(event, state, caller));
		state?.save();
		const uncovered =
			event.kind === 'before-call' && event.call ? this.#noteUncovered([event.call]) : uncoveredAfter;
		return {forAgent, forPerson: this.#warning(event.agent, uncovered)};
	}

	async #respond(event: HookEvent, state: AgentState, caller: HookCaller): Promise<string | undefined> {
		const {engine} = this;
		const {attribution, checks} = engine;
		switch (event.kind) {
			case 'subagent-start':
				engine.subagents.started(event.agent);
				return undefined;
			case 'session-start':
				if (!event.isFresh) return undefined;
				if (await within(caller, engine.catchUp())) state.beginSession(checks.lastProblemId);
				return undefined;
			case 'prompt': {
				attribution.dropOpenCalls(event.agent);
				// It is woken by the end of a background task, which may have left something broken.
				if (!event.beginsTurn) return this.#report(state, caller, engine.catchUp());
				engine.keepNote(turnNote(event.agent.sessionId), String(event.at));
				const takeNotices = await resultWithin(caller, this.#undoNotices(state));
				return takeNotices && caller.isWaiting() ? this.#tell(state, NOTHING, takeNotices()) : undefined;
			}
			case 'before-call':
				await within(caller, engine.catchUp());
				await this.#waitForBaseline(caller);
				if (!event.call) return undefined;
				attribution.callBegins(event.call);
				engine.testRuns.callBegins(event.call);
				return undefined;
			case 'asking':
				attribution.callWaits(event.agent, event.call);
				return undefined;
			case 'after-calls': {
				const caughtUp = engine.catchUp();
				const ended = event.calls.map(call => attribution.callEnds(call, caughtUp));
				const recorded = Promise.all([caughtUp, ...ended]);
				for (const call of event.calls) void recorded.then(() => engine.noteIfTestRun(call));
				return this.#report(state, caller, recorded);
			}
			case 'subagent-returned':
				return this.#report(state, caller, engine.catchUp(), otherTreeNotice(engine.root));
			case 'stop': {
				attribution.dropOpenCalls(event.agent);
				const maySendBack = engine.config.stopHook && !event.wasSentBack;
				const finished = maySendBack ? await this.#waitForResults(state, caller, engine.catchUp()) : 'none';
				checks.servers.turnEnded();
				if (!caller.isWaiting()) return undefined;
				return (finished !== 'none' && this.#sendBack(state, finished)) || this.#tell(state, NOTHING, []);
			}
		}
	}

	#waitForResults(state: AgentState, caller: HookCaller, caughtUp: Promise<unknown>): Promise<Finished> {
		const hasErrors = () => state.hasUntoldErrors(this.engine.checks.problemFiles);
		return this.#results.until(caller, caughtUp, hasErrors);
	}

	#isFinal(problem: Problem, finished: Finished): boolean {
		const {checks} = this.engine;
		const isDone = finished === 'all' || (finished === 'compilers' && !checks.servers.isLinter(problem.server));
		return isDone || checks.isCurrent(problem);
	}

	async #waitForBaseline({startedAt, deadline}: HookCaller): Promise<void> {
		const {checks, timeline} = this.engine;
		if (!checks.isAwaitingBaseline || timeline.latestId > checks.baselines.current.editId) return;
		await inTime(
			checks.whenChecked('compilers'),
			Math.min(deadline, startedAt + BASELINE_PATIENCE_MS) - Date.now(),
		);
	}

	/** The first snapshot may hold the work of calls that began before it ended, so their files' problems cannot pass for old. */
	#noteUncovered(calls: readonly WritingCall[]): string | undefined {
		const {isFirstRun, readyAt, attribution, checks, root} = this.engine;
		const early = calls.filter(({endedAt}) => readyAt === undefined || (endedAt ?? readyAt) < readyAt);
		if (!isFirstRun || early.length === 0) return undefined;
		const files = early.flatMap(call => attribution.filesOf(call) ?? []);
		checks.noteChanged(files);
		return uncoveredNotice(root, files);
	}

	/** Each is given once a session. */
	#warning({sessionId}: AgentId, uncovered: string | undefined): string | undefined {
		const {isStoring, errors} = this.engine.health;
		const error = isStoring ? undefined : errors.find(each => !each.isNotice);
		if (error && addNew(this.#warnings, `${sessionId} ${error.cause}`)) return `sidelight: ${describeError(error)}`;
		return uncovered && addNew(this.#warnings, `${sessionId} uncovered`) ? uncovered : undefined;
	}

	/** Gives the way to take them, as they count as told only then. */
	async #undoNotices(state: AgentState): Promise<() => (string | undefined)[]> {
		const {timeline, recorder} = this.engine;
		const [undos, latestId] = [state.untoldUndos, timeline.latestId];
		const differing = new Set(undos.length > 0 ? await recorder.differingSince(state.memory.undosToldThrough) : []);
		return () => {
			if (state.memory.undosToldThrough >= latestId) return [];
			state.memory.undosToldThrough = latestId;
			return [undoNotice(undos, 'undo', differing), undoNotice(undos, 'redo', differing)];
		};
	}

	async #report(
		state: AgentState,
		caller: HookCaller,
		caughtUp: Promise<unknown>,
		place?: string,
	): Promise<string | undefined> {
		const {checks} = this.engine;
		const undos = caughtUp.then(() => this.#undoNotices(state));
		const [finished, takeUndoNotices] = await Promise.all([
			this.#waitForResults(state, caller, caughtUp),
			resultWithin(caller, undos),
		]);
		if (!caller.isWaiting()) return undefined;
		const isDue = (problem: Problem) => isErrorOrWarning(problem) && this.#isFinal(problem, finished);
		const drain = state.drain(checks.problemFiles, memoized(this.isAlive), isDue);
		const whyUnchecked = (path: string) => checks.bug?.cause ?? checks.servers.whyUnchecked(path);
		const coverage = finished === 'none' ? [] : state.takeUncheckedNotices(whyUnchecked);
		const pending = {all: undefined, compilers: STILL_LINTING, none: STILL_CHECKING}[finished];
		return this.#tell(state, drain, [...coverage, pending, ...(takeUndoNotices?.() ?? [])], place);
	}

	#sendBack(state: AgentState, finished: Finished): string | undefined {
		const files = this.engine.checks.problemFiles;
		const errors = files.flatMap(file => file.problems).filter(each => each.isNew && isError(each));
		// A linter that is behind may not have seen the fix.
		const isKnown = ({server}: Problem) => finished === 'all' || !this.engine.checks.servers.isLinter(server);
		const own = new Set(errors.filter(each => isKnown(each) && state.caused(each)));
		const sentBackFor = new Set(state.memory.sentBackFor);
		if ([...own].every(({id}) => sentBackFor.has(id))) return undefined;
		state.memory.sentBackFor = Array.from(own, ({id}) => id);
		// It has been told of them before, so they go through a registry of their own.
		const drain = new DeliveryTracker(this.engine.uriOf).drain(files, problem => own.has(problem));
		return this.#tell(state, drain, [stopNotice(own.size)]);
	}

	#tell({agent}: AgentState, drain: Drain, notices: (string | undefined)[], place?: string): string | undefined {
		const block = drain.files.length > 0 && formatDiagnosticsBlock(drain.files);
		const paths = pathsNotice(drain, name => this.engine.fileNames.isAmbiguous(name));
		const parts = [block, paths, drain.more > 0 && moreNotice(drain.more), ...notices].filter(Boolean);
		const report = parts.length > 0 ? [...parts, place].filter(Boolean) : [];
		const room = LONGEST_MESSAGE - report.join('\n').length;
		// A subagent may be about to end, and its session is who the person talks to.
		const comments = agent.agentId === null ? this.engine.comments.take(agent.sessionId, room) : [];
		const text = [...report, ...comments].join('\n');
		if (text === '') return undefined;
		this.engine.feed.add(drain, {agent, text});
		return text;
	}

	async #stateOf(agent: AgentId): Promise<AgentState> {
		const {engine} = this;
		const load = async () => new AgentState(agent, engine, await engine.note(agentNote(agent)));
		const state = await remembered(this.#agents, agentKey(agent), load);
		if (agent.agentId !== null)
			state.memory.atSessionStart = (await this.#stateOf({...agent, agentId: null})).memory.atSessionStart;
		return state;
	}
}
