/**
 * Takes chosen entries back and keeps all others.
 * Invariant: a later change is either kept or reported as a conflict; it is never written over.
 */

import type {Edit} from '../../model/edits.js';
import type {FileTransition} from '../../model/undo.js';
import {groupBy} from '../../system/collections.js';
import {mergeFile} from '../diff/merge-file.js';
import {findSplitMoves, withMovesJoined} from '../review/joined-moves.js';
import {type Change, isRestoring, tracksOf} from '../review/tracks.js';
import {ABSENT, hashOf, isPlainFile, modeOf, type State, withMode} from '../state.js';
import type {LogEntry} from '../store/log.js';
import type {Draft} from './draft.js';

type Reverted = FileTransition & Pick<Edit, 'checkout' | 'fromCheckout'>;

/** Of three values, the one that a merge takes, if at most one side has changed or both alike. */
function agreed<Value>(base: Value, present: Value, target: Value): Value | undefined {
	if (present === base || present === target) return target;
	return target === base ? present : undefined;
}

function withoutEntry(draft: Draft, path: string, {before: target, after: base}: Reverted): State | undefined {
	const present = draft.get(path);
	function clash(why: string, text?: string): undefined {
		draft.conflicts.set(path, {why, text});
	}
	const whole = agreed(base, present, target);
	if (whole !== undefined) return whole;
	if (present === ABSENT) return clash('it has been deleted since');
	if (base === ABSENT) return clash('another file has been made in its place');
	if (target === ABSENT) return clash('that would delete it, and it has changed since');
	if (![base, present, target].every(isPlainFile)) return clash('it is or was a link, and has changed since');

	const mode = agreed(modeOf(base), modeOf(present), modeOf(target));
	if (mode === undefined) return clash('its mode has changed again since');
	const hash = agreed(hashOf(base), hashOf(present), hashOf(target));
	if (hash !== undefined) return withMode(hash === hashOf(target) ? target : present, mode);

	const [baseBytes, presentBytes, targetBytes] = [base, present, target].map(draft.load);
	if (!baseBytes || !presentBytes || !targetBytes) {
		draft.unrestorable.add(path);
		return undefined;
	}
	const merged = mergeFile(path, baseBytes, presentBytes, targetBytes);
	return merged.kind === 'merged' ? draft.add(mode, merged.bytes) : clash(merged.why, merged.text);
}

/** Gives a way to find where an entry's file is by now, through the renames that came after it. */
function followRenames(draft: Draft, oldestId: number): (entry: Change) => string {
	const movesFrom = groupBy(draft.context.store.log.movesAfter(oldestId), move => move.fromPath);
	const nextMove = (last: Change) => movesFrom.get(last.path)?.find(({id}) => id > last.id);
	return entry => {
		if (entry.after === ABSENT) return entry.path;
		let last = entry;
		for (let move = nextMove(last); move; move = nextMove(last)) last = move;
		const path = draft.destinationOf(last.path);
		return draft.get(path) === ABSENT ? entry.path : path;
	};
}

/** Takes back one change of the file that is now at `path`. */
export function revertChange(draft: Draft, path: string, change: Reverted): void {
	const {fromPath} = change;
	const branches = [change.checkout, change.fromCheckout].filter(checkout => !!checkout);
	draft.branches.set(fromPath ?? path, [...(draft.branches.get(path) ?? []), ...branches]);
	if (draft.conflicts.has(path) || draft.unrestorable.has(path)) return;
	if (fromPath !== undefined && path !== change.path) {
		draft.conflicts.set(path, {why: `it has been renamed again since it was ${change.path}`});
	} else if (fromPath !== undefined && draft.get(fromPath) !== ABSENT) {
		draft.conflicts.set(fromPath, {why: `another file has that name now, so ${path} cannot move back`});
	} else if (fromPath !== undefined && draft.get(path) === ABSENT) {
		draft.conflicts.set(path, {why: 'it has been deleted since'});
	} else {
		const result = withoutEntry(draft, path, change);
		if (result === undefined) return;
		draft.set(path, ABSENT);
		draft.set(fromPath ?? path, result);
		if (fromPath !== undefined) draft.noteMove(path, fromPath);
	}
}

/** A file that is moved back takes its later changes along, where its deletion would conflict with them. */
function movesToTakeBack(draft: Draft, entries: readonly LogEntry[], locate: (entry: Change) => string) {
	const moves = findSplitMoves(tracksOf(entries).values(), step => !isRestoring(step), draft.load);
	return moves.filter(({deletion, creation}) => {
		const {path} = creation;
		const isInPlace = locate(creation) === path && isPlainFile(draft.get(path)) && draft.context.isTracked(path);
		return isInPlace && draft.get(deletion.path) === ABSENT;
	});
}

/** `entries` are oldest first. Gives the path at which each was taken back. */
export function revert(draft: Draft, entries: readonly LogEntry[]): Map<number, string> {
	const locate = followRenames(draft, entries[0]?.id ?? 0);
	const pathById = new Map<number, string>();
	for (const step of withMovesJoined(entries, movesToTakeBack(draft, entries, locate)).toReversed()) {
		const path = locate(step);
		if (!pathById.has(step.id)) pathById.set(step.id, path);
		// A move's deletion is taken back only if its creation is.
		if (step.departure) pathById.set(step.departure.id, path);
		revertChange(draft, path, step);
	}
	return pathById;
}
