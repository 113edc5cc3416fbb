/** Follows the agents' turns in a running history: their words, their test runs and their concerns. */
import type {LiveHistory} from '../history/live-history.js';
import type {TranscriptSource, WritingCall} from '../model/agent-events.js';
import type {Edit} from '../model/edits.js';
import type {FailedRun} from '../model/test-failures.js';
import {LiveConcerns} from './concerns/live-concerns.js';
import {failingTests, findRelapses, fixesAtRisk, type Relapses, runsInEffect} from './failing-tests.js';
import {TestRuns} from './test-runs/test-runs.js';
import {TurnLog} from './turn-log.js';

interface Listener {
	onChange(): void;
	/** All is known of the concerns for now. */
	onIdle(): void;
	/** One may have been lost. */
	onBug(error: unknown): void;
}

export class LiveTurns {
	readonly log: TurnLog;
	readonly testRuns: TestRuns;
	readonly concerns: LiveConcerns;
	failingTests: readonly FailedRun[] = [];
	#dismissedThrough = 0;
	#relapses: Relapses = new Map();

	constructor(
		root: string,
		private readonly history: LiveHistory,
		transcripts: TranscriptSource,
		private readonly listener: Listener,
	) {
		this.log = new TurnLog(history, transcripts);
		this.testRuns = new TestRuns(root, history, () => this.#testsChanged());
		this.concerns = new LiveConcerns(history, {
			...listener,
			failingTests: () => this.failingTests,
			turnAt: (...values) => this.log.turnAt(...values),
		});
	}

	async load(): Promise<void> {
		this.#dismissedThrough = await this.history.recorder.failuresDismissedThrough();
		await Promise.all([this.testRuns.load(), this.concerns.load()]);
		await this.#noteRelapses();
	}

	/** They have been recorded, undone or given another author. */
	editsChanged(edits: readonly Edit[]): void {
		if (this.#relapses.size > 0 || fixesAtRisk(this.testRuns.all, this.history.timeline.latestId).length > 0)
			void this.concerns.whileBusy(() => this.#noteRelapses());
		this.concerns.editsChanged(edits);
	}

	/** The disk has just been caught up with. */
	async callBegins(call: WritingCall): Promise<void> {
		this.testRuns.callBegins(call);
		await this.concerns.callBegins(call);
	}

	/** Its edits have been recorded, with their authors. Never rejects. */
	async callEnded(call: WritingCall): Promise<void> {
		await this.testRuns.callEnded(call);
		this.concerns.callEnded(call, this.testRuns.all);
	}

	async dismissFailures(time: number): Promise<void> {
		this.#dismissedThrough = Math.max(this.#dismissedThrough, time);
		await this.history.recorder.dismissFailures(this.#dismissedThrough);
		this.#testsChanged();
	}

	async #noteRelapses(): Promise<void> {
		const {timeline, recorder} = this.history;
		const earlier = this.#relapses;
		this.#relapses = await findRelapses(this.testRuns.all, timeline.edits, recorder);
		if (earlier.size + this.#relapses.size > 0) this.#testsChanged();
	}

	#testsChanged(): void {
		this.failingTests = failingTests(runsInEffect(this.testRuns.all, this.#relapses), this.#dismissedThrough);
		this.listener.onChange();
	}
}
