/**
 * Reads a file while it is being written.
 * Invariant: however the writes are torn, the lines it gives are those of the whole file, or it says that it is stale.
 */

import {readBytes} from '../../base/open-file.js';
import {statOf} from '../../base/stats.js';
import {type FileLine, fieldsOf, LineReader} from './lines.js';

const COMPARED_BYTES = 1024;

export class Follower {
	readonly #reader: LineReader;
	readonly #inode: number | undefined;
	/** The last bytes read. If others stand in their place, the file has been written anew. */
	#lastBytes: Buffer = Buffer.alloc(0);
	#restSeenAt = -1;
	#isRestGiven = false;
	#isSpoiled = false;
	/** Whether the file ends in a line that still waits for its rest. */
	isTorn = false;

	constructor(
		readonly path: string,
		start = 0,
	) {
		this.#reader = new LineReader(path, start);
		this.#inode = statOf(path)?.ino;
	}

	get offset(): number {
		return this.#reader.offset;
	}

	/** Whether the file was deleted, truncated or replaced, so that what has been read no longer holds. */
	isStale(): boolean {
		if (this.#isSpoiled || statOf(this.path)?.ino !== this.#inode) return true;
		return !readBytes(this.path, this.offset - this.#lastBytes.length, this.#lastBytes.length).equals(
			this.#lastBytes,
		);
	}

	/** The next few lines, or undefined when there is nothing new. */
	next(): FileLine[] | undefined {
		const lines = this.#reader.next();
		if (!lines) return this.#rest();
		const length = Math.min(COMPARED_BYTES, this.offset);
		this.#lastBytes = readBytes(this.path, this.offset - length, length, Buffer.alloc(length));
		this.#isSpoiled ||= this.#lastBytes.length < length;
		this.isTorn = false;
		const given = this.#isRestGiven ? lines.shift() : undefined;
		if (given) {
			this.#isRestGiven = false;
			this.#isSpoiled ||= !fieldsOf(given);
		}
		return this.#isSpoiled ? [] : lines;
	}

	/** A last line that is a whole object need not wait for its newline, which some files never get. */
	#rest(): FileLine[] | undefined {
		if (this.#restSeenAt === this.offset) return undefined;
		this.#restSeenAt = this.offset;
		const rest = this.#reader.rest();
		if (!rest) return undefined;
		const isWhole = fieldsOf(rest) !== undefined;
		if (this.#isRestGiven) {
			this.#isSpoiled ||= !isWhole;
			return [];
		}
		this.#isRestGiven = isWhole;
		this.isTorn = !isWhole && rest.bytes?.toString().trim() !== '';
		return isWhole ? [rest] : [];
	}
}
