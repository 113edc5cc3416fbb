/**
 * Raises concerns as problems go and calls end. One job runs at a time.
 * Invariant: from the moment that a problem has gone until it is known why, this is busy, so nothing is settled.
 */
import QuickLRU from 'quick-lru';
import type {FixJudge} from '../../checks/live-checks.js';
import type {LiveHistory} from '../../history/live-history.js';
import type {WritingCall} from '../../model/agent-events.js';
import {type Concern, hidesProblems} from '../../model/concerns.js';
import type {Edit} from '../../model/edits.js';
import type {ProblemChange} from '../../model/problems.js';
import {type AgentScope, turnTimeOf} from '../../model/scope.js';
import {type FailedRun, mendedFailures} from '../../model/test-failures.js';
import type {TestRun} from '../../model/test-runs.js';
import {groupBy} from '../../system/collections.js';
import {ConcernList} from './concern-list.js';
import {mayDropStash, raiseDiscardedWork, raiseDroppedStashes} from './discarded-work.js';
import {weighGoneProblems} from './problems/hidden-problems.js';
import {raiseTestsChangedToPass} from './tests/changed-to-pass.js';
import {raiseLeftOutTests} from './tests/left-out-tests.js';
import {raiseStoppedTests} from './tests/stopped-tests.js';
import {type TurnSoFar, turnSoFar} from './turn-so-far.js';

const REMEMBERED_CALLS = 200;

interface Surroundings {
	turnAt(time: number, sessionId: string): Promise<AgentScope>;
	failingTests(): readonly FailedRun[];
	onIdle(): void;
	onBug(error: unknown): void;
}

const callOf = ({author}: Edit): string | undefined => (author.kind === 'agent' ? author.toolUseId : undefined);

export class LiveConcerns implements FixJudge {
	readonly #list: ConcernList;
	/** The calls that have ended. Without hooks, their edits may be recorded later. */
	readonly #ended = new QuickLRU<string, {isPrecise: boolean; seenIds: Set<number>}>({maxSize: REMEMBERED_CALLS});
	readonly #gone: ProblemChange[] = [];
	readonly #counted = new Set<string>();
	#queue: Promise<unknown> = Promise.resolve();
	#queued = 0;

	constructor(
		private readonly history: LiveHistory,
		private readonly surroundings: Surroundings,
	) {
		this.#list = new ConcernList(history.recorder);
	}

	get open(): readonly Concern[] {
		return this.#list.open;
	}

	get isBusy(): boolean {
		return this.#queued > 0;
	}

	get latestHidingId(): number {
		return this.open.findLast(hidesProblems)?.editId ?? 0;
	}

	async whenIdle(): Promise<void> {
		while (this.isBusy) await this.#queue;
	}

	load(): Promise<void> {
		return this.whileBusy(() => this.#list.load());
	}

	/** For after a review or a commit. Those only close concerns, so nothing has to wait for it. */
	async refresh(): Promise<void> {
		if (this.isBusy || this.#list.records.length > 0) await this.#chain(async () => {}, this.surroundings.onIdle);
	}

	keep(ids: readonly string[]): Promise<void> {
		return this.whileBusy(() => this.#list.keep(ids));
	}

	problemWent(problem: ProblemChange): void {
		if (this.#gone.push(problem) > 1) return;
		void this.whileBusy(async () => {
			const {timeline} = this.history;
			for (const fixed of await weighGoneProblems(this.#gone.splice(0), timeline, this.#list, this.#counted))
				timeline.countChange(fixed);
		});
	}

	/** They have been recorded, undone or given another author. */
	editsChanged(edits: readonly Edit[]): void {
		for (const toolUseId of groupBy(edits, callOf).keys()) if (toolUseId !== undefined) this.#examine(toolUseId);
		if (this.isBusy || this.#list.records.length > 0) void this.whileBusy(async () => {});
	}

	async callBegins(call: WritingCall): Promise<void> {
		if (mayDropStash(call)) await this.whileBusy(() => raiseDroppedStashes(this.#list));
	}

	/** Its edits have their authors, and `runs` has its run of the tests. A hook and a transcript may both say so. */
	callEnded(call: WritingCall, runs: readonly TestRun[]): void {
		const {toolUseId, effect, endedAt} = call;
		if (endedAt === null || this.#ended.has(toolUseId)) return;
		this.#ended.set(toolUseId, {isPrecise: effect.kind === 'replacements', seenIds: new Set()});
		this.#examine(toolUseId);
		if (mayDropStash(call)) void this.whileBusy(() => raiseDroppedStashes(this.#list, call));
		if (!runs.some(run => run.toolUseId === toolUseId)) return;
		void this.whileBusy(async () => {
			for (const failed of mendedFailures(runs).filter(({mendedBy}) => mendedBy?.toolUseId === toolUseId)) {
				// The tests may be run again only in the next turn.
				const isBetween = ({id}: Edit) => id > failed.run.editId && id <= (failed.mendedBy?.editId ?? 0);
				const last = this.history.timeline.edits.findLast(edit => isBetween(edit) && callOf(edit));
				if (last?.author.kind !== 'agent') continue;
				const turn = await this.#turnAt(turnTimeOf(last), last.author.sessionId);
				await raiseTestsChangedToPass(failed, turn, this.#list);
				await raiseLeftOutTests(failed, turn, this.#list);
			}
		});
	}

	/** A call is judged by its net change, since it may stash work and bring it back. */
	#examine(toolUseId: string): void {
		const call = this.#ended.get(toolUseId);
		const edits = call ? this.history.timeline.edits.filter(edit => callOf(edit) === toolUseId) : [];
		const [first] = edits;
		if (!call || first?.author.kind !== 'agent' || edits.every(({id}) => call.seenIds.has(id))) return;
		call.seenIds = new Set(edits.map(({id}) => id));
		const {sessionId} = first.author;
		const turn = () => this.#turnAt(turnTimeOf(first), sessionId);
		void this.whileBusy(async () => {
			// To replace one text by another is to know what it was.
			const mayDiscard = !call.isPrecise && edits.some(({kind}) => kind !== 'create');
			if (mayDiscard) await raiseDiscardedWork(edits, await turn(), this.#list);
			const own = edits.filter(edit => !edit.fromCheckout);
			await raiseStoppedTests(own, turn, this.surroundings.failingTests(), this.#list);
		});
	}

	async #turnAt(time: number, sessionId: string): Promise<TurnSoFar> {
		return turnSoFar(await this.surroundings.turnAt(time, sessionId), this.history.timeline.edits);
	}

	/** Nothing counts as settled until the job is done. Never rejects. */
	async whileBusy(job: () => Promise<void>): Promise<void> {
		this.#queued++;
		await this.#chain(job, () => {
			if (--this.#queued === 0) this.surroundings.onIdle();
		});
	}

	/** Never rejects. */
	#chain(job: () => Promise<void>, onDone: () => void): Promise<unknown> {
		const {history, surroundings} = this;
		const run = async () => {
			await job();
			await this.#list.refresh(history.timeline.edits);
		};
		const onBug = (error: unknown) => history.isStopping || surroundings.onBug(error);
		this.#queue = this.#queue.then(run).catch(onBug).then(onDone).catch(onBug);
		return this.#queue;
	}
}
