/** One file as it was at an earlier moment. */

import {momentWords} from '../model/words/moments.js';
import type {ErrorMessage} from '../system/errors.js';
import {someOf} from '../system/words.js';
import {ABSENT, isUnstored, type State, transitionsOf, UNKNOWN} from './state.js';
import {stateAt} from './store/past.js';
import type {Store} from './store/store.js';

/** The moments at which a version of the file is kept, the latest first. */
function keptMoments({log, blobs}: Store, path: string): string[] {
	const entries = log.touching(path);
	const own = entries.flatMap(entry =>
		transitionsOf(entry).flatMap(step => (step.path === path ? {...step, id: entry.id} : [])),
	);
	const versions = own.flatMap(({id, before, after}, at) => [
		...(at === 0 ? [[id - 1, before] as const] : []),
		[id, after] as const,
	]);
	return versions.flatMap(([id, state]) => (state !== ABSENT && blobs.has(state) ? String(id) : [])).reverse();
}

export function pastState(store: Store, path: string, editId: number): State | ErrorMessage {
	const state = editId < Number(store.fact('floor') ?? 0) ? UNKNOWN : stateAt(store, path, editId);
	if (state !== ABSENT && store.blobs.has(state)) return state;
	const when = momentWords(editId);
	let cause = `What ${path} held ${when} is no longer kept.`;
	if (state === ABSENT) cause = `There was no tracked file ${path} ${when}.`;
	else if (state !== UNKNOWN && isUnstored(state))
		cause = `${path} was over the size limit ${when}, so it was not stored.`;
	const moments = keptMoments(store, path);
	const nextStep =
		moments.length > 0
			? `It is kept at these moments: ${someOf(moments, 10)}.`
			: '"sidelight log" lists the edits that are kept.';
	return {cause, nextStep};
}
