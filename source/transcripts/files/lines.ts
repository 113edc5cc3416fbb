/**
 * Reads the lines of a file of any size, forwards or backwards, holding one slice of it at a time.
 * Invariant: files are opened for reading only, and no descriptor stays open between calls.
 */
import {type Fields, parseFields} from '../../system/fields.js';
import {readBytes} from '../../system/open-file.js';

/** Twice what a model's API takes in a whole request, since clients store some results twice in a line. */
export const MAX_LINE_BYTES = 64 * 1024 * 1024;
const FIRST_SLICE_BYTES = 16 * 1024;
const SLICE_BYTES = 64 * 1024;
const NEWLINE = 10;

export interface FileLine {
	start: number;
	/** Without the newline. */
	length: number;
	/** Undefined for a line past the limit. Only valid until the next slice is read. */
	bytes: Buffer | undefined;
}

/** Undefined for a line that is blank, malformed or too large. */
export function fieldsOf({bytes}: FileLine): Fields | undefined {
	const text = bytes?.toString() ?? '';
	return /\S/.test(text) ? parseFields(text) : undefined;
}

export const isBlankLine = ({bytes}: FileLine): boolean => bytes?.toString().trim() === '';

/** The line between two offsets, out of a slice that was read at `sliceStart` if it lies in there. */
export function lineBetween(path: string, start: number, end: number, slice?: Buffer, sliceStart = 0): FileLine {
	const length = end - start;
	if (slice && start >= sliceStart && end <= sliceStart + slice.length) {
		return {start, length, bytes: slice.subarray(start - sliceStart, end - sliceStart)};
	}
	return {start, length, bytes: length > MAX_LINE_BYTES ? undefined : readBytes(path, start, length)};
}

export class LineReader {
	#lineStart: number;
	#buffer: Buffer | undefined;

	/** `offset` starts where a line begins, and is from then on how far the file has been read. */
	constructor(
		readonly path: string,
		public offset = 0,
	) {
		this.#lineStart = offset;
	}

	/** The lines that end in the next slice, or undefined at the end of the file. */
	next(): FileLine[] | undefined {
		// Most reads want a file's first lines or its newest few, so slices start small.
		const size = this.#buffer ? SLICE_BYTES : FIRST_SLICE_BYTES;
		if (this.#buffer?.length !== size) this.#buffer = Buffer.allocUnsafe(size);
		const slice = readBytes(this.path, this.offset, size, this.#buffer);
		if (slice.length < size) this.#buffer = undefined;
		if (slice.length === 0) return undefined;
		const lines: FileLine[] = [];
		for (let end = slice.indexOf(NEWLINE); end >= 0; end = slice.indexOf(NEWLINE, end + 1)) {
			lines.push(lineBetween(this.path, this.#lineStart, this.offset + end, slice, this.offset));
			this.#lineStart = this.offset + end + 1;
		}
		this.offset += slice.length;
		return lines;
	}

	/** What has been read after the last newline. */
	rest(): FileLine | undefined {
		return this.#lineStart < this.offset ? lineBetween(this.path, this.#lineStart, this.offset) : undefined;
	}
}

/** Every line, the last one too if it has no newline. */
export function* linesOf(path: string): Generator<FileLine> {
	const reader = new LineReader(path);
	for (let lines = reader.next(); lines; lines = reader.next()) yield* lines;
	const rest = reader.rest();
	if (rest) yield rest;
}

/** Of the first line that is not blank. */
export function firstRecordOf(path: string): Fields | undefined {
	for (const line of linesOf(path)) if (!isBlankLine(line)) return fieldsOf(line);
	return undefined;
}

/** The lines of the first `size` bytes, last one first. */
export function* linesBackward(path: string, size: number): Generator<FileLine> {
	let end = size;
	for (let sliceEnd = size; sliceEnd > 0; ) {
		const sliceStart = Math.max(0, sliceEnd - Math.min(SLICE_BYTES, FIRST_SLICE_BYTES + size - sliceEnd));
		const slice = readBytes(path, sliceStart, sliceEnd - sliceStart);
		// A negative offset would count from the end.
		const newlineBefore = (at: number) => (at > 0 ? slice.lastIndexOf(NEWLINE, at - 1) : -1);
		for (let at = newlineBefore(slice.length); at >= 0; at = newlineBefore(at)) {
			yield lineBetween(path, sliceStart + at + 1, end, slice, sliceStart);
			end = sliceStart + at;
		}
		if (sliceStart === 0) yield lineBetween(path, 0, end, slice);
		sliceEnd = sliceStart;
	}
}
