/** A running recorder, as its instance sees it: the way to call it, a copy of its log, and its health. */

import type {Edit} from '../model/edits.js';
import type {Model} from '../model/model.js';
import type {ErrorMessage} from '../system/errors.js';
import type {Remote} from '../system/remote.js';
import type {RunningWorker} from '../system/worker-calls.js';
import {startWorker} from '../system/worker-calls.js';
import {Health} from './health.js';
import type {Recorder} from './recorder/create-recorder.js';
import type {RecorderEvent} from './recorder/types.js';
import {Timeline} from './timeline.js';

interface Listener {
	/** The tree has been listed. The first snapshot may still be under way. */
	onListed(files: string[]): void;
	/** The edits are in the timeline already. */
	onBatch(batch: Extract<RecorderEvent, {kind: 'batch'}>): void;
	onRevised(edits: readonly Edit[]): void;
	/** Something has been kept in a review, or named. */
	onMarked(): void;
	onChange(): void;
	/** Runs the handling of each event, of which a bug may lose a part. */
	guard(work: () => void): void;
	onError(error: ErrorMessage): void;
	/** Nothing more is recorded, so the instance has to make way for another. */
	onEnd(reason: 'failed' | 'replaced'): void;
}

export class LiveHistory<Methods extends Recorder = Recorder> {
	readonly recorder: Remote<Methods>;
	readonly timeline: Timeline;
	readonly health: Health;
	/** Present until the first snapshot is stored. */
	snapshot: Model['snapshot'] = {done: 0, total: 0};
	/** When every change could first be undone. */
	readyAt: number | undefined;
	markedAt = 0;
	isStopping = false;
	readonly #worker: RunningWorker<Methods>;
	/** The same, for the methods that every recorder has. */
	readonly #recorder: Remote<Recorder>;
	#isGone = false;

	constructor(
		editsPerFile: number,
		private readonly listener: Listener,
	) {
		this.health = new Health(listener.onError);
		this.#worker = startWorker<Methods, RecorderEvent>('recorder', {
			onEvent: event => listener.guard(() => this.#receive(event)),
			onCrash: error => {
				this.#isGone = true;
				this.fail(error);
			},
		});
		this.recorder = this.#worker.call;
		this.#recorder = this.recorder as Remote<Recorder>;
		this.timeline = new Timeline(editsPerFile, {
			save: notes => void this.unlessFailed(this.#recorder.annotate(notes)),
			onChange: listener.onChange,
		});
	}

	/** Resolves once every change can be undone. */
	async watch(): Promise<{files: number}> {
		const watched = await this.#recorder.watch();
		if (this.isStopping) return watched;
		this.snapshot = undefined;
		this.readyAt = Date.now();
		return watched;
	}

	/** For when changes on disk can no longer be seen. */
	fail(error: unknown): void {
		if (this.isStopping) return;
		this.health.recorderFailed(error);
		// A start that fails is reported by whoever waits for it.
		if (this.readyAt !== undefined) this.listener.onEnd('failed');
	}

	/** The recorder reports a failing disk in its own health, so a call is rejected only by a bug or a stopped thread. */
	async unlessFailed<Result>(call: Promise<Result>): Promise<Result | undefined> {
		try {
			return await call;
		} catch (error) {
			if (!this.#isGone) this.health.reportBug(error, 'using the history');
			return undefined;
		}
	}

	async close(): Promise<void> {
		this.timeline.flush();
		await this.unlessFailed(this.#recorder.close());
		this.#isGone = true;
		await this.#worker.stop();
	}

	#receive(event: RecorderEvent): void {
		const {listener, timeline} = this;
		listener.onChange();
		switch (event.kind) {
			case 'listed':
				listener.onListed(event.files);
				break;
			case 'progress':
				if (this.snapshot) this.snapshot = {done: event.done, total: event.total};
				break;
			case 'batch':
				timeline.add(event.edits);
				listener.onBatch(event);
				break;
			case 'revised':
				timeline.revise(event.edits, event.droppedIds);
				listener.onRevised(event.edits);
				break;
			case 'replaced':
				listener.onEnd('replaced');
				break;
			case 'bug':
				this.health.add(event.error, 'bug');
				break;
			case 'marked':
				this.markedAt = Math.max(this.markedAt + 1, Date.now());
				listener.onMarked();
				break;
			case 'health':
				this.health.report(event.storing, event.errors);
				break;
		}
	}
}
