/** Follows the agents' turns in a running history: their words, their test runs and their concerns. */
import type {LiveHistory} from '../history/live-history.js';
import type {TranscriptSource, WritingCall} from '../model/agent-events.js';
import type {FailedRun} from '../model/test-failures.js';
import {LiveConcerns} from './concerns/live-concerns.js';
import {failingTests} from './failing-tests.js';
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

	#testsChanged(): void {
		this.failingTests = failingTests(this.testRuns.all, this.#dismissedThrough);
		this.listener.onChange();
	}
}
