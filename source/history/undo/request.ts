/** Turns a request into a draft of the files it would change and the marks it would set. */
import {isUndoTarget} from '../../model/edits.js';
import type {Refusal, UndoRequest} from '../../model/undo.js';
import {ABSENT} from '../state.js';
import type {LogEntry} from '../store/log.js';
import type {Draft, Drafted} from './draft.js';
import {draftParts, revertRemainders} from './parts.js';
import {droppedEdits, droppedPast, nothingToDo, unknownEdit, unrestorable, untracked} from './refusals.js';
import {revert} from './revert.js';
import {rewind} from './rewind.js';
import {restoreHiddenBy} from './untracked.js';

function takeBack(draft: Draft, entries: LogEntry[]): Drafted {
	const remainders = revertRemainders(draft, entries);
	const whole = entries.filter(entry => !remainders.has(entry.id));
	const pathById = new Map([...remainders, ...revert(draft, whole)]);
	restoreHiddenBy(draft, entries);
	const ids = entries.map(entry => entry.id);
	return {kind: 'drafted', pathById, marks: {undone: [...ids], broughtBack: []}, selection: {kind: 'edits', ids}};
}

/** Nothing says who made a dropped edit, so a group that reaches a file's oldest kept one may have had more. */
function noteDropped(draft: Draft, entries: LogEntry[]): void {
	const {log} = draft.context.store;
	const ids = new Set(entries.map(entry => entry.id));
	for (const path of new Set(entries.map(entry => entry.path))) {
		const mayHaveHadMore = log.lastDropped(path) !== undefined && ids.has(log.touching(path)[0]?.id ?? 0);
		if (mayHaveHadMore) draft.outOfReach.set(path, 'partly-dropped');
	}
}

const pathsById = (entries: LogEntry[]) => new Map(entries.map(({id, path}) => [id, path]));

function draftEdits(draft: Draft, ids: number[], isGroup = false): Drafted | Refusal {
	const {log} = draft.context.store;
	const entries = log.withIds(ids);
	const known = new Set(entries.map(entry => entry.id));
	const missing = ids.filter(id => !known.has(id));
	const never = missing.filter(id => id < 1 || id > log.lastId);
	if (never.length > 0) return unknownEdit(never);
	// A busy file's edit may be dropped between the picking of a group and its planning.
	if (missing.length > 0 && (!isGroup || entries.length === 0)) return droppedEdits(missing);
	if (isGroup) noteDropped(draft, entries);
	const targets = entries.filter(isUndoTarget);
	if (targets.length > 0) return takeBack(draft, targets);
	if (entries.length === 0) return nothingToDo('There are no edits to undo.');
	if (entries.some(entry => entry.author.kind === 'sidelight')) {
		const nextStep = 'Use "sidelight redo" or "sidelight rewind".';
		return nothingToDo('That is an undo or a redo, and not an edit.', nextStep);
	}
	const subject = entries.length === 1 ? `Edit #${ids[0]} is` : 'Those edits are';
	return nothingToDo(`${subject} already undone.`);
}

function draftFile(draft: Draft, path: string): Drafted | Refusal {
	const {store, whyUntracked} = draft.context;
	const why = whyUntracked(path);
	if (why === 'version-control') return untracked(path, why);

	const departure = why && store.departures.latestOf(path);
	const isLatest = departure && departure.afterId >= (store.log.latestTouching(path)?.id ?? 0);
	if (isLatest && draft.present(path) === ABSENT && draft.canRestore(departure.state)) {
		draft.set(path, departure.state);
		return {kind: 'drafted', marks: {undone: [], broughtBack: []}, pathById: new Map()};
	}
	const target = store.log.touching(path).findLast(isUndoTarget);
	if (target) return draftEdits(draft, [target.id]);
	if (why) return untracked(path, why);
	if (store.log.lastDropped(path) !== undefined) return droppedPast(path);
	return nothingToDo(`${path} has no edit left to undo.`);
}

function draftRedo(draft: Draft, path: string | undefined): Drafted | Refusal {
	const {log, spans} = draft.context.store;
	const undo = log.redoable(path);
	const entries = undo ? log.between(undo.firstId, undo.lastId) : [];
	if (!undo || entries.length === 0) return nothingToDo(`There is no undo${path ? ` of ${path}` : ''} to redo.`);
	if (entries.length <= undo.lastId - undo.firstId) {
		const kept = new Set(entries.map(entry => entry.path));
		const folded = spans.after(undo.firstId - 1).filter(span => span.firstId <= undo.lastId);
		for (const lost of [...log.gapsAfter(undo.firstId - 1), ...folded.map(span => span.path)])
			if (!kept.has(lost)) draft.unrestorable.add(lost);
	}
	const paths = revert(draft, entries);
	for (const {id, path, fromPath, within} of entries)
		if (within) draft.within.set(fromPath ?? paths.get(id) ?? path, within);
	const marks = {undone: undo.marks.broughtBack, broughtBack: undo.marks.undone};
	const pathById = pathsById(log.withIds([...marks.undone, ...marks.broughtBack]));
	const selection = {kind: 'range', after: undo.firstId - 1, through: undo.lastId} as const;
	return {kind: 'drafted', marks, pathById, redoes: undo.firstId, selection};
}

function draftRewind(draft: Draft, editId: number, isWhole = false): Drafted | Refusal {
	const {store} = draft.context;
	if (!Number.isInteger(editId) || editId < 0 || editId > store.log.lastId) return unknownEdit([editId]);
	if (editId < Number(store.fact('floor') ?? 0)) {
		const gaps = store.log.gapsAfter(editId);
		return gaps.length > 0 ? unrestorable(gaps, false) : unknownEdit([editId]);
	}
	const {entries, marks} = rewind(draft, editId, isWhole);
	return {kind: 'drafted', marks, pathById: pathsById(entries)};
}

export function draftRequest(draft: Draft, request: UndoRequest): Drafted | Refusal {
	switch (request.kind) {
		case 'file':
			return draftFile(draft, request.path);
		case 'edits':
			return draftEdits(draft, request.ids, request.isGroup);
		case 'parts':
			return draftParts(draft, request.selection, request.parts);
		case 'redo':
			return draftRedo(draft, request.path);
		case 'rewind':
			return draftRewind(draft, request.editId);
		case 'green': {
			const green = draft.context.store.fact('green');
			if (green !== undefined) return draftRewind(draft, Number(green), true);
			const cause = 'No moment is known at which everything was checked and there were no new errors.';
			return nothingToDo(cause, 'Pick an edit from "sidelight log", and use "sidelight rewind <edit-id>".');
		}
	}
}
