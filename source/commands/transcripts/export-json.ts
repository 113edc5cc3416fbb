import type {TranscriptRef} from '../../model/sessions.js';
import {UserError} from '../../system/errors.js';
import type {ClientReader, ExportedLines} from '../../transcripts/reader.js';
import {toJson} from '../output.js';
import {writeOutput} from './streamed-output.js';

const OPENING = '{"messages":[';

function serialise(message: object, number: number): string {
	try {
		return toJson(message);
	} catch (error) {
		if (!(error instanceof RangeError)) throw error;
		const cause = `Message ${number} is nested too deeply to be written as JSON.`;
		throw new UserError({cause, nextStep: 'Use --format markdown, which cuts it short.'});
	}
}

/** Streams a transcript as JSON. One that cannot be read at all fails before anything is printed. */
export async function exportJson(reader: ClientReader, ref: TranscriptRef): Promise<ExportedLines> {
	let written = 0;
	const lines = await reader.messages(ref, message => {
		written++;
		return writeOutput((written === 1 ? OPENING : ',') + serialise(message, written));
	});
	if (written === 0) await writeOutput(OPENING);
	await writeOutput(`],"skippedLines":${lines.skipped},"malformedLines":${lines.unread}}\n`);
	return lines;
}
