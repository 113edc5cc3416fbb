/** What one agent has been told so far, and what concerns it. */
import {DeliveryTracker} from '../../diagnostics/delivery-tracker.js';
import type {Problem} from '../../diagnostics/ledger.js';
import type {Edit} from '../../history/types.js';
import {type AgentId, isBy, isSameAgent} from '../api/agent-id.js';
import {editsAfter} from '../api/edits.js';
import type {Engine} from '../engine.js';
import {uncheckedNotice, undoNotice} from './notices.js';

const MOST_UNCHECKED_NOTICES = 3;

export class AgentState {
	readonly deliveries: DeliveryTracker;
	/** Problems for which the Stop hook has already sent it back. */
	readonly sentBackFor = new Set<number>();
	/** The latest edit and problem when its session began. It is told only of later ones. */
	atSessionStart = {editId: 0, problemId: 0};
	readonly #firstSeenAt = Date.now();
	readonly #reasonsTold = new Set<string>();
	#undosToldThrough: number;
	#coverageToldThrough: number;

	constructor(
		readonly agent: AgentId,
		private readonly engine: Pick<Engine, 'timeline' | 'attribution' | 'startEditId' | 'uriOf'>,
	) {
		const {timeline, startEditId, uriOf} = engine;
		this.deliveries = new DeliveryTracker(uriOf);
		const lastOwn = timeline.edits.findLast(edit => isBy(edit.author, agent))?.id;
		this.#undosToldThrough = lastOwn ?? (agent.agentId === null ? startEditId : timeline.latestId);
		this.#coverageToldThrough = startEditId;
	}

	/** A new session has read no file yet, and caused nothing. */
	beginSession(lastProblemId: number): void {
		this.atSessionStart = {editId: this.engine.timeline.latestId, problemId: lastProblemId};
		this.#undosToldThrough = this.atSessionStart.editId;
	}

	/** For a main agent that includes its subagents' problems. */
	caused(problem: Problem): boolean {
		const {sessionId, agentId} = this.agent;
		const authors = this.#suspectsOf(problem).flatMap(({author}) => (author.kind === 'agent' ? author : []));
		return authors.some(
			author => author.sessionId === sessionId && (agentId === null || author.agentId === agentId),
		);
	}

	/** A main agent hears of everything since its session began; a subagent of what is or may be its own doing. */
	isConcernedBy(problem: Problem): boolean {
		const {editId, id} = problem;
		const start = this.atSessionStart;
		if (editId === null ? id <= start.problemId : Math.max(...problem.suspects) <= start.editId) return false;
		if (this.agent.agentId === null || editId === null || this.caused(problem)) return true;
		return this.#suspectsOf(problem).some(edit =>
			edit.author.kind === 'other'
				? edit.time >= this.#firstSeenAt
				: this.engine.attribution.contendersFor(edit).some(rival => isSameAgent(rival, this.agent)),
		);
	}

	takeUndoNotices(): (string | undefined)[] {
		const entries = editsAfter(this.engine.timeline.edits, this.#undosToldThrough);
		this.#undosToldThrough = this.engine.timeline.latestId;
		return [undoNotice(entries, 'undo'), undoNotice(entries, 'redo')];
	}

	/** Each reason is given once. */
	takeUncheckedNotices(whyUnchecked: (path: string) => string | undefined): string[] {
		const untold = editsAfter(this.engine.timeline.edits, this.#coverageToldThrough);
		this.#coverageToldThrough = this.engine.timeline.latestId;
		const byReason = new Map<string, Set<string>>();
		for (const {path} of untold.filter(edit => isBy(edit.author, this.agent) && edit.kind !== 'delete')) {
			const reason = whyUnchecked(path);
			if (reason && !this.#reasonsTold.has(reason))
				byReason.set(reason, (byReason.get(reason) ?? new Set()).add(path));
		}
		return [...byReason].slice(0, MOST_UNCHECKED_NOTICES).map(([reason, paths]) => {
			this.#reasonsTold.add(reason);
			return uncheckedNotice([...paths], reason);
		});
	}

	#suspectsOf({suspects}: Problem): Edit[] {
		return suspects.flatMap(id => this.engine.timeline.get(id) ?? []);
	}
}
