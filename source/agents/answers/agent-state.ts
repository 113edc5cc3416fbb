/** What one agent has been told so far, and what concerns it. */

import QuickLRU from 'quick-lru';
import {DeliveryTracker} from '../../checks/diagnostics/delivery-tracker.js';
import type {LiveChecks} from '../../checks/live-checks.js';
import {isProse} from '../../checks/servers/code-kinds.js';
import type {LiveHistory} from '../../history/live-history.js';
import type {SessionLiveness} from '../../model/agent-events.js';
import type {AgentMemory} from '../../model/agent-id.js';
import {type AgentId, isBy, isSameAgent} from '../../model/agent-id.js';
import {isError} from '../../model/counts.js';
import type {Edit} from '../../model/edits.js';
import {editsAfter} from '../../model/edits.js';
import type {Drain, FileProblems, Problem} from '../../model/problems.js';
import type {FileNames} from './file-names.js';
import {uncheckedNotice} from './notices.js';

const MOST_UNCHECKED_NOTICES = 3;
const MOST_REMEMBERED_PROBLEMS = 1000;
const MOST_OPEN_CALLS = 100;
/** As long as a session counts as alive after its last edit, if it sends no hooks to say so. */
const UNHOOKED_ALIVE_MS = 5 * 60_000;

export class AgentState {
	readonly memory: AgentMemory;
	readonly #deliveries: DeliveryTracker;
	readonly #firstSeenAt = Date.now();
	readonly #reasonsTold = new Set<string>();
	readonly #toldInEarlierRuns: ReadonlySet<number>;
	/** By call: the checks' revision when it began. */
	readonly #revisionsBefore = new QuickLRU<string, number>({maxSize: MOST_OPEN_CALLS});
	/** The latest edit whose results it has waited for, in vain or not. */
	#awaitedThrough: number;
	#lastDelayTold: string | undefined;
	#coverageToldThrough: number;
	#savedText: string;

	constructor(
		readonly agent: AgentId,
		private readonly history: LiveHistory,
		private readonly live: LiveChecks,
		fileNames: FileNames,
		saved: AgentMemory | undefined,
	) {
		const {timeline} = history;
		const {atStart} = live;
		const lastOwn = timeline.edits.findLast(edit => isBy(edit.author, agent))?.id;
		const undosToldThrough = lastOwn ?? (agent.agentId === null ? atStart.editId : timeline.latestId);
		this.#savedText = JSON.stringify(saved);
		this.memory = saved ?? {atSessionStart: atStart, undosToldThrough, told: [], sentBackFor: []};
		this.#deliveries = new DeliveryTracker(fileNames.uriOf);
		this.#toldInEarlierRuns = new Set(this.memory.told);
		this.#coverageToldThrough = atStart.editId;
		this.#awaitedThrough = atStart.editId;
	}

