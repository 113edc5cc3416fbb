/** Streams a transcript's messages. Invariant: they equal the library's projection of the same lines. */

import type {TranscriptRef} from '../../../model/sessions.js';
import {type FileLine, fieldsOf, isBlankLine, linesOf} from '../../../transcripts/files/lines.js';
import {NumberList} from '../../../transcripts/indexing/number-list.js';
import type {ExportedLines} from '../../../transcripts/reader.js';
import type {IndexCache} from './indexing/index-cache.js';
import {StepReader} from './indexing/step-reader.js';
import {Projection} from './projection.js';
import {inlineIdOf} from './sessions/layout.js';

async function linesOfAgent(ref: TranscriptRef, indexes: IndexCache): Promise<Iterable<FileLine>> {
	const path = ref.transcriptKey;
	const inlineId = inlineIdOf(ref);
	if (inlineId === null) return linesOf(path);
	const file = indexes.transcript(path);
	await file.catchUp();
	const reader = new StepReader(path, file.index);
	const rows = file.index.agent(inlineId)?.rows ?? new NumberList();
	const numbers = Array.from({length: rows.length}, (_, offset) => reader.linesOf(rows.at(offset)));
	return (function* () {
		for (const number of [...new Set(numbers.flat())].sort((a, b) => a - b)) yield reader.line(number);
	})();
}

export async function exportMessages(
	indexes: IndexCache,
	ref: TranscriptRef,
	write: (message: object) => Promise<void>,
): Promise<ExportedLines> {
	const projection = new Projection();
	let unread = 0;
	let hasReadAny = false;
	for (const line of await linesOfAgent(ref, indexes)) {
		const raw = fieldsOf(line);
		if (!raw) {
			if (!isBlankLine(line)) unread++;
			continue;
		}
		hasReadAny = true;
		for (const message of projection.add(raw)) await write(message);
	}
	return {skipped: projection.skippedLines, unread, hasReadAny};
}
