/** What one agent has been told so far, and what concerns it. */
import {DeliveryTracker} from '../../diagnostics/delivery-tracker.js';
import type {Problem} from '../../diagnostics/ledger.js';
import type {Edit} from '../../history/types.js';
import type {Timeline} from '../timeline.js';
import {type AgentId, isBy, isSameAgent} from './agent-id.js';
import type {Authors} from './authors.js';
import {uncheckedNotice, undoNotice} from './notices.js';

const MOST_UNCHECKED_NOTICES = 3;

export class Listener {
	readonly audience: DeliveryTracker;
	/** Problems for which the Stop hook has already sent it back. */
	readonly sentBackFor = new Set<number>();
	/** What stood when its session began, which is not its business. */
	before = {editId: 0, problemId: 0};
	readonly #firstSeenAt = Date.now();
	readonly #reasonsTold = new Set<string>();
	#undosToldThrough: number;
	#coverageToldThrough: number;

	constructor(
		readonly agent: AgentId,
		private readonly context: {
			timeline: Timeline;
			authors: Authors;
			startEditId: number;
			uriOf(path: string): string;
		},
	) {
		const {timeline, startEditId, uriOf} = context;
		this.audience = new DeliveryTracker(uriOf);
		const lastOwn = timeline.edits.findLast(edit => isBy(edit.author, agent))?.id;
		this.#undosToldThrough = lastOwn ?? (agent.agentId === null ? startEditId : timeline.latestId);
		this.#coverageToldThrough = startEditId;
	}

	/** A new session has read no file yet, and caused nothing. */
	beginSession(lastProblemId: number): void {
		this.before = {editId: this.context.timeline.latestId, problemId: lastProblemId};
		this.#undosToldThrough = this.before.editId;
	}

	/** For a main agent that includes its subagents' problems. */
	caused(problem: Problem): boolean {
		const {sessionId, agentId} = this.agent;
		return this.#suspectsOf(problem).some(
			({author}) =>
				author.kind === 'agent' &&
				author.sessionId === sessionId &&
				(agentId === null || author.agentId === agentId),
		);
	}

	/** A main agent hears of everything since its session began; a subagent of what is or may be its own doing. */
	isConcernedBy(problem: Problem): boolean {
		const {editId, id} = problem;
		if (editId === null ? id <= this.before.problemId : Math.max(...problem.suspects) <= this.before.editId)
			return false;
		if (this.agent.agentId === null || editId === null || this.caused(problem)) return true;
		return this.#suspectsOf(problem).some(edit =>
			edit.author.kind === 'other'
				? edit.time >= this.#firstSeenAt
				: this.context.authors.contendersFor(edit).some(rival => isSameAgent(rival, this.agent)),
		);
	}

	takeUndoNotices(): (string | undefined)[] {
		const entries = this.#editsAfter(this.#undosToldThrough);
		this.#undosToldThrough = this.context.timeline.latestId;
		return [undoNotice(entries, 'undo'), undoNotice(entries, 'redo')];
	}

	/** Each reason is given once. */
	takeUncheckedNotices(whyUnchecked: (path: string) => string | undefined): string[] {
		const own = this.#editsAfter(this.#coverageToldThrough).filter(edit => isBy(edit.author, this.agent));
		this.#coverageToldThrough = this.context.timeline.latestId;
		const byReason = new Map<string, Set<string>>();
		for (const {path} of own.filter(edit => edit.kind !== 'delete')) {
			const reason = whyUnchecked(path);
			if (reason && !this.#reasonsTold.has(reason))
				byReason.set(reason, (byReason.get(reason) ?? new Set()).add(path));
		}
		return [...byReason].slice(0, MOST_UNCHECKED_NOTICES).map(([reason, paths]) => {
			this.#reasonsTold.add(reason);
			return uncheckedNotice([...paths], reason);
		});
	}

	#editsAfter(id: number): readonly Edit[] {
		const {edits} = this.context.timeline;
		return edits.slice(edits.findLastIndex(edit => edit.id <= id) + 1);
	}

	#suspectsOf({suspects}: Problem): Edit[] {
		return suspects.flatMap(id => this.context.timeline.get(id) ?? []);
	}
}
