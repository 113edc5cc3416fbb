/** A transcript that is an appended file with one JSON object a line. A step's position is its line's offset. */
import {type FileLine, fieldsOf, isBlankLine, lineBetween} from '../files/lines.js';
import {IndexedFile} from '../indexing/indexed-file.js';
import {NumberList} from '../indexing/number-list.js';
import {unreadableStep} from '../read-errors.js';
import {type LoadedRecord, RecordIndex} from './record-index.js';
import type {StepsOf} from './record-steps.js';
import type {StepStore} from './step-store.js';

function recordIn(line: FileLine, stepsOf: StepsOf): LoadedRecord | undefined {
	const raw = fieldsOf(line);
	if (raw) return {...stepsOf(raw), raw};
	if (isBlankLine(line)) return undefined;
	return {steps: [{step: unreadableStep(line)}], time: 0, raw: line.bytes?.toString()};
}

function lineIndex(path: string, stepsOf: StepsOf, isOfTail: boolean) {
	const starts = new NumberList(Float64Array);
	const ends = new NumberList(Float64Array);
	function load(number: number): LoadedRecord {
		const line = lineBetween(path, starts.at(number - 1), ends.at(number - 1));
		return recordIn(line, stepsOf) ?? {steps: [], time: 0, raw: ''};
	}
	const records = new RecordIndex(load, isOfTail);
	return {
		records,
		hasHead: true,
		get counts() {
			return records.counts;
		},
		get stepCount() {
			return records.shown.length;
		},
		add(line: FileLine): void {
			starts.push(line.start);
			ends.push(line.start + line.length);
			const record = recordIn(line, stepsOf);
			if (record) records.add(starts.length, line.start, record);
		},
	};
}

export class JsonLines implements StepStore {
	readonly #file: IndexedFile<ReturnType<typeof lineIndex>>;

	constructor(path: string, stepsOf: StepsOf) {
		this.#file = new IndexedFile(path, head => lineIndex(path, stepsOf, head !== undefined));
	}

	get index() {
		return this.#file.index.records;
	}

	get status() {
		const {isWhole, progress, counts, error} = this.#file;
		return {isWhole, progress, counts, error};
	}

	indexAt = (position: number) => this.#file.indexAt(position).records;
	catchUp = (isEnough?: () => boolean) => this.#file.catchUp(isEnough);
	readTail = () => this.#file.readTail();
}
