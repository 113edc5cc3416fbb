/** Raises the uncommitted work that a call has discarded, by its edits or by dropping a stash. */

import {authorFor} from '../../agents/authors/choose-author.js';
import {ABSENT} from '../../history/state.js';
import type {WritingCall} from '../../model/agent-events.js';
import {type Edit, editById} from '../../model/edits.js';
import {type ConcernList, concernId} from './concern-list.js';
import type {TurnSoFar} from './turn-so-far.js';

/** `edits` are those of one call. */
export async function raiseDiscardedWork(
	edits: readonly Edit[],
	turn: TurnSoFar,
	list: ConcernList,
): Promise<void> {
	const ids = edits.map(({id}) => id);
	const turnPaths = [...new Set([...turn.ownEdits, ...edits].map(({path}) => path))];
	const found = await list.recorder.lostWork(ids, turn.scope, turnPaths);
	const transitions = found.length > 0 ? await list.recorder.transitionsOfEdits(ids) : [];
	const states = new Map(transitions.map(({id, after}) => [id, after]));
	for (const {editId, cause} of found) {
		const edit = editById(edits, editId);
		if (!edit || list.get(concernId(editId, cause.kind))) continue;
		list.raise({edit, state: states.get(editId) ?? ABSENT, line: null, places: [], cause}, !cause.isStashed);
	}
}

export const mayDropStash = ({effect}: WritingCall): boolean =>
	effect.kind === 'command' && effect.text.includes('stash');

/** Looks for stashed work whose stash has gone. Without a call, the person has dropped it, which is no concern. */
export async function raiseDroppedStashes(list: ConcernList, call?: WritingCall): Promise<void> {
	const stashed = list.records.flatMap(({id, path, cause}) =>
		cause.kind === 'work-lost' && cause.isStashed ? {id, path, cause, state: cause.state} : [],
	);
	const held = stashed.length > 0 ? await list.recorder.stillInGit(stashed) : undefined;
	const byCall = call && {
		author: authorFor(call, 'likely'),
		changedAt: call.endedAt ?? 0,
		agentStartedAt: call.agentStartedAt,
	};
	for (const [at, {id, cause}] of stashed.entries())
		if (held?.[at] === false) list.update(id, {cause: {...cause, isStashed: false}, stands: !!call, ...byCall});
}
