/** The open transcript and those that it was entered from. It follows the open one and sends its view when that changes. */

import {isSystemError} from '../../system/errors.js';
import {watchFile} from '../files/file-watch.js';
import {batched} from '../files/pace.js';
import {inlineIdOf} from '../../agents/claude-code/transcripts/sessions/locate.js';
import {LIVE_END, type TranscriptCursor} from './transcript-cursor.js';
import type {BrowserEvent, TranscriptView} from '../../model/transcript-browser.js';

const PROGRESS_MS = 250;

export class NavigationStack {
	cursors: readonly TranscriptCursor[] = [];
	/** How many rows to send on each side of the selected one. */
	radius = 50;
	#sent = '';
	#stopWatching = () => {};
	readonly #catchUpSoon = batched(10, () => this.#catchUp());

	constructor(
		readonly emit: (event: BrowserEvent) => void,
		readonly onChange: (path: string) => void,
	) {}

	get top(): TranscriptCursor | undefined {
		return this.cursors.at(-1);
	}

	async show(cursors: readonly TranscriptCursor[]): Promise<void> {
		this.cursors = cursors;
		this.#stopWatching();
		const {top} = this;
		if (top) {
			this.#stopWatching = watchFile(top.ref.path, () => {
				this.#catchUpSoon();
				this.onChange(top.ref.path);
			});
			await this.readAround(top);
			this.#catchUpSoon();
		}
		this.publish();
	}

	/** Reads as little as is needed to show the steps at the cursor. */
	async readAround({ref, transcript, position}: TranscriptCursor): Promise<void> {
		if (inlineIdOf(ref) !== null || transcript.isWhole) await transcript.catchUp();
		else if (position === LIVE_END) await transcript.readTail();
		else if (position === 0) await transcript.catchUp(() => transcript.index.turns.own.steps.length > this.radius);
	}

	publish(): void {
		let view: TranscriptView | undefined;
		try {
			view = this.top?.view(this.radius);
		} catch (error) {
			// The file has just gone, which the next look at it will report.
			if (!isSystemError(error)) throw error;
			this.#catchUpSoon();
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
