/** The order, kinds and times of a transcript's steps. Invariant: it keeps no step's text, and each record has a row. */
import QuickLRU from 'quick-lru';
import {type LineCounts, noTokens, TOKEN_KINDS} from '../../model/sessions.js';
import {notice, type Step, startsTurn} from '../../model/steps.js';
import type {TurnSpan} from '../../model/transcript-browser.js';
import {oneLine} from '../../model/words/steps.js';
import {countBefore, remembered} from '../../system/collections.js';
import {IdTable} from '../indexing/id-table.js';
import {NumberList} from '../indexing/number-list.js';
import {Mark, marksOf} from '../step-lists.js';
import {
	type EarlierRows,
	type RecordedStep,
	type RecordSteps,
	type SubagentCall,
	stated,
	type TranscriptFacts,
} from './record-steps.js';

export const RowMark = {...Mark, call: 16, answered: 64, abandoned: 128} as const;
const KEPT_RECORDS = 8;
/** The part of a row that stands for a whole record. */
const NO_STEP = 2 ** 32 - 1;
const BOOKKEEPING: RecordedStep = {step: notice('aside', 'Bookkeeping')};

export interface LoadedRecord extends RecordSteps {
	/** For `r`. */
	raw: unknown;
}

function rowMarksOf(step: Step): number {
	if (step.kind !== 'call') return marksOf(step);
	return marksOf(step) | RowMark.call | (step.result ? RowMark.answered : 0);
}

let indexes = 0;

/** Records have numbers from 1, by which `load` reads them again. */
export class RecordIndex implements EarlierRows {
	readonly marks = new NumberList(Uint8Array);
	readonly times = new NumberList(Float64Array);
	readonly positions = new NumberList(Float64Array);
	/** The rows that are not hidden. */
	readonly shown: number[] = [];
	/** The row of a call, each time that it is added, replaced or answered, and when that was. */
	readonly callChanges = {rows: new NumberList(), times: new NumberList(Float64Array)};
	readonly tokens = noTokens();
	readonly facts: TranscriptFacts = {};
	readonly subagents = new Map<string, SubagentCall>();
	firstOfRecord = 0;
	readonly #firstRecord = new NumberList();
	readonly #record = new NumberList();
	readonly #part = new NumberList();
	readonly #resultRecord = new NumberList();
	readonly #resultPart = new NumberList();
	/** How often a row has changed. */
	readonly #revisions = new NumberList();
	readonly #keys = new IdTable();
	readonly #counted = new IdTable();
	readonly #loaded = new QuickLRU<number, LoadedRecord>({maxSize: KEPT_RECORDS});
	readonly #id = ++indexes;
	readonly #turnRows: number[] = [];
	#firstPrompt: string | undefined;
	#malformed = 0;
	#lastReplaced = 0;
	#time = 0;

	/** In an index that `isOfTail`, what came before is not known. */
	constructor(
		readonly load: (record: number) => LoadedRecord,
		readonly isOfTail = false,
	) {}

	get length(): number {
		return this.marks.length;
	}

