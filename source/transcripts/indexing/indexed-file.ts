/**
 * A transcript file and its index, kept up with the file in slices by whoever is waiting for it.
 * Until the index of a large file is whole, a second one of its tail lets the end be shown.
 */

import {logBug} from '../../system/bug-log.js';
import {codeOf, type ErrorMessage, isSystemError, messageOf} from '../../system/errors.js';
import {statOf} from '../../system/stats.js';
import {Follower} from '../files/follower.js';
import {linesBackward} from '../files/lines.js';
import {yieldIfDue} from '../files/pace.js';
import {type LineCounts, StepIndex} from '../../agents/claude-code/transcripts/indexing/step-index.js';

const SMALLEST_TAIL_BYTES = 64 * 1024;
const AMPLE_TAIL_BYTES = 2 * 1024 * 1024;
const AMPLE_TAIL_STEPS = 50;

class Scan {
	readonly follower: Follower;

	constructor(
		path: string,
		readonly index = StepIndex.of(path),
		readonly start = 0,
	) {
		this.follower = new Follower(path, start);
	}

	/** Returns whether there was anything to read. */
	advance(): boolean {
		const lines = this.follower.next();
		for (const line of lines ?? []) this.index.add(line);
		return lines !== undefined;
	}
}

export function unreadable(path: string, error: unknown): ErrorMessage {
	if (!isSystemError(error)) return logBug(error, 'reading a transcript');
	if (codeOf(error) === 'ENOENT') return {cause: `${path} has been deleted.`, nextStep: 'Choose another session.'};
	const cause = `Cannot read ${path}: ${messageOf(error)}`;
	return {cause, nextStep: 'Check that it is a file that you may read.'};
}

export class Transcript {
	/** Why it has no steps, if it cannot be read. */
	error: ErrorMessage | undefined;
	/** Whether the index has reached the end of the file. It stays so while the file grows. */
	isWhole = false;
	/** Counts the times that the file was found truncated or replaced. */
	generation = 0;
	#whole: Scan;
	#tail: Scan | undefined;

	constructor(readonly path: string) {
		this.#whole = new Scan(path);
	}

	get index(): StepIndex {
		return this.#whole.index;
	}

	get isTorn(): boolean {
		return (this.#tail ?? this.#whole).follower.isTorn;
	}

	/** A last line that still waits for its rest counts as malformed. */
	get counts(): LineCounts {
		const {counts} = this.index;
		return {...counts, malformed: counts.malformed + Number(this.isTorn)};
	}

	/** From 0 to 1. */
	get progress(): number {
		return Math.min(1, this.#whole.follower.offset / (statOf(this.path)?.size || 1));
	}

	indexAt(position: number): StepIndex {
		return this.#tail && position >= this.#tail.start ? this.#tail.index : this.index;
	}

	/** Reads on to the end of the file, or until `isEnough`. It never rejects: see `error`. */
	async catchUp(isEnough = () => false): Promise<void> {
		while (!isEnough()) {
			const hasRead = this.#guarded(() => this.#advance());
			if (!hasRead) return;
			await yieldIfDue();
		}
	}

	/** Reads just enough to show the last steps. */
	async readTail(): Promise<void> {
		await this.catchUp(() => this.index.facts.hasMessages);
		for (let span = SMALLEST_TAIL_BYTES; !this.isWhole && !this.#tail; span *= 4) {
			const size = statOf(this.path)?.size ?? 0;
			if (size - this.#whole.follower.offset < span * 2) return this.catchUp();
			const tail = await this.#scanTail(size - span);
			const steps = tail?.index.turns.own.steps.length ?? 0;
			if (steps >= (span < AMPLE_TAIL_BYTES ? AMPLE_TAIL_STEPS : 1) && !this.isWhole) this.#tail = tail;
		}
	}

	async #scanTail(offset: number): Promise<Scan | undefined> {
		const {generation} = this;
		const line = this.#guarded(() => linesBackward(this.path, offset).next().value);
		if (!line) return undefined;
		const tail = new Scan(this.path, new StepIndex(this.index.facts, true), line.start);
		while (this.#guarded(() => tail.advance())) await yieldIfDue();
		return generation === this.generation ? tail : undefined;
	}

	#advance(): boolean {
		if (this.error || this.#whole.follower.isStale() || this.#tail?.follower.isStale()) this.#startOver();
		if (this.#tail?.advance()) return true;
		if (this.#whole.advance()) return true;
		this.isWhole = true;
		this.#tail = undefined;
		return false;
	}

	#startOver(): void {
		this.#whole = new Scan(this.path);
		this.#tail = undefined;
		this.error = undefined;
		this.isWhole = false;
		this.generation++;
	}

	#guarded<Result>(read: () => Result): Result | undefined {
		try {
			return read();
		} catch (error) {
			this.#startOver();
			this.error = unreadable(this.path, error);
			this.isWhole = true;
			return undefined;
		}
	}
}
