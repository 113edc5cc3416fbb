import type {TranscriptRef} from '../model/sessions.js';
import {startsTurn} from '../model/steps.js';
import type {StepList, TranscriptReader} from './reader.js';
import {readWhole, WHOLE_STEP} from './step-lists.js';

function exchangeAt(steps: StepList, time: number): {prompt?: string; reply?: string} {
	const offsets: number[] = [];
	for (let offset = 0; offset < steps.length; offset++) {
		const turn = steps.turnOf(offset);
		if (turn && turn.from <= time && time < turn.to) offsets.push(offset);
	}
	const stepAt = (offset: number | undefined) =>
		offset === undefined ? undefined : steps.detail(offset, WHOLE_STEP).step;
	const first = stepAt(offsets[0]);
	// What it said before a call was not its last word.
	const last = stepAt(offsets.findLast(offset => ['reply', 'call'].includes(steps.row(offset).kind)));
	return {
		prompt: first?.kind === 'prompt' && startsTurn(first) ? first.text : undefined,
		reply: last?.kind === 'reply' ? last.text : undefined,
	};
}

/** The whole prompts and the closing replies of the turns that were under way at these times. */
export async function exchangesAt(reader: TranscriptReader, session: TranscriptRef, times: readonly number[]) {
	const {steps} = await readWhole(reader, session);
	return times.map(time => exchangeAt(steps, time));
}
