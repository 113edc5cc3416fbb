/** The rows of the Undo pane's views. */

import type {Edit} from '../../model/edits.js';
import type {FileStack} from '../../model/model.js';
import type {TimelineEvent} from '../../model/timeline-events.js';
import type {ErrorMessage} from '../../system/errors.js';
import type {KeyedRow} from '../hooks/use-cursor.js';

// The files edited last are unfolded unless the person has folded them.
const UNFOLDED_FILES = 3;

export type UndoRow = KeyedRow & {
	/** It stands below its turn's prompt. */
	isInTurn?: boolean;
} & (
		| {kind: 'error'; error: ErrorMessage}
		| {kind: 'file'; file: FileStack; isOpen: boolean}
		/** Newest first. */
		| {kind: 'burst'; edits: readonly Edit[]; isOpen: boolean}
		| {kind: 'edit'; edit: Edit; showsPath: boolean}
		| {kind: 'event'; event: TimelineEvent}
		/** A turn's prompt once more, where it goes on below other work. */
		| {kind: 'turn'; event: TimelineEvent}
		| {kind: 'day'; time: number}
	);

export const fileKey = (path: string): string => `file ${path}`;
export const editKey = (edit: Edit): string => `#${edit.id}`;
export const eventKey = ({kind, time, text}: TimelineEvent): string => `${kind} ${time} ${text}`;
export const burstKey = (edit: Edit): string => `burst ${edit.burst}`;

function editRow(edit: Edit, showsPath: boolean, parent?: string): UndoRow {
	return {kind: 'edit', key: editKey(edit), arrival: edit.id, edit, showsPath, parent};
}

export const errorRows = (errors: readonly ErrorMessage[]): UndoRow[] =>
	errors.map(error => ({kind: 'error', key: error.cause, error}));

/** Files by their latest edit, each with its stack. `folds` has what the person has opened and closed. */
export function fileRows(files: readonly FileStack[], folds: ReadonlyMap<string, boolean>): UndoRow[] {
	const rows: UndoRow[] = [];
	for (const [rank, file] of files.entries()) {
		const key = fileKey(file.path);
		const isOpen = (folds.get(key) ?? rank < UNFOLDED_FILES) && file.stack.length > 0;
		rows.push({kind: 'file', key, file, isOpen, arrival: isOpen ? undefined : file.latest.id});
		if (isOpen) for (const edit of file.stack) rows.push(editRow(edit, false, key));
	}
	return rows;
}

/** The edits that a row of the timeline stands for: those after one id, up to and including another. */
export function spanOf(row: UndoRow | undefined): [after: number, through: number] | undefined {
	if (row?.kind === 'event') return [row.event.editId, row.event.editId];
	if (row?.kind === 'edit') return [row.edit.id - 1, row.edit.id];
	return row?.kind === 'burst' ? [(row.edits.at(-1) as Edit).id - 1, (row.edits[0] as Edit).id] : undefined;
}

type Range = ReturnType<typeof spanOf>;

/** Both rows, and all between them. */
export function rangeBetween(one: UndoRow | undefined, other: UndoRow | undefined): Range {
	const first = spanOf(one);
	const second = spanOf(other);
	return first && second && [Math.min(first[0], second[0]), Math.max(first[1], second[1])];
}

export function isInRange(row: UndoRow, range: Range): boolean {
	const span = spanOf(row);
	if (!range || !span) return false;
	return span[0] >= range[0] && span[1] <= range[1];
}

/** Newest first, with the edits that were made together as one row. `events` are oldest first. */
export function timelineRows(
	edits: readonly Edit[],
	events: readonly TimelineEvent[],
	folds: ReadonlyMap<string, boolean>,
): UndoRow[] {
	const rows: UndoRow[] = [];
	let dayStart = new Date().setHours(0, 0, 0, 0);
	function noteDay(time: number): void {
		if (time >= dayStart) return;
		dayStart = new Date(time).setHours(0, 0, 0, 0);
		rows.push({kind: 'day', key: `day ${dayStart}`, time, isLabel: true});
	}
	const waiting = [...events];
	function addEventsFrom(editId: number): void {
		const due = waiting.splice(waiting.findLastIndex(event => event.editId < editId) + 1);
		for (const event of due.reverse()) {
			noteDay(event.time);
			rows.push({kind: 'event', key: eventKey(event), event});
		}
	}
	let end = edits.length;
	while (end > 0) {
		const latest = edits[end - 1] as Edit;
		addEventsFrom(latest.id);
		noteDay(latest.time);
		// An event may cut a burst in two.
		const earliest = (waiting.at(-1)?.editId ?? 0) + 1;
		const isOfBurst = (at: number) => edits[at]?.burst === latest.burst;
		let start = end - 1;
		while (isOfBurst(start - 1) && (edits[start - 1] as Edit).id >= earliest) start--;
		const together = edits.slice(start, end).reverse();
		end = start;
		if (together.length === 1) {
			rows.push(editRow(latest, true));
			continue;
		}
		const key = isOfBurst(start - 1) ? `${burstKey(latest)} ${earliest}` : burstKey(latest);
		const isOpen = folds.get(key) ?? folds.get(burstKey(latest)) ?? false;
		rows.push({kind: 'burst', key, edits: together, isOpen, arrival: isOpen ? undefined : latest.id});
		if (isOpen) for (const edit of together) rows.push(editRow(edit, true, key));
	}
	addEventsFrom(0);
	return rows;
}
