/**
 * Puts every file as it was right after one edit.
 * Invariant: it goes back only along recorded changes, so a file that came into tracking by itself is never deleted.
 */

import {isUndoTarget} from '../../model/edits.js';
import type {Marks, PathTransition} from '../../model/undo.js';
import {transitionsOf} from '../state.js';
import type {LogEntry} from '../store/log.js';
import type {DroppedRun} from '../store/spans.js';
import type {Draft} from './draft.js';
import {restoreDeparted} from './untracked.js';

/** Goes back over one change, if its files are as it left them. */
function stepBack(draft: Draft, transitions: PathTransition[], checkout: DroppedRun['checkout']): boolean {
	const isUnbroken = transitions.every(({path, after}) => !draft.outOfReach.has(path) && draft.get(path) === after);
	for (const {path, before} of transitions) {
		if (isUnbroken) {
			draft.set(path, before);
			draft.branches.set(path, checkout ? [checkout] : []);
		} else draft.markOutOfReach(path);
	}
	return isUnbroken;
}

/** Takes the files back, and gives the entries that it passed, newest first. */
function walkBack(draft: Draft, editId: number, isWhole: boolean): LogEntry[] {
	const {log, spans, departures} = draft.context.store;
	const passed: LogEntry[] = [];
	function passEntry(entry: LogEntry): void {
		if (!stepBack(draft, transitionsOf(entry), entry.fromCheckout ?? entry.checkout)) return;
		passed.push(entry);
		if (entry.fromPath !== undefined) draft.noteMove(entry.path, entry.fromPath);
	}
	function passSpan(span: DroppedRun): void {
		if (span.firstId <= editId) draft.unrestorable.add(span.path);
		else stepBack(draft, [span], span.checkout);
	}
	// The parts of a change were on disk before the edits that were logged between it and its splitting.
	const target = log.get(editId);
	const wasOnDisk = ({partOf = Number.POSITIVE_INFINITY}: LogEntry) =>
		(partOf < editId && partOf !== target?.partOf) || (isWhole && partOf === editId);
	const entries = log.between(editId + 1).filter(entry => !wasOnDisk(entry));
	const events = [
		...entries.map(entry => ({at: entry.id, pass: () => passEntry(entry)})),
		...spans.after(editId).map(span => ({at: span.lastId, pass: () => passSpan(span)})),
		...departures.since(editId).map(left => ({at: left.afterId + 0.5, pass: () => restoreDeparted(draft, left)})),
	];
	for (const {pass} of events.sort((a, b) => b.at - a.at)) pass();
	return passed;
}

/**
 * Gives the entries that it passes, and the marks that make the log agree with the result.
 * `isWhole`: the moment was noted before the edit could be split, so it comes after all its parts.
 */
export function rewind(draft: Draft, editId: number, isWhole: boolean): {entries: LogEntry[]; marks: Marks} {
	const {store} = draft.context;
	for (const path of store.log.gapsAfter(editId)) draft.unrestorable.add(path);
	const passed = walkBack(draft, editId, isWhole);

	// An earlier edit is undone or not as it was then, which the first operation to touch it since reveals.
	const wasUndone = new Map<number, boolean>();
	for (const {marks} of store.log.operationsAfter(editId).toReversed()) {
		for (const id of marks.undone) wasUndone.set(id, false);
		for (const id of marks.broughtBack) wasUndone.set(id, true);
	}
	const earlier = store.log
		.withIds([...wasUndone.keys()].filter(id => id <= editId))
		.filter(entry => entry.undone !== wasUndone.get(entry.id) && !draft.outOfReach.has(entry.path));
	const undone = [...earlier, ...passed.toReversed()].filter(isUndoTarget).map(entry => entry.id);
	const broughtBack = earlier.filter(entry => entry.undone).map(entry => entry.id);
	return {entries: [...earlier, ...passed], marks: {undone, broughtBack}};
}
