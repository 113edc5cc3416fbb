import type {Edit} from '../../model/edits.js';
import {type AgentScope, editsInScope} from '../../model/scope.js';

export interface TurnSoFar {
	scope: AgentScope;
	ownEdits: Edit[];
	/** It began on the tree right after this edit. */
	sinceId: number;
	latestId: number;
}

/** After a switch of branch or a pull, the turn goes on from what that has brought. */
export function turnSoFar(scope: AgentScope, edits: readonly Edit[]): TurnSoFar {
	const latestId = edits.at(-1)?.id ?? 0;
	const all = editsInScope(edits, scope);
	const brought = edits.findLast(edit => edit.fromCheckout || edit.broughtBy)?.id ?? 0;
	const sinceId = Math.max((all[0]?.id ?? latestId + 1) - 1, brought);
	return {scope, ownEdits: all.filter(({id}) => id > sinceId), sinceId, latestId};
}
