import type {LineCounts} from '../../model/sessions.js';
import type {ErrorMessage} from '../../system/errors.js';
import {statOf} from '../../system/stats.js';
import {Follower} from '../files/follower.js';
import {type FileLine, linesBackward} from '../files/lines.js';
import {yieldIfDue} from '../files/pace.js';
import {whyUnreadable} from '../read-errors.js';

const SMALLEST_TAIL_BYTES = 64 * 1024;
const AMPLE_TAIL_BYTES = 2 * 1024 * 1024;
const AMPLE_TAIL_STEPS = 50;

/** What a client keeps of the lines that have been read. */
export interface LineIndex {
	add(line: FileLine): void;
	readonly counts: LineCounts;
	readonly stepCount: number;
	/** Whether enough of the start has been read for an index of the tail to begin. */
	readonly hasHead: boolean;
}

class Scan<Index extends LineIndex> {
	readonly follower: Follower;

	constructor(
		path: string,
		readonly index: Index,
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

export class IndexedFile<Index extends LineIndex> {
	/** Why it has no steps, if it cannot be read. */
	error: ErrorMessage | undefined;
	/** Whether the index has reached the end of the file, which stays true while the file grows. */
	isWhole = false;
	/** Counts the times that the file was found truncated or replaced. */
	generation = 0;
	#whole: Scan<Index>;
	#tail: Scan<Index> | undefined;

	/** For an index of the tail, `createIndex` is given that of the start. */
	constructor(
		readonly path: string,
		readonly createIndex: (head?: Index) => Index,
	) {
		this.#whole = new Scan(path, createIndex());
	}

	get index(): Index {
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

	indexAt(position: number): Index {
		return this.#tail && position >= this.#tail.start ? this.#tail.index : this.index;
	}

	/** Reads on to the end of the file, or until `isEnough`. A failure goes into `error`. */
	async catchUp(isEnough = () => false): Promise<void> {
		while (!isEnough()) {
			const hasRead = this.#guarded(() => this.#advance());
			if (!hasRead) return;
			await yieldIfDue();
		}
	}

	/** Reads just enough to show the last steps. */
	async readTail(): Promise<void> {
		await this.catchUp(() => this.index.hasHead);
		for (let span = SMALLEST_TAIL_BYTES; !this.isWhole && !this.#tail; span *= 4) {
			const size = statOf(this.path)?.size ?? 0;
			if (size - this.#whole.follower.offset < span * 2) return this.catchUp();
			const tail = await this.#scanTail(size - span);
			const wantedSteps = span < AMPLE_TAIL_BYTES ? AMPLE_TAIL_STEPS : 1;
			if (tail && tail.index.stepCount >= wantedSteps && !this.isWhole) this.#tail = tail;
		}
	}

	async #scanTail(offset: number): Promise<Scan<Index> | undefined> {
		const {generation} = this;
		const line = this.#guarded(() => linesBackward(this.path, offset).next().value);
		if (!line) return undefined;
		const tail = new Scan(this.path, this.createIndex(this.index), line.start);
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
		this.#whole = new Scan(this.path, this.createIndex());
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
			this.error = whyUnreadable(this.path, error);
			this.isWhole = true;
			return undefined;
		}
	}
}
