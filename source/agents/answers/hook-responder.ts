/** Passes each hook's event to the parts that it concerns. Invariant: an answer comes within the budget. */
import {relative} from 'node:path';
import QuickLRU from 'quick-lru';

import type {LiveHistory} from '../../history/live-history.js';
import type {HookAnswer, HookCaller, HookEvent, WritingCall} from '../../model/agent-events.js';
import type {AgentId} from '../../model/agent-id.js';
import {agentKey} from '../../model/agent-id.js';
import {remembered} from '../../system/collections.js';
import {inTime} from '../../system/in-time.js';
import type {AuthoredRecorder} from '../authors/authored-recorder.js';
import {filesNamedBy} from '../authors/call-places.js';
import type {SubagentStarts} from '../authors/subagent-starts.js';
import type {ReportParts} from './agent-reports.js';
import {AgentReports, resultWithin, within} from './agent-reports.js';
import {AgentState} from './agent-state.js';
import {EarlyCalls} from './early-calls.js';
import {PersonWarnings} from './person-warnings.js';

const REMEMBERED_AGENTS = 200;
/** What is left of the budget for recording that a call begins. */
const BEGINNING_MS = 1000;

interface Parts extends ReportParts {
	history: LiveHistory<AuthoredRecorder>;
	subagents: SubagentStarts;
	/** Resolves once the log has been read. */
	loaded(): Promise<unknown>;
	/** Hears of each call with the disk caught up with. */
	calls: {callBegins(call: WritingCall): Promise<void>; callEnded(call: WritingCall): Promise<void>};
}

export class HookResponder {
	readonly #agents = new QuickLRU<string, Promise<AgentState>>({maxSize: REMEMBERED_AGENTS});
	readonly #reports: AgentReports;
	readonly #early: EarlyCalls;
	readonly #warnings: PersonWarnings;

	constructor(private readonly parts: Parts) {
		this.#reports = new AgentReports(parts);
		this.#early = new EarlyCalls(parts.root, parts.history, parts.live);
		this.#warnings = new PersonWarnings(parts.history, parts.live);
	}

