/** The rows of the Undo pane's views. */
import type {Trouble} from '../../base/trouble.js';
import {undoStacks} from '../../history/stacks.js';
import type {Edit} from '../../history/types.js';
import type {KeyedRow} from '../cursor.js';

// The files edited last are unfolded unless the person has folded them.
const UNFOLDED_FILES = 3;

export type Row = KeyedRow &
	(
		| {kind: 'trouble'; trouble: Trouble}
		/** `edits` is the file's stack, newest first; `latest` may be an undo. */
		| {kind: 'file'; latest: Edit; edits: readonly Edit[]; isOpen: boolean}
		| {kind: 'burst'; latest: Edit; edits: readonly Edit[]; isOpen: boolean}
		| {kind: 'edit'; latest: Edit; parent?: string; showsPath: boolean}
	);

export const burstKey = (edit: Edit): string => `burst ${edit.burst}`;

const editRow = (edit: Edit, showsPath: boolean, parent?: string): Row => ({
	kind: 'edit',
	key: `#${edit.id}`,
	latest: edit,
	showsPath,
	parent,
});

export const troubleRows = (troubles: readonly Trouble[]): Row[] =>
	troubles.map(trouble => ({kind: 'trouble', key: trouble.cause, trouble}));

/** Files by their latest edit, each with its stack. `folds` has what the person has opened and closed. */
export function fileRows(edits: readonly Edit[], folds: ReadonlyMap<string, boolean>): Row[] {
	const stacks = undoStacks(edits);
	const seen = new Set<string>();
	const rows: Row[] = [];
	for (const latest of edits.toReversed()) {
		const stack = seen.has(latest.path) ? undefined : stacks.entries(latest.path);
		if (!stack) continue;
		const key = `file ${latest.path}`;
		const isOpen = stack.length > 0 && (folds.get(key) ?? seen.size < UNFOLDED_FILES);
		seen.add(latest.path);
		rows.push({kind: 'file', key, latest, edits: stack, isOpen});
		if (isOpen) for (const edit of stack) rows.push(editRow(edit, false, key));
	}
	return rows;
}

/** Newest first, with the edits that were made together as one row. */
export function timelineRows(edits: readonly Edit[], folds: ReadonlyMap<string, boolean>): Row[] {
	const bursts = new Map<number, Edit[]>();
	for (const edit of edits.toReversed()) bursts.get(edit.burst)?.push(edit) ?? bursts.set(edit.burst, [edit]);
	return [...bursts.values()].flatMap(together => {
		const latest = together[0] as Edit;
		if (together.length === 1) return editRow(latest, true);
		const key = burstKey(latest);
		const isOpen = folds.get(key) ?? false;
		const row: Row = {kind: 'burst', key, latest, edits: together, isOpen};
		return isOpen ? [row, ...together.map(edit => editRow(edit, true, key))] : row;
	});
}
