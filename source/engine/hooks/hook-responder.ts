/**
 * Answers the agents' hooks.
 * Invariant: an answer comes within the budget, and nothing counts as told unless the hook is still there to take it.
 */
import QuickLRU from 'quick-lru';
import {inTime} from '../../base/in-time.js';
import {isError, isErrorOrWarning} from '../../diagnostics/counts.js';
import {DeliveryTracker, type Drain} from '../../diagnostics/delivery-tracker.js';
import {formatDiagnosticsBlock} from '../../diagnostics/format.js';
import type {Problem} from '../../diagnostics/ledger.js';
import type {HookCaller, HookEvent} from '../api/agent-events.js';
import {type AgentId, agentKey} from '../api/agent-id.js';
import {turnNote} from '../authors/turns.js';
import type {Engine} from '../engine.js';
import {AgentState} from './agent-state.js';
import {moreNotice, pathsNotice, STILL_CHECKING, stopNotice} from './notices.js';

const REMEMBERED_AGENTS = 200;
const NOTHING: Drain = {files: [], problems: [], more: 0};

export class HookResponder {
	readonly #agents = new QuickLRU<string, AgentState>({maxSize: REMEMBERED_AGENTS});

	constructor(private readonly engine: Engine) {}

	/** The text for the agent, if there is any. */
	async answer(event: HookEvent, caller: HookCaller): Promise<string | undefined> {
		const {engine} = this;
		engine.lastHookAt = Date.now();
		engine.agentSeen(event.agent);
		const within = (work: Promise<unknown>) => inTime(work, caller.deadline - Date.now());
		const settled = async (caughtUp: Promise<unknown>) => {
			await caughtUp;
			await Promise.all([engine.checks.whenChecked(), engine.attribution.done]);
		};
		if (!(await within(engine.opened))) return undefined;
		const state = this.#stateOf(event.agent);

		switch (event.kind) {
			case 'subagent-start':
				engine.subagents.started(event.agent);
				return undefined;
			case 'session-start':
				if (!event.isFresh) return undefined;
				if (await within(engine.catchUp())) state.beginSession(engine.checks.lastProblemId);
				return undefined;
			case 'prompt':
				engine.attribution.dropOpenCalls(event.agent);
				if (event.beginsTurn) engine.keepNote(turnNote(event.agent.sessionId), String(event.at));
				return caller.isWaiting() ? this.#tell(state, NOTHING, state.takeUndoNotices()) : undefined;
			case 'before-call':
				await within(engine.catchUp());
				if (event.call) engine.attribution.callBegins(event.call);
				return undefined;
			case 'after-calls': {
				const caughtUp = engine.catchUp();
				const ended = event.calls.map(call => engine.attribution.callEnds(call, caughtUp));
				const isSettled = await within(settled(Promise.all([caughtUp, ...ended])));
				return caller.isWaiting() ? this.#report(state, isSettled) : undefined;
			}
			case 'stop': {
				engine.attribution.dropOpenCalls(event.agent);
				if (!engine.config.stopHook || event.wasSentBack) return undefined;
				const isSettled = await within(settled(engine.catchUp()));
				return isSettled && caller.isWaiting() ? this.#sendBack(state) : undefined;
			}
		}
	}

	#report(state: AgentState, isSettled: boolean): string | undefined {
		const {checks} = this.engine;
		const isDue = (problem: Problem) =>
			isErrorOrWarning(problem) && state.isConcernedBy(problem) && (isSettled || checks.isCurrent(problem));
		const drain = state.deliveries.drain(checks.problemFiles, isDue);
		const coverage = isSettled
			? state.takeUncheckedNotices(path => checks.bug?.cause ?? checks.servers.whyUnchecked(path))
			: [STILL_CHECKING];
		return this.#tell(state, drain, [...coverage, ...state.takeUndoNotices()]);
	}

	#sendBack(state: AgentState): string | undefined {
		const files = this.engine.checks.problemFiles;
		const errors = files.flatMap(file => file.problems).filter(each => each.isNew && isError(each));
		const own = new Set(errors.filter(each => state.caused(each)));
		if ([...own].every(({id}) => state.sentBackFor.has(id))) return undefined;
		for (const {id} of own) state.sentBackFor.add(id);
		// It has been told of them before, so they go through a registry of their own.
		const drain = new DeliveryTracker(this.engine.uriOf).drain(files, problem => own.has(problem));
		return this.#tell(state, drain, [stopNotice(own.size)]);
	}

	#tell({agent}: AgentState, drain: Drain, notices: (string | undefined)[]): string | undefined {
		const block = drain.files.length > 0 && formatDiagnosticsBlock(drain.files);
		const paths = pathsNotice(drain, name => this.engine.fileNames.isAmbiguous(name));
		const text = [block, paths, drain.more > 0 && moreNotice(drain.more), ...notices].filter(Boolean).join('\n');
		if (text !== '') this.engine.feed.add(drain, {agent, text});
		return text || undefined;
	}

	#stateOf(agent: AgentId): AgentState {
		const state = this.#agents.get(agentKey(agent)) ?? new AgentState(agent, this.engine);
		const main = this.#agents.get(agentKey({...agent, agentId: null}));
		if (main) state.atSessionStart = main.atSessionStart;
		this.#agents.set(agentKey(agent), state);
		return state;
	}
}
