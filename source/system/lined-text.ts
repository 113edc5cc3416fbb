/** Offsets and lines in a text whose lines end in a line feed. */
import {countBefore} from './collections.js';

/** From the offset `start` up to `end`. */
export interface TextSpan {
	start: number;
	end: number;
}

export const spanHolds = ({start, end}: TextSpan, offset: number): boolean => start <= offset && offset < end;

/** Without a byte order mark or carriage returns. Lines and columns stay as a checker counts them. */
export const plainText = (text: string): string => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');

/** Lines count from 0. */
export class LinedText {
	readonly text: string;
	readonly lines: readonly string[];
	readonly #starts: number[] = [];

	constructor(text: string) {
		this.text = text;
		this.lines = text.split('\n');
		let start = 0;
		for (const line of this.lines) {
			this.#starts.push(start);
			start += line.length + 1;
		}
	}

	lineAt(offset: number): number {
		return countBefore(this.#starts, start => start > offset) - 1;
	}

	startOf(line: number): number {
		return this.#starts[line] ?? this.text.length + 1;
	}

	/** With the last one's ending. */
	spanOf(first: number, last = first): TextSpan {
		return {start: this.startOf(first), end: this.startOf(last + 1)};
	}

	/** The first line after this one that does not match, or the one past the last. */
	nextLine(line: number, skipped: RegExp): number {
		let next = line + 1;
		while (next < this.lines.length && skipped.test(this.lines[next] ?? '')) next++;
		return next;
	}

	/** Whether only blanks come before it on its line. */
	startsLine(offset: number): boolean {
		const line = this.lineAt(offset);
		return offset <= this.startOf(line) + this.indentOf(line);
	}

	indentOf(line: number): number {
		return (this.lines[line] ?? '').search(/\S|$/);
	}
}
