import {NumberList} from './number-list.js';

/** Where each line and each row lies in the file. A row is a step or a hidden line. Lines count from 1; 0 is none. */
export class Rows {
	readonly line = new NumberList();
	/** Which of its line's steps a row is. */
	readonly part = new NumberList();
	readonly marks = new NumberList(Uint8Array);
	readonly turn = new NumberList();
	/** The line of a call's result, or the earlier line that has a queued prompt's words. */
	readonly resultLine = new NumberList();
	readonly #starts = new NumberList(Float64Array);
	readonly #lengths = new NumberList();

	get lineCount(): number {
		return this.#starts.length;
	}

	addLine(start: number, length: number): void {
		this.#starts.push(start);
		this.#lengths.push(Math.min(length, 2 ** 32 - 1));
	}

	/** Adds a row of the latest line, or of the line of the row before. */
	add(part: number, marks: number, turn: number, line = this.lineCount): number {
		this.part.push(part);
		this.marks.push(marks);
		this.turn.push(turn);
		this.resultLine.push(0);
		return this.line.push(line);
	}

	has(row: number, mark: number): boolean {
		return (this.marks.at(row) & mark) !== 0;
	}

	span(line: number): {start: number; end: number} {
		const start = this.#starts.at(line - 1);
		return {start, end: start + this.#lengths.at(line - 1)};
	}

	/** Rises with the row, and is the same in any index of the file, wherever that index starts. */
	position(row: number): number {
		return this.#starts.at(this.line.at(row) - 1) + this.part.at(row);
	}
}
