/**
 * Puts every file as it was right after one edit.
 * Invariant: it goes back only along recorded changes, so a file that came into tracking by itself is never deleted.
 */
import {isUndoTarget} from '../stacks.js';
import {ABSENT, transitionsOf} from '../state.js';
import type {Entry} from '../store/log.js';
import type {Marks} from '../types.js';
import type {Draft} from './draft.js';

/** Gives the entries that it passes, and the marks that make the log agree with the result. */
export function rewind(draft: Draft, editId: number): {entries: Entry[]; marks: Marks} {
	const {store, isTracked} = draft.workspace;
	for (const path of store.log.gapsAfter(editId)) draft.unrestorable.add(path);

	const passed: Entry[] = [];
	const stopped = draft.outOfReach;
	for (const entry of store.log.between(editId + 1).toReversed()) {
		const transitions = transitionsOf(entry);
		const isUnbroken = transitions.every(({path, before, after}) => {
			const wouldDeleteUntracked = before === ABSENT && entry.fromPath === undefined && !isTracked(path);
			return !stopped.has(path) && draft.get(path) === after && !wouldDeleteUntracked;
		});
		for (const {path, before} of transitions) {
			if (isUnbroken) draft.set(path, before);
			else stopped.add(path);
		}
		if (!isUnbroken) continue;
		passed.push(entry);
		if (entry.fromPath !== undefined) draft.noteMove(entry.path, entry.fromPath);
	}

	// An earlier edit is undone or not as it was then, which the first operation to touch it since reveals.
	const wasUndone = new Map<number, boolean>();
	for (const {marks} of store.log.operationsAfter(editId).toReversed()) {
		for (const id of marks.undone) wasUndone.set(id, false);
		for (const id of marks.broughtBack) wasUndone.set(id, true);
	}
	const earlier = store.log
		.withIds([...wasUndone.keys()].filter(id => id <= editId))
		.filter(entry => entry.undone !== wasUndone.get(entry.id) && !stopped.has(entry.path));
	const undone = [...earlier, ...passed.toReversed()].filter(isUndoTarget).map(entry => entry.id);
	const broughtBack = earlier.filter(entry => entry.undone).map(entry => entry.id);
	return {entries: [...earlier, ...passed], marks: {undone, broughtBack}};
}
