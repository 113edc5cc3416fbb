/** Turns a request into a draft of the files it would change and the marks it would set. */
import {isUndoTarget, undoStacks} from '../stacks.js';
import type {Entry} from '../store/log.js';
import type {Marks, Refusal, UndoRequest} from '../types.js';
import type {Draft} from './draft.js';
import {nothingToDo, unknownEdit, unrestorable} from './refusals.js';
import {revert} from './revert.js';
import {rewind} from './rewind.js';

export interface Drafted {
	kind: 'drafted';
	marks: Marks;
	/** The file that each entry in question belongs to now. */
	places: Map<number, string>;
	/** For a redo: the first id of the undo that it reverses. */
	redoes?: number;
}

const takeBack = (draft: Draft, entries: Entry[]): Drafted => ({
	kind: 'drafted',
	places: revert(draft, entries),
	marks: {undone: entries.map(entry => entry.id), broughtBack: []},
});

const placesOf = (entries: Entry[]) => new Map(entries.map(({id, path}) => [id, path]));

function draftEdits(draft: Draft, ids: number[]): Drafted | Refusal {
	const entries = draft.workspace.store.log.withIds(ids);
	const known = new Set(entries.map(entry => entry.id));
	const missing = ids.filter(id => !known.has(id));
	if (missing.length > 0) return unknownEdit(missing);
	const targets = entries.filter(isUndoTarget);
	if (targets.length > 0) return takeBack(draft, targets);
	if (entries.length === 0) return nothingToDo('There are no edits to undo.');
	if (entries.some(entry => entry.author.kind === 'sidelight')) {
		return nothingToDo(
			'That is an undo or a redo, and not an edit.',
			'Use "sidelight redo" or "sidelight rewind".',
		);
	}
	return nothingToDo(
		entries.length === 1 ? `Edit #${ids[0]} is already undone.` : 'Those edits are already undone.',
	);
}

function draftRedo(draft: Draft, path: string | undefined): Drafted | Refusal {
	const {log} = draft.workspace.store;
	const undo = log.redoable(path);
	const entries = undo ? log.between(undo.firstId, undo.lastId) : [];
	if (!undo || entries.length === 0) return nothingToDo(`There is no undo${path ? ` of ${path}` : ''} to redo.`);
	if (entries.length <= undo.lastId - undo.firstId) {
		const kept = new Set(entries.map(entry => entry.path));
		for (const lost of log.gapsAfter(undo.firstId - 1)) if (!kept.has(lost)) draft.unrestorable.add(lost);
	}
	revert(draft, entries);
	const marks = {undone: undo.marks.broughtBack, broughtBack: undo.marks.undone};
	const places = placesOf(log.withIds([...marks.undone, ...marks.broughtBack]));
	return {kind: 'drafted', marks, places, redoes: undo.firstId};
}

function draftRewind(draft: Draft, editId: number): Drafted | Refusal {
	const {store} = draft.workspace;
	if (!Number.isInteger(editId) || editId < 0 || editId > store.log.lastId) return unknownEdit([editId]);
	if (editId < Number(store.fact('floor') ?? 0)) {
		const gaps = store.log.gapsAfter(editId);
		return gaps.length > 0 ? unrestorable(gaps, false) : unknownEdit([editId]);
	}
	const {entries, marks} = rewind(draft, editId);
	return {kind: 'drafted', marks, places: placesOf(entries)};
}

export function draftRequest(draft: Draft, request: UndoRequest): Drafted | Refusal {
	const {store} = draft.workspace;
	switch (request.kind) {
		case 'file': {
			const top = undoStacks(store.log.touching(request.path)).pop(request.path);
			return top ? draftEdits(draft, [top.id]) : nothingToDo(`${request.path} has no edit left to undo.`);
		}
		case 'edits':
			return draftEdits(draft, request.ids);
		case 'redo':
			return draftRedo(draft, request.path);
		case 'rewind':
			return draftRewind(draft, request.editId);
		case 'green': {
			const green = store.fact('green');
			if (green !== undefined) return draftRewind(draft, Number(green));
			return nothingToDo(
				'No moment is known at which everything was checked and there were no new errors.',
				'Pick an edit from "sidelight log", and use "sidelight rewind <edit-id>".',
			);
		}
	}
}
