/** Reads the steps of an index back from the file, on demand, holding one slice of the file and nothing else. */

import {notice, type Step} from '../../../../model/steps.js';
import type {Fields} from '../../../../system/fields.js';
import {readBytes} from '../../../../system/open-file.js';
import {type FileLine, fieldsOf, lineBetween} from '../../../../transcripts/files/lines.js';
import {unreadableStep} from '../../../../transcripts/read-errors.js';
import {Mark} from '../../../../transcripts/step-lists.js';
import {queuedStep} from '../steps/prompt-queue.js';
import {stepsOfLine} from '../steps/steps-of-line.js';
import type {StepIndex} from './step-index.js';

const SLICE_BYTES = 256 * 1024;

export class StepReader {
	readonly #buffer = Buffer.allocUnsafe(SLICE_BYTES);
	#slice: Buffer = Buffer.alloc(0);
	#sliceStart = 0;

	constructor(
		readonly path: string,
		readonly index: StepIndex,
	) {}

	/** Valid until the next call. */
	line(number: number): FileLine {
		const {start, end} = this.index.rows.span(number);
		const isHeld = start >= this.#sliceStart && end <= this.#sliceStart + this.#slice.length;
		if (!isHeld && end - start < SLICE_BYTES / 2) {
			// Most of the slice lies in the direction in which the reading moves.
			const before = start < this.#sliceStart ? SLICE_BYTES * 0.9 - (end - start) : SLICE_BYTES * 0.1;
			this.#sliceStart = Math.max(0, Math.floor(start - before));
			this.#slice = readBytes(this.path, this.#sliceStart, SLICE_BYTES, this.#buffer);
		}
		return lineBetween(this.path, start, end, this.#slice, this.#sliceStart);
	}

	/** The numbers of a row's line and of its result's. */
	linesOf(row: number): number[] {
		const {line, resultLine} = this.index.rows;
		if (this.index.rows.has(row, Mark.queued)) return [resultLine.at(row)];
		return resultLine.at(row) ? [line.at(row), resultLine.at(row)] : [line.at(row)];
	}

	/** Leaves out a call's result, which can be large. */
	opening(row: number): {step: Step; raw: Fields} {
		const {rows} = this.index;
		const isQueued = rows.has(row, Mark.queued);
		const line = this.line((isQueued ? rows.resultLine : rows.line).at(row));
		const raw = fieldsOf(line);
		if (!raw) return {step: unreadableStep(line), raw: {}};
		if (isQueued) return {step: queuedStep(raw), raw};
		if (rows.has(row, Mark.repeat)) return {step: notice('aside', 'Repeat of an earlier line'), raw};
		return {step: stepsOfLine(raw)[rows.part.at(row)] ?? notice('unreadable', 'This line has changed'), raw};
	}

	/** `resultLine` has what the client kept beside a call's result. */
	step(row: number): {step: Step; raw: Fields; resultLine?: Fields} {
		const {step, raw} = this.opening(row);
		const number = this.index.rows.resultLine.at(row);
		if (step.kind !== 'call' || number === 0) return {step, raw};
		const resultLine = fieldsOf(this.line(number));
		const results = resultLine ? stepsOfLine(resultLine).filter(each => each.kind === 'result') : [];
		return {step: {...step, result: results.find(each => each.id === step.id)?.result}, raw, resultLine};
	}
}
