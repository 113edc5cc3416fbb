/** The rows of the Undo pane's views. */
import type {Trouble} from '../../base/trouble.js';
import type {FileStack} from '../../engine/api/model.js';
import type {Edit} from '../../history/types.js';
import type {KeyedRow} from '../hooks/use-cursor.js';

// The files edited last are unfolded unless the person has folded them.
const UNFOLDED_FILES = 3;

export type Row = KeyedRow &
	(
		| {kind: 'trouble'; trouble: Trouble}
		| {kind: 'file'; file: FileStack; isOpen: boolean}
		/** Newest first. */
		| {kind: 'burst'; edits: readonly Edit[]; isOpen: boolean}
		| {kind: 'edit'; edit: Edit; showsPath: boolean}
	);

export const fileKey = (path: string): string => `file ${path}`;
export const editKey = (edit: Edit): string => `#${edit.id}`;
export const burstKey = (edit: Edit): string => `burst ${edit.burst}`;

function editRow(edit: Edit, showsPath: boolean, parent?: string): Row {
	return {kind: 'edit', key: editKey(edit), arrival: edit.id, edit, showsPath, parent};
}

export const troubleRows = (troubles: readonly Trouble[]): Row[] =>
	troubles.map(trouble => ({kind: 'trouble', key: trouble.cause, trouble}));

/** Files by their latest edit, each with its stack. `folds` has what the person has opened and closed. */
export function fileRows(files: readonly FileStack[], folds: ReadonlyMap<string, boolean>): Row[] {
	const rows: Row[] = [];
	for (const [rank, file] of files.entries()) {
		const key = fileKey(file.path);
		const isOpen = (folds.get(key) ?? rank < UNFOLDED_FILES) && file.stack.length > 0;
		rows.push({kind: 'file', key, file, isOpen, arrival: isOpen ? undefined : file.latest.id});
		if (isOpen) for (const edit of file.stack) rows.push(editRow(edit, false, key));
	}
	return rows;
}

/** Newest first, with the edits that were made together as one row. */
export function timelineRows(edits: readonly Edit[], folds: ReadonlyMap<string, boolean>): Row[] {
	const rows: Row[] = [];
	for (let end = edits.length, start = end - 1; end > 0; end = start--) {
		const latest = edits[end - 1] as Edit;
		while (edits[start - 1]?.burst === latest.burst) start--;
		if (end - start === 1) {
			rows.push(editRow(latest, true));
			continue;
		}
		const [key, together] = [burstKey(latest), edits.slice(start, end).reverse()];
		const isOpen = folds.get(key) ?? false;
		rows.push({kind: 'burst', key, edits: together, isOpen, arrival: isOpen ? undefined : latest.id});
		if (isOpen) for (const edit of together) rows.push(editRow(edit, true, key));
	}
	return rows;
}
