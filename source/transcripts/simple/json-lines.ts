import {notice, type Step} from '../../model/steps.js';
import type {Fields} from '../../system/fields.js';
import {fieldsOf, isBlankLine, linesOf} from '../files/lines.js';
import {unreadableStep} from '../read-errors.js';
import type {StoredStep} from './loaded-steps.js';

export interface LineSteps {
	/** None for the client's bookkeeping. */
	steps: Step[];
	time: number;
	/** A later line with the same id takes this one's place. */
	id?: string;
}

/** Reads a file with one JSON object a line. Invariant: each line that is not blank or replaced gives a step. */
export function readJsonLines(path: string, stepsOf: (record: Fields) => LineSteps): StoredStep[] {
	const byId = new Map<string | number, StoredStep[]>();
	let number = 0;
	for (const fileLine of linesOf(path)) {
		number++;
		const record = fieldsOf(fileLine);
		if (!record && isBlankLine(fileLine)) continue;
		const {steps, time, id}: LineSteps = record ? stepsOf(record) : {steps: [unreadableStep(fileLine)], time: 0};
		const line = byId.get(id ?? number)?.[0]?.line ?? number;
		const raw = record ?? fileLine.bytes?.toString();
		const shown = steps.length > 0 ? steps : [notice('aside', 'Bookkeeping')];
		byId.set(
			id ?? number,
			shown.map(step => ({step, time, line, raw})),
		);
	}
	return [...byId.values()].flat();
}
