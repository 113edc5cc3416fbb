import {type Edit, editsAfter} from '../../model/edits.js';
import {addTo} from '../../system/collections.js';
import type {Choice} from './choices.js';

const WHOLE_WORDS = {step: 'step', agent: "subagent's work", turn: 'turn', session: 'session'};

/** Undefined if only a preview can tell. */
function editIdsOf(
	{request, editIds}: Choice,
	log: readonly Edit[],
	greenEditId: number | undefined,
): number[] | undefined {
	if (request.kind === 'edits') return request.ids;
	const moment = request.kind === 'rewind' ? request.editId : request.kind === 'green' ? greenEditId : undefined;
	return moment === undefined ? editIds : editsAfter(log, moment).map(({id}) => id);
}

/** Choices that take back the same edits become one, in the place and under the name of the first. */
export function distinctChoices(choices: readonly Choice[], log: readonly Edit[], greenEditId?: number): Choice[] {
	const alike = new Map<string, Choice[]>();
	for (const choice of choices) {
		const ids = editIdsOf(choice, log, greenEditId);
		addTo(alike, ids ? ids.toSorted((a, b) => a - b).join() : choice.label, choice);
	}
	return Array.from(alike.values(), same => {
		const first = same[0] as Choice;
		// The widest also names what else its work did, and which of its edits are only likely the agent's.
		const widest = same.findLast(({request}) => request.kind === 'edits' && request.scope);
		const scope = widest?.request.kind === 'edits' ? widest.request.scope : undefined;
		if (!widest || !scope || widest === first) return first;
		return {...widest, label: `${first.label} (the whole ${WHOLE_WORDS[scope.kind]})`};
	});
}
