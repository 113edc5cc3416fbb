/** What all step lists have in common, however their steps are stored. */
import type {TranscriptRef} from '../model/sessions.js';
import type {Step} from '../model/steps.js';
import type {StepSummary} from '../model/transcript-browser.js';
import {headline} from '../model/words/steps.js';
import {UserError} from '../system/errors.js';
import type {DetailOptions, StepList, TranscriptReader} from './reader.js';

export const Mark = {hidden: 1, prompt: 2, error: 4, edit: 8, repeat: 16, queued: 32} as const;

export const WHOLE_STEP: DetailOptions = {
	showsRaw: false,
	isUnfolded: false,
	mostCharacters: Number.POSITIVE_INFINITY,
};

export function marksOf(step: Step): number {
	switch (step.kind) {
		case 'prompt':
			return Mark.prompt;
		case 'call':
			return (step.tool === 'edit' ? Mark.edit : 0) | (step.result?.isError ? Mark.error : 0);
		case 'result':
			return step.result.isError ? Mark.error : 0;
		case 'diagnostics':
			return step.files.some(file => file.diagnostics.some(each => each.severity === 1)) ? Mark.error : 0;
		case 'notice':
			if (step.topic === 'aside') return Mark.hidden;
			if (step.topic === 'hook') return /^ +[✖✘] /m.test(step.text) ? Mark.error : 0;
			return step.topic === 'failure' || step.topic === 'unreadable' ? Mark.error : 0;
		default:
			return 0;
	}
}

export function summaryOf(step: Step, time: number, cwd: string): StepSummary {
	const summary = {...headline(step, cwd), kind: step.kind === 'notice' ? step.topic : step.kind, time};
	return step.kind === 'call' ? {...summary, toolUseId: step.id, tool: step.tool} : summary;
}

/** Whether only its raw lines say anything. */
export function hasOnlyRaw(step: Step): boolean {
	if (step.kind !== 'notice' || step.topic === 'compaction') return false;
	return step.topic === 'unreadable' || step.text.trim() === '';
}

/** The offset of the last step at or before a position, else of the first step. */
export function offsetAt(list: StepList, position: number): number {
	let low = 0;
	let high = list.length - 1;
	while (low < high) {
		const middle = Math.ceil((low + high) / 2);
		if (list.positionOf(middle) <= position) low = middle;
		else high = middle - 1;
	}
	return low;
}

/** Reads a transcript to its end. If it cannot be read, its state says why and it has no steps. */
export async function readWhole(reader: TranscriptReader, ref: TranscriptRef) {
	const transcript = reader.open(ref);
	await transcript.catchUp();
	const steps = transcript.stepsAt(0, false);
	const state = transcript.state();
	transcript.close?.();
	return {steps, state};
}

export async function readWholeOrFail(reader: TranscriptReader, ref: TranscriptRef) {
	const whole = await readWhole(reader, ref);
	if (whole.state.error) throw new UserError(whole.state.error);
	return whole;
}

export function* detailsOf(steps: StepList) {
	for (let offset = 0; offset < steps.length; offset++) yield steps.detail(offset, WHOLE_STEP);
}
