/** The open transcript and those that it was entered from. The open one is followed, and its view sent when that changes. */

import type {BrowserEvent, TranscriptView} from '../../model/transcript-browser.js';
import {isSystemError} from '../../system/errors.js';
import {batched} from '../files/pace.js';
import {LIVE_END, type TranscriptCursor} from './transcript-cursor.js';

const PROGRESS_MS = 250;

export class NavigationStack {
	cursors: readonly TranscriptCursor[] = [];
	/** How many rows to send on each side of the selected one. */
	radius = 50;
	#sent = '';
	readonly catchUpSoon = batched(10, () => this.#catchUp());

	constructor(readonly emit: (event: BrowserEvent) => void) {}

	get top(): TranscriptCursor | undefined {
		return this.cursors.at(-1);
	}

	async show(cursors: readonly TranscriptCursor[]): Promise<void> {
		for (const cursor of this.cursors) if (!cursors.includes(cursor)) cursor.transcript.close?.();
		this.cursors = cursors;
		if (this.top) {
			await this.readAround(this.top);
			this.catchUpSoon();
		}
		this.publish();
	}

	/** Reads as little as is needed to show the steps at the cursor. */
	async readAround({transcript, position}: TranscriptCursor): Promise<void> {
		if (!transcript.readEnd || transcript.state().isWhole) await transcript.catchUp();
		else if (position === LIVE_END) await transcript.readEnd();
		else if (position === 0) await transcript.catchUp(() => transcript.stepsAt(0, false).length > this.radius);
	}

	publish(): void {
		let view: TranscriptView | undefined;
		try {
			view = this.top?.view(this.radius);
		} catch (error) {
			// The file has just gone, which the next look at it will report.
			if (!isSystemError(error)) throw error;
			this.catchUpSoon();
			return;
		}
		const summary = view ? JSON.stringify({...view, step: view.step?.key}) : '';
		if (summary !== this.#sent) this.emit({kind: 'view', view});
		this.#sent = summary;
	}

	/** Shows how far long work has come. */
	async withProgress<Result>(work: Promise<Result>): Promise<Result> {
		const timer = setInterval(() => this.publish(), PROGRESS_MS);
		try {
			return await work;
		} finally {
			clearInterval(timer);
			this.publish();
		}
	}

	async #catchUp(): Promise<void> {
		const {top} = this;
		if (top) await this.withProgress(top.transcript.catchUp(() => top !== this.top));
	}
}
