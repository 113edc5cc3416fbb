/** Describes a session for the list by the two ends of its file of JSON lines. */
import {oneLine} from '../../model/words/steps.js';
import {fieldsOf, linesBackward, linesOf} from '../files/lines.js';
import {Mark, marksOf} from '../step-lists.js';
import type {Described, Listing} from './listing.js';
import {type StepsOf, stated} from './record-steps.js';

const HEAD_BYTES = 1024 * 1024;
const TAIL_BYTES = 32 * 1024;

/** `isFinal`: more lines would not change it. */
function readStart(path: string, stepsOf: StepsOf): Described & {isFinal: boolean} {
	const found: Described = {hasMessages: false};
	for (const line of linesOf(path)) {
		if (line.start > HEAD_BYTES) return {...found, hasMessages: true, isFinal: true};
		const record = fieldsOf(line);
		const {steps = [], facts} = record ? stepsOf(record) : {};
		Object.assign(found, stated({model: facts?.model, branch: facts?.branch}));
		for (const {step} of steps) {
			if (step.kind === 'prompt' && step.text.trim())
				return {...found, title: structuredClone(oneLine(step.text)), hasMessages: true, isFinal: true};
			found.hasMessages ||= step.kind !== 'notice' && !(marksOf(step) & Mark.hidden);
		}
	}
	return {...found, isFinal: false};
}

function readEnd({path, bytes = 0}: Listing, stepsOf: StepsOf): Described {
	const found: Described = {};
	for (const line of linesBackward(path, bytes)) {
		const record = fieldsOf(line);
		const {time, facts} = record ? stepsOf(record) : {};
		found.updated ??= time || undefined;
		found.model ??= facts?.model;
		if ((found.updated && found.model) || line.start < bytes - TAIL_BYTES) break;
	}
	return stated(found);
}

/** The start of a file is read until it has a prompt, and then remembered. */
export function fileEnds(stepsOf: StepsOf): (listing: Listing) => Described {
	const starts = new Map<string, Described>();
	function startOf(path: string): Described {
		const known = starts.get(path);
		if (known) return known;
		const {isFinal, ...start} = readStart(path, stepsOf);
		if (isFinal) starts.set(path, start);
		return start;
	}
	return listing => ({...startOf(listing.earlierPaths?.[0] ?? listing.path), ...readEnd(listing, stepsOf)});
}
