/** What a review is about. The edits of an agent's work are looked up anew, so that it grows while the agent works. */

import type {Edit} from '../../model/edits.js';
import type {EditSelection} from '../../model/review.js';
import {type AgentScope, editsInScope} from '../../model/scope.js';
import {SCOPE_NAMES} from '../undo/choices.js';

export type ReviewScope = {label: string} & ({selection: EditSelection} | {work: AgentScope});

export const UNREVIEWED: ReviewScope = {label: 'not yet reviewed', selection: {kind: 'unreviewed'}};
export const ALL_UNREVIEWED: ReviewScope = {
	label: "everyone's, not yet reviewed",
	selection: {kind: 'unreviewed', isEveryone: true},
};

export const workScope = (work: AgentScope): ReviewScope => ({label: SCOPE_NAMES[work.kind].toLowerCase(), work});

export const rangeScope = (after: number, through: number): ReviewScope => ({
	label: after + 1 === through ? `#${through}` : `#${after + 1} to #${through}`,
	selection: {kind: 'range', after, through},
});

export async function selectionOfScope(
	scope: ReviewScope,
	log: readonly Edit[],
	turnOf: (editId: number) => Promise<AgentScope | undefined>,
): Promise<EditSelection> {
	if ('selection' in scope) return scope.selection;
	const {work} = scope;
	const [first] = editsInScope(log, work);
	// A turn that was under way may have ended since.
	const isOpenTurn = work.kind === 'turn' && work.to === Number.MAX_SAFE_INTEGER;
	const turnNow = isOpenTurn && first ? await turnOf(first.id) : undefined;
	return {kind: 'edits', ids: editsInScope(log, turnNow ?? work).map(edit => edit.id)};
}
