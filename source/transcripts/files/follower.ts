/**
 * Reads a file while it is being written.
 * Invariant: however the writes are torn, the lines it gives are those of the whole file, or it says that it is stale.
 */

import {readBytes} from '../../system/open-file.js';
import {statOf} from '../../system/stats.js';
import {type FileLine, fieldsOf, isBlankLine, LineReader} from './lines.js';

const COMPARED_BYTES = 1024;

export class Follower extends LineReader {
	readonly #inode = statOf(this.path)?.ino;
	/** The last bytes read. If others stand in their place, the file has been written anew. */
	#lastBytes: Buffer = Buffer.alloc(0);
	#restSeenAt = -1;
	/** Whether the last line was given before its newline came. */
	#isRestGiven = false;
	/** Whether a line that was given has turned out to be wrong, or the file shrank under a read. */
	#isSpoiled = false;
	/** Whether the file ends in a line that still waits for its rest. */
	isTorn = false;

	/** Whether the file was deleted, truncated or replaced, so that what has been read no longer holds. */
	isStale(): boolean {
		if (this.#isSpoiled || statOf(this.path)?.ino !== this.#inode) return true;
		const {length} = this.#lastBytes;
		return !readBytes(this.path, this.offset - length, length).equals(this.#lastBytes);
	}

	/** The next few lines, or undefined when there is nothing new. */
	override next(): FileLine[] | undefined {
		const lines = super.next();
		if (!lines) return this.#wholeRest();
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
	#wholeRest(): FileLine[] | undefined {
		if (this.#restSeenAt === this.offset) return undefined;
		this.#restSeenAt = this.offset;
		const rest = this.rest();
		if (!rest) return undefined;
		const isWhole = fieldsOf(rest) !== undefined;
		if (this.#isRestGiven) {
			this.#isSpoiled ||= !isWhole;
			return [];
		}
		this.#isRestGiven = isWhole;
		this.isTorn = !isWhole && !isBlankLine(rest);
		return isWhole ? [rest] : [];
	}
}