	async answer(event: HookEvent, caller: HookCaller): Promise<HookAnswer> {
		const warnings = this.#warnings;
		let uncovered = event.kind === 'after-call' && event.call ? this.#early.noteIfUncovered(event.call) : undefined;
		const state = await resultWithin(
			caller,
			this.parts.loaded().then(() => this.#stateOf(event.agent)),
		);
		const {forAgent, forPerson} = state ? await this.#answerAs(state, event, caller) : ({} as HookAnswer);
		state?.save();
		if (event.kind === 'before-call' && event.call) uncovered = this.#early.noteIfUncovered(event.call);
		const lost = warnings.takeLostWork(event.agent, this.parts.concerns.open);
		const forPersonAll = [warnings.take(event.agent, uncovered), lost, forPerson].filter(Boolean).join('\n');
		return {forAgent, forPerson: forPersonAll || undefined};
	}

	async #answerAs(state: AgentState, event: HookEvent, caller: HookCaller): Promise<HookAnswer> {
		if (event.kind !== 'stop') return {forAgent: await this.#respond(event, state, caller)};
		const {history} = this.parts;
		await within(caller, history.unlessFailed(history.recorder.agentStops(event.agent, event.at)));
		if (!event.isUnheard) return this.#reports.atStop(state, caller, event.wasSentBack);
		this.parts.live.checks.servers.turnEnded();
		return {};
	}

	async #respond(
		event: Exclude<HookEvent, {kind: 'stop'}>,
		state: AgentState,
		caller: HookCaller,
	): Promise<string | undefined> {
		const {history, live, subagents} = this.parts;
		const {recorder} = history;
		const {agent, at} = event;
		const record = (call: Promise<unknown>) => within(caller, history.unlessFailed(call));
		switch (event.kind) {
			case 'subagent-start':
				subagents.started(agent, at);
				return undefined;
			case 'session-start': {
				const isNew = event.how === 'fresh' || event.how === 'cleared';
				if (isNew && (await within(caller, live.catchUp()))) state.beginSession(live.checks.lastProblemId);
				return undefined;
			}
			case 'prompt':
				// A client may count a wake as a sending back, though the agent had come to rest.
				state.memory.isSentBack = false;
				live.resources.scheduler.expectEdits();
				await record(recorder.agentStops(agent, at));
				// Woken by comments, or by the end of a background task, which may have left something broken.
				if (!event.beginsTurn) return this.#reports.afterChanges(state, caller, live.catchUp());
				return this.#reports.atPrompt(state, caller);
			case 'before-call':
				if (event.call) await this.#early.cover(event.call, caller);
				if ((await within(caller, live.catchUp())) && event.call) state.callBegins(event.call.toolUseId);
				if (event.call) this.#wakeCheckersFor(event.call);
				if (event.call?.paths.length) await this.#waitForBaseline(caller);
				if (event.call) await record(this.#beginCall(event.call, caller));
				return undefined;
			case 'asking':
				await record(recorder.callWaits(agent, event.call));
				return undefined;
			case 'after-call': {
				const recorded = event.call ? history.unlessFailed(this.#endCall(event.call)) : live.catchUp();
				const toolUseId = event.call?.toolUseId;
				if (!event.isUnheard) return this.#reports.afterChanges(state, caller, recorded, {toolUseId});
				await within(caller, recorded);
				return undefined;
			}
			case 'hooks-done':
				await record(recorder.agentMovesOn(agent, at, true));
				return undefined;
			case 'worked-elsewhere':
				await record(subagents.date(event.call).then(call => recorder.callWorkedElsewhere(call, event.projects)));
				return undefined;
			case 'subagent-returned':
				return this.#reports.afterChanges(state, caller, live.catchUp(), {isElsewhere: true});
			case 'comments-wanted':
				return this.#reports.commentsAlone(state, caller);
		}
	}

	#wakeCheckersFor(call: WritingCall): void {
		const {root, live} = this.parts;
		const mentioned = call.mentions?.files.map(file => relative(root, file)) ?? [];
		live.checks.guard(() => live.checks.servers.willNeed([...(filesNamedBy(root, call) ?? []), ...mentioned]));
	}

	async #beginCall(call: WritingCall, {deadline}: HookCaller): Promise<void> {
		const {history, subagents, calls} = this.parts;
		await calls.callBegins(call);
		await history.recorder.callBegins(await subagents.date(call), deadline);
	}

	/** Resolves once its edits are recorded, with their authors. */
	async #endCall(undated: WritingCall): Promise<void> {
		const {history, live, subagents, calls} = this.parts;
		const call = await subagents.date(undated);
		await Promise.all([history.recorder.callEnds(call), live.catchUp()]);
		await history.recorder.callRecorded(call);
		await Promise.all([history.recorder.callEnded(), calls.callEnded(call)]);
	}

	/** A first edit waits for the compilers' first results, which saves checking a copy of the earlier tree too. */
	async #waitForBaseline({deadline}: HookCaller): Promise<void> {
		const {checks} = this.parts.live;
		if (!checks.isAwaitingBaseline || this.parts.history.timeline.latestId > checks.baselines.current.editId)
			return;
		await inTime(checks.whenChecked('compilers'), deadline - BEGINNING_MS - Date.now());
	}

	async #stateOf(agent: AgentId): Promise<AgentState> {
		const {history, live, fileNames} = this.parts;
		const load = async () =>
			new AgentState(
				agent,
				history,
				live,
				fileNames,
				await history.unlessFailed(history.recorder.agentMemory(agent)),
			);
		const state = await remembered(this.#agents, agentKey(agent), load);
		if (agent.agentId !== null)
			state.memory.atSessionStart = (await this.#stateOf({...agent, agentId: null})).memory.atSessionStart;
		return state;
	}
}
