/** A transcript whose records are changed in place or removed: rows in a database, or a JSON file that is written anew. */
import type {ErrorMessage} from '../../system/errors.js';
import {isFields} from '../../system/fields.js';
import {yieldIfDue} from '../files/pace.js';
import {malformedStep, whyUnreadable} from '../read-errors.js';
import {type LoadedRecord, RecordIndex} from './record-index.js';
import type {StepsOf} from './record-steps.js';
import type {StepStore} from './step-store.js';

/** Leaves room for this many steps from one record. */
const POSITIONS_PER_RECORD = 1024;
const TAIL_RECORDS = 300;

/** Records have numbers from 1, which rise with their order. */
export interface RecordSource {
	/** Those that are new or changed since it was last asked. `isAll`: these are all, and any others have gone. */
	changes(mustGiveAll: boolean): {numbers: number[]; isAll: boolean};
	/** Whatever is not an object counts as malformed. */
	load(number: number): unknown;
}

export class ChangingRecords implements StepStore {
	index = this.#newIndex();
	/** The index that is being filled. One that was whole stays in use until this one is. */
	#filling = this.index;
	#tail: RecordIndex | undefined;
	#due: number[] = [];
	#done = 0;
	#isBegun = false;
	#isWhole = false;
	#error: ErrorMessage | undefined;

	constructor(
		readonly path: string,
		readonly source: RecordSource,
		readonly stepsOf: StepsOf,
	) {}

	get status() {
		const progress = this.#isWhole ? 1 : this.#done / (this.#due.length || 1);
		return {isWhole: this.#isWhole, progress, counts: this.index.counts, error: this.#error};
	}

	indexAt(position: number): RecordIndex {
		return this.#tail && position >= this.#tail.positions.at(0) ? this.#tail : this.index;
	}

	catchUp(isEnough = () => false): Promise<void> {
		return this.#guarded(async () => {
			this.#askForChanges();
			while (this.#done < this.#due.length) {
				if (isEnough()) return;
				this.#add(this.#filling, this.#due[this.#done++] ?? 0);
				await yieldIfDue();
			}
			this.index = this.#filling;
			this.#isWhole = true;
			this.#tail = undefined;
		});
	}

	readTail(): Promise<void> {
		return this.#guarded(async () => {
			this.#askForChanges();
			if (this.#isWhole || this.#due.length - this.#done < TAIL_RECORDS * 2) return this.catchUp();
			this.#tail = this.#newIndex(true);
			for (const number of this.#due.slice(-TAIL_RECORDS)) this.#add(this.#tail, number);
		});
	}

	#askForChanges(): void {
		const {numbers, isAll} = this.source.changes(!this.#isBegun);
		if (isAll) this.#startOver();
		this.#due = this.#due.slice(this.#done).concat(numbers);
		this.#done = 0;
		this.#isBegun = true;
		this.#error = undefined;
	}

	#startOver(): void {
		this.#filling = this.#newIndex();
		if (!this.#isWhole) this.index = this.#filling;
		this.#tail = undefined;
		this.#due = [];
	}

	#newIndex(isOfTail = false): RecordIndex {
		return new RecordIndex(number => this.#load(number), isOfTail);
	}

	#load(number: number): LoadedRecord {
		const raw = this.source.load(number);
		if (isFields(raw)) return {...this.stepsOf(raw), raw};
		return {steps: [{step: malformedStep(), key: `malformed ${number}`}], time: 0, raw};
	}

	#add(index: RecordIndex, number: number): void {
		index.add(number, number * POSITIONS_PER_RECORD, this.#load(number));
	}

	async #guarded(read: () => Promise<void>): Promise<void> {
		try {
			await read();
		} catch (error) {
			this.#isWhole = false;
			this.#startOver();
			this.#error = whyUnreadable(this.path, error);
			this.#isBegun = false;
			this.#isWhole = true;
		}
	}
}
