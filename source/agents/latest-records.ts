/** For a hook whose payload lacks something that the client has just written to its transcript. */
import {unlessSystemError} from '../system/errors.js';
import type {Fields} from '../system/fields.js';
import {statOf} from '../system/stats.js';
import {fieldsOf, linesBackward} from '../transcripts/files/lines.js';

const MOST_LINES = 200;

/** The last of a file's JSON lines that holds this text and is wanted. Only the file's end is read. */
export function latestRecord(
	path: string,
	text: string,
	isWanted: (record: Fields) => boolean,
): Fields | undefined {
	return unlessSystemError(() => {
		let linesLeft = MOST_LINES;
		for (const line of linesBackward(path, statOf(path)?.size ?? 0)) {
			const record = line.bytes?.includes(text) ? fieldsOf(line) : undefined;
			if (record && isWanted(record)) return record;
			if (--linesLeft === 0) break;
		}
		return undefined;
	});
}
