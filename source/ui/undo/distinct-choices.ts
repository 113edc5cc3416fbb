import {type Edit, editsAfter} from '../../model/edits.js';
import {groupBy} from '../../system/collections.js';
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

const isPicked = ({request}: Choice): boolean =>
	request.kind === 'file' || (request.kind === 'edits' && !request.isGroup);

/** Choices that take back the same edits become one, in the place and under the name of the first. */
export function distinctChoices(choices: readonly Choice[], log: readonly Edit[], greenEditId?: number): Choice[] {
	const alike = groupBy(choices, choice => {
		const ids = editIdsOf(choice, log, greenEditId);
		return ids ? ids.toSorted((a, b) => a - b).join() : choice.label;
	});
	return Array.from(alike.values(), same => {
		const first = same[0] as Choice;
		// The widest also names what else its work did, and which of its edits are only likely the agent's.
		const widest = same.findLast(({request}) => request.kind === 'edits' && request.scope);
		if (widest?.request.kind !== 'edits' || !widest.request.scope || widest === first) return first;
		const label = `${first.label} (the whole ${WHOLE_WORDS[widest.request.scope.kind]})`;
		// A group leaves some files alone, such as the client's settings. An edit that was picked does not.
		return {...widest, label, request: {...widest.request, isGroup: !isPicked(first)}};
	});
}
