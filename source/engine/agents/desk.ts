/**
 * Answers the agents' hooks.
 * Invariant: an answer comes within the budget, and nothing counts as told unless the hook is still there to take it.
 */
import {inTime} from '../../base/in-time.js';
import {isError, isErrorOrWarning} from '../../diagnostics/counts.js';
import {DeliveryTracker, type Drain} from '../../diagnostics/delivery-tracker.js';
import {formatDiagnosticsBlock} from '../../diagnostics/format.js';
import type {AgentCall} from '../../transcripts/tool-call-types.js';
import type {Engine} from '../engine.js';
import type {AgentId} from './agent-id.js';
import {Listener} from './listener.js';
import {moreNotice, pathsNotice, STILL_CHECKING, stopNotice} from './notices.js';
import {turnNote} from './scope.js';

const REMEMBERED_AGENTS = 200;
const NOTHING: Drain = {files: [], problems: [], more: 0};

export type AgentEvent = {agent: AgentId} & (
	| {kind: 'session-start'; isFresh: boolean}
	| {kind: 'subagent-start'}
	| {kind: 'prompt'; at: number; beginsTurn: boolean}
	| {kind: 'before-call'; call: AgentCall}
	| {kind: 'after-calls'; calls: AgentCall[]}
	| {kind: 'stop'; wasSentBack: boolean}
);

export interface Caller {
	/** When the answer is due, in ms since the epoch. */
	deadline: number;
	isWaiting(): boolean;
}

export class AgentDesk {
	/** When a hook last arrived. */
	lastHookAt: number | undefined;
	readonly #listeners = new Map<string, Listener>();

	constructor(private readonly engine: Engine) {}

	/** The text for the agent, if there is any. */
	async answer(event: AgentEvent, caller: Caller): Promise<string | undefined> {
		const {engine} = this;
		this.lastHookAt = Date.now();
		engine.changed();
		const within = (work: Promise<unknown>) => inTime(work, caller.deadline - Date.now());
		const settled = async (caughtUp: Promise<unknown>) => {
			await caughtUp;
			await Promise.all([engine.checks.whenChecked(), engine.authors.done]);
		};
		if (!(await within(engine.opened))) return undefined;
		const listener = this.#listenerFor(event.agent);

		switch (event.kind) {
			case 'subagent-start':
				engine.subagents.started(event.agent);
				return undefined;
			case 'session-start':
				if (event.isFresh && (await within(engine.catchUp())))
					listener.beginSession(engine.checks.ledger.lastProblemId);
				return undefined;
			case 'prompt':
				engine.authors.dropOpenCalls(event.agent);
				if (event.beginsTurn) engine.keepNote(turnNote(event.agent.sessionId), String(event.at));
				return caller.isWaiting() ? this.#tell(listener, NOTHING, listener.takeUndoNotices()) : undefined;
			case 'before-call':
				await within(engine.catchUp());
				engine.authors.callBegins(event.call);
				return undefined;
			case 'after-calls': {
				const caughtUp = engine.catchUp();
				const ended = event.calls.map(call => engine.authors.callEnds(call, () => caughtUp));
				const isSettled = await within(settled(Promise.all([caughtUp, ...ended])));
				return caller.isWaiting() ? this.#report(listener, isSettled) : undefined;
			}
			case 'stop':
				engine.authors.dropOpenCalls(event.agent);
				if (!engine.config.stopHook || event.wasSentBack) return undefined;
				return (await within(settled(engine.catchUp()))) && caller.isWaiting()
					? this.#sendBack(listener)
					: undefined;
		}
	}

	#report(listener: Listener, isSettled: boolean): string | undefined {
		const {checks} = this.engine;
		const {ledger, servers} = checks;
		const drain = listener.audience.drain(
			ledger.files(),
			problem =>
				isErrorOrWarning(problem) && listener.isConcernedBy(problem) && (isSettled || checks.isCurrent(problem)),
		);
		const coverage = isSettled
			? listener.takeUncheckedNotices(path => servers.whyUnchecked(path))
			: [STILL_CHECKING];
		return this.#tell(listener, drain, [...coverage, ...listener.takeUndoNotices()]);
	}

	#sendBack(listener: Listener): string | undefined {
		const files = this.engine.checks.ledger.files();
		const own = new Set(
			files.flatMap(file => file.problems.filter(each => each.isNew && isError(each) && listener.caused(each))),
		);
		if ([...own].every(({id}) => listener.sentBackFor.has(id))) return undefined;
		for (const {id} of own) listener.sentBackFor.add(id);
		// It has been told of them before, so they go through a registry of their own.
		const drain = new DeliveryTracker(this.engine.uriOf).drain(files, problem => own.has(problem));
		return this.#tell(listener, drain, [stopNotice(own.size)]);
	}

	#tell({agent}: Listener, drain: Drain, notices: (string | undefined)[]): string | undefined {
		const text = [
			drain.files.length > 0 && formatDiagnosticsBlock(drain.files),
			pathsNotice(drain, name => this.engine.names.isAmbiguous(name)),
			drain.more > 0 && moreNotice(drain.more),
			...notices,
		]
			.filter(Boolean)
			.join('\n');
		if (text !== '') this.engine.feed.add(drain, {agent, text});
		return text || undefined;
	}

	#listenerFor(agent: AgentId): Listener {
		const keyOf = (agentId: string | null) => JSON.stringify([agent.sessionId, agentId]);
		const key = keyOf(agent.agentId);
		const listener = this.#listeners.get(key) ?? new Listener(agent, this.engine);
		listener.before = this.#listeners.get(keyOf(null))?.before ?? listener.before;
		// Re-inserted, so that the map's first entry is the agent that has been silent longest.
		this.#listeners.delete(key);
		this.#listeners.set(key, listener);
		if (this.#listeners.size > REMEMBERED_AGENTS)
			this.#listeners.delete(this.#listeners.keys().next().value as string);
		return listener;
	}
}