	save(): void {
		const {history, agent, memory} = this;
		const text = JSON.stringify(memory);
		if (text !== this.#savedText) void history.unlessFailed(history.recorder.saveAgentMemory(agent, memory));
		this.#savedText = text;
	}

	/** A new session has read no file yet, and caused nothing. */
	beginSession(lastProblemId: number): void {
		const {latestId} = this.history.timeline;
		this.memory.atSessionStart = {editId: latestId, problemId: lastProblemId};
		this.memory.undosToldThrough = latestId;
	}

	/** For when all that is on disk has been recorded. */
	callBegins(toolUseId: string): void {
		this.#revisionsBefore.set(toolUseId, this.live.checks.revision);
	}

	/** Whether the call may have changed something, or an earlier one did whose answer it never got. */
	hasReasonToWait(toolUseId: string | undefined): boolean {
		const isSame = toolUseId !== undefined && this.#revisionsBefore.get(toolUseId) === this.live.checks.revision;
		return !isSame || editsAfter(this.history.timeline.edits, this.#awaitedThrough).some(edit => this.#made(edit));
	}

	noteAwaited(editId: number): void {
		this.#awaitedThrough = Math.max(this.#awaitedThrough, editId);
	}

	/** Gives the notice of a delay, unless it has heard that since the checks last settled. */
	takeDelayNotice(notice: string | undefined): string | undefined {
		const delay = `${this.live.checks.baselines.checkedThrough} ${notice}`;
		const isTold = delay === this.#lastDelayTold;
		this.#lastDelayTold = delay;
		return isTold ? undefined : notice;
	}

	/** Takes the problems that it has yet to hear of. `isDue` can hold some back. */
	drain(
		files: readonly FileProblems[],
		isAlive: SessionLiveness,
		isDue: (problem: Problem) => boolean,
		inBytes?: boolean,
	): Drain {
		const editedSince = new Set(
			files.filter(({asOfEdit}) => asOfEdit > this.live.atStart.editId).map(({path}) => path),
		);
		const isKnown = ({id, path}: Problem) => this.#toldInEarlierRuns.has(id) && !editedSince.has(path);
		const drain = this.#deliveries.drain(
			files,
			problem => isDue(problem) && !isKnown(problem) && this.#isConcernedBy(problem, isAlive),
			inBytes,
		);
		this.noteTold(drain);
		return drain;
	}

	noteTold({problems}: Drain): void {
		if (problems.length === 0) return;
		const told = new Set([...this.memory.told, ...problems.map(({id}) => id)]);
		this.memory.told = [...told].slice(-MOST_REMEMBERED_PROBLEMS);
	}

	/** The new errors that it has caused. Those of a main agent include its subagents', unless `isAlone`. */
	ownErrors(files: readonly FileProblems[], isAlone = false): Problem[] {
		const isOwn = (problem: Problem) => this.#suspectsOf(problem).some(edit => this.#made(edit, isAlone));
		return files.flatMap(({problems}) => problems.filter(each => each.isNew && isError(each) && isOwn(each)));
	}

	/** Those of them that it has never heard of. */
	untoldErrors(files: readonly FileProblems[], isAlone = false): Problem[] {
		const told = new Set(this.memory.told);
		return this.ownErrors(files, isAlone).filter(({id}) => !told.has(id));
	}

	/** Of these things, those that it has yet to hear of. From now on they count as heard. */
	takeUnheard<Thing>(things: readonly Thing[], keyOf: (thing: Thing) => string): Thing[] {
		const heard = new Set(this.memory.heard);
		const unheard = things.filter(thing => !heard.has(keyOf(thing)));
		const kept = Math.max(MOST_REMEMBERED_PROBLEMS, 2 * things.length);
		if (unheard.length > 0) this.memory.heard = [...heard, ...unheard.map(keyOf)].slice(-kept);
		return unheard;
	}

	/** A main agent answers for its subagents too. */
	answersFor({sessionId, agentId}: AgentId): boolean {
		return sessionId === this.agent.sessionId && (this.agent.agentId === null || agentId === this.agent.agentId);
	}

	hasUncheckedEdits(isAlone: boolean): boolean {
		const unchecked = editsAfter(this.history.timeline.edits, this.live.checks.baselines.checkedThrough);
		return unchecked.some(edit => this.#made(edit, isAlone) && !isProse(edit.path));
	}

	#made({author}: Edit, isAlone = false): boolean {
		return isAlone ? isBy(author, this.agent) : author.kind === 'agent' && this.answersFor(author);
	}

	#caused(problem: Problem): boolean {
		return this.#suspectsOf(problem).some(edit => this.#made(edit));
	}

	/**
	 * A main agent hears of everything since its session began, except what another live session has done. A subagent
	 * hears of what is or may be its own doing.
	 */
	#isConcernedBy(problem: Problem, isAlive: SessionLiveness): boolean {
		if (this.#caused(problem)) return true;
		const {agent} = this;
		const start = this.memory.atSessionStart;
		if (problem.editId === null) return problem.id > start.problemId;
		if (Math.max(...problem.suspects) <= start.editId) return false;
		const isOwn = (rival: AgentId) =>
			agent.agentId === null ? rival.sessionId === agent.sessionId : isSameAgent(rival, agent);
		const suspects = this.#suspectsOf(problem);
		if (suspects.some(({author}) => author.kind === 'agent' && author.rivals?.some(isOwn))) return true;
		if (agent.agentId !== null)
			return suspects.some(edit => edit.author.kind === 'other' && edit.time >= this.#firstSeenAt);
		const isOfLiveSession = ({author, changedAt}: Edit) =>
			author.kind === 'agent' && (isAlive(author.sessionId) ?? changedAt > Date.now() - UNHOOKED_ALIVE_MS);
		return suspects.length === 0 || !suspects.every(isOfLiveSession);
	}

	/** The undos and redos that it has yet to hear of. */
	get untoldUndos(): Edit[] {
		const edits = editsAfter(this.history.timeline.edits, this.memory.undosToldThrough);
		return edits.filter(({author}) => author.kind === 'sidelight');
	}

	/** Each reason is given once. */
	takeUncheckedNotices(whyUnchecked: (path: string) => string | undefined): string[] {
		const untold = editsAfter(this.history.timeline.edits, this.#coverageToldThrough);
		this.#coverageToldThrough = this.history.timeline.latestId;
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
		return suspects.map(id => this.history.timeline.get(id)).filter(edit => !!edit);
	}
}
