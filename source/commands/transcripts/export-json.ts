/** Streams a transcript as JSON. Invariant: the result equals the library's projection of the same lines. */

import {UserError} from '../../system/errors.js';
import {readBytes} from '../../system/open-file.js';
import {type FileLine, fieldsOf, isBlank, linesOf} from '../../transcripts/files/lines.js';
import type {IndexCache} from '../../agents/claude-code/transcripts/indexing/index-cache.js';
import {StepReader} from '../../agents/claude-code/transcripts/indexing/step-reader.js';
import type {Message} from '../../agents/claude-code/transcripts/message-types.js';
import {Projection} from '../../agents/claude-code/transcripts/projection.js';
import {inlineIdOf, type TranscriptRef} from '../../agents/claude-code/transcripts/sessions/locate.js';
import {toJson} from '../output.js';
import {writeOutput} from './streamed-output.js';

async function linesOfAgent(ref: TranscriptRef, indexes: IndexCache): Promise<Iterable<FileLine>> {
	const inlineId = inlineIdOf(ref);
	if (inlineId === null) return linesOf(ref.path);
	const transcript = indexes.transcript(ref.path);
	await transcript.catchUp();
	const reader = new StepReader(ref.path, transcript.index);
	const rows = transcript.index.agent(inlineId)?.rows;
	const numbers = Array.from({length: rows?.length ?? 0}, (_, place) => reader.linesOf(rows?.at(place) ?? 0));
	return (function* () {
		for (const number of [...new Set(numbers.flat())].sort((a, b) => a - b)) yield reader.line(number);
	})();
}

function serialise(message: Message, line: FileLine): string {
	try {
		return toJson(message);
	} catch (error) {
		if (!(error instanceof RangeError)) throw error;
		const cause = `The line at byte ${line.start} is nested too deeply to be written as JSON.`;
		throw new UserError({cause, nextStep: 'Use --format markdown, which cuts it short.'});
	}
}

/** The `unreadLines` that it counts are malformed or too large. */
export async function exportJson(ref: TranscriptRef, indexes: IndexCache) {
	// A file that cannot be read fails here, before anything is printed.
	readBytes(ref.path, 0, 1);
	const projection = new Projection();
	const outcome = {unreadLines: 0, hasReadAny: false};
	let separator = '';
	await writeOutput('{"messages":[');
	for (const line of await linesOfAgent(ref, indexes)) {
		const raw = fieldsOf(line);
		if (!raw) {
			if (!isBlank(line)) outcome.unreadLines++;
			continue;
		}
		outcome.hasReadAny = true;
		for (const message of projection.add(raw)) {
			await writeOutput(separator + serialise(message, line));
			separator = ',';
		}
	}
	await writeOutput(`],"skippedLines":${projection.skippedLines},"malformedLines":${outcome.unreadLines}}\n`);
	return outcome;
}