	get counts(): LineCounts {
		return {skipped: this.length - this.shown.length, malformed: this.#malformed, tooLarge: 0};
	}

	get firstPrompt(): string {
		return this.#firstPrompt ?? '';
	}

	/** A record that has changed in place is added again, and then each of its steps needs a key. */
	add(record: number, position: number, {steps, time, usage, facts, subagents, amend}: RecordSteps): void {
		this.#loaded.delete(record);
		this.firstOfRecord = this.length;
		this.#time = time || this.#time;
		if (steps.length === 0) this.#addRow(record, NO_STEP, position, Mark.hidden);
		for (const [part, each] of steps.entries()) this.#addStep(record, part, position + part, each);
		if (usage && !this.#counted.get(usage.id)) {
			this.#counted.set(usage.id, 1);
			for (const kind of TOKEN_KINDS) this.tokens[kind] += usage.tokens[kind];
		}
		if (facts) Object.assign(this.facts, stated(facts));
		for (const call of subagents ?? [])
			this.subagents.set(call.toolUseId, {...this.subagents.get(call.toolUseId), ...stated(call)});
		amend?.(this);
	}

	label(key: string): void {
		if (this.rowOf(key) === undefined) this.#keys.set(key, this.firstOfRecord);
	}

	rowOf(key: string): number | undefined {
		return this.#keys.get(key);
	}

	is(row: number, mark: keyof typeof RowMark): boolean {
		return (this.marks.at(row) & RowMark[mark]) !== 0;
	}

	hide(row: number): void {
		this.#setMarks(row, this.marks.at(row) | Mark.hidden);
		if (this.is(row, 'prompt') && this.#turnRows.includes(row))
			this.#turnRows.splice(this.#turnRows.indexOf(row), 1);
	}

	abandonFrom(first: number): void {
		for (let row = first; row < this.length; row++) this.#setMarks(row, this.marks.at(row) | RowMark.abandoned);
	}

	turnOf(row: number): TurnSpan | undefined {
		const begun = countBefore(this.#turnRows, start => start > row);
		if (begun === 0 && this.isOfTail) return undefined;
		const [start, next] = [this.#turnRows[begun - 1], this.#turnRows[begun]];
		return {
			from: start === undefined ? 0 : this.times.at(start),
			to: next === undefined ? Number.POSITIVE_INFINITY : this.times.at(next),
		};
	}

	/** Differs whenever the row does. */
	versionOf(row: number): string {
		return [this.#id, row, this.#revisions.at(row)].join();
	}

	/** The record that first had the step, the one that has it now, and the one with its result. */
	recordsOf(row: number): number[] {
		const records = [this.#firstRecord.at(row), this.#record.at(row), this.#resultRecord.at(row)];
		return [...new Set(records)].filter(record => record > 0);
	}

	read(record: number): LoadedRecord {
		return remembered(this.#loaded, record, this.load);
	}

	/** A call comes with its result. */
	stepAt(row: number): RecordedStep {
		const own = this.read(this.#record.at(row)).steps[this.#part.at(row)] ?? BOOKKEEPING;
		if (own.step.kind !== 'call' || !this.#resultRecord.at(row)) return own;
		const {steps, time} = this.read(this.#resultRecord.at(row));
		const answer = steps[this.#resultPart.at(row)];
		if (answer?.step.kind !== 'result') return own;
		return {
			step: {...own.step, result: {time: time || undefined, ...answer.step.result}},
			asCalled: {...own.asCalled, ...answer.asCalled},
			isDeclined: answer.isDeclined,
		};
	}

	#addStep(record: number, part: number, position: number, {step, key: ownKey}: RecordedStep): void {
		const key = step.kind === 'call' || step.kind === 'result' ? step.id : ownKey;
		let row = key ? this.#keys.get(key) : undefined;
		if (row === undefined) {
			row = this.#addRow(record, part, position, rowMarksOf(step));
			if (key && step.kind !== 'result') this.#keys.set(key, row);
			this.#noteNew(row, step);
		} else if (step.kind !== 'result') {
			this.#replace(row, record, part, position, step);
		} else if (this.is(row, 'answered')) {
			this.#addRow(record, part, position, Mark.hidden);
			return;
		} else {
			this.#resultRecord.set(row, record);
			this.#resultPart.set(row, part);
			this.#setMarks(row, this.marks.at(row) | marksOf(step) | RowMark.answered);
		}
		if (!this.is(row, 'call')) return;
		const endedAt = step.kind === 'call' ? step.result?.time : undefined;
		this.callChanges.rows.push(row);
		this.callChanges.times.push(endedAt ?? this.#time);
	}

	#noteNew(row: number, step: Step): void {
		if (step.kind === 'notice' && step.topic === 'unreadable') this.#malformed++;
		if (startsTurn(step)) this.#turnRows.push(row);
		// A slice would keep the whole text alive.
		if (step.kind === 'prompt') this.#firstPrompt ||= structuredClone(oneLine(step.text));
	}

	#replace(row: number, record: number, part: number, position: number, step: Step): void {
		for (const old of this.recordsOf(row).slice(1)) {
			if (old === record || old === this.#lastReplaced) continue;
			this.#lastReplaced = old;
			this.#addRow(old, NO_STEP, position, Mark.hidden);
		}
		this.#record.set(row, record);
		this.#part.set(row, part);
		this.#resultRecord.set(row, 0);
		if (startsTurn(step) && !this.is(row, 'prompt') && row > (this.#turnRows.at(-1) ?? -1))
			this.#noteNew(row, step);
		this.#setMarks(row, rowMarksOf(step) | (this.marks.at(row) & RowMark.abandoned));
	}

	#addRow(record: number, part: number, position: number, marks: number): number {
		const row = this.marks.push(marks);
		this.positions.push(row > 0 ? Math.max(position, this.positions.at(row - 1) + 1) : position);
		this.times.push(this.#time);
		this.#firstRecord.push(record);
		this.#record.push(record);
		this.#part.push(part);
		for (const list of [this.#resultRecord, this.#resultPart, this.#revisions]) list.push(0);
		if (!(marks & Mark.hidden)) this.shown.push(row);
		return row;
	}

	#setMarks(row: number, marks: number): void {
		const wasHidden = this.is(row, 'hidden');
		this.marks.set(row, marks);
		this.#revisions.set(row, this.#revisions.at(row) + 1);
		if (wasHidden === this.is(row, 'hidden')) return;
		const offset = countBefore(this.shown, each => each >= row);
		if (wasHidden) this.shown.splice(offset, 0, row);
		else this.shown.splice(offset, 1);
	}
}
