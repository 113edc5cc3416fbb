/** The keys that open a review, or the past, on what another list has selected. */

import type {Edit} from '../../model/edits.js';
import {editBehind} from '../../model/edits.js';
import {editsInScope} from '../../model/scope.js';
import {useDiagnostics} from '../diagnostics/diagnostics-state.js';
import type {KeyHandlers} from '../hooks/use-keys.js';
import {usePast} from '../past/past-state.js';
import {useSessions} from '../sessions/sessions-state.js';
import {useScreen} from '../state/screen-state.js';
import {useModel} from '../state/tree-state.js';
import {rangeBetween, spanOf} from '../undo/rows.js';
import {turnOfEvent} from '../undo/timeline-events.js';
import {useUndo} from '../undo/undo-state.js';
import {useReview} from './review-state.js';
import {rangeScope, UNREVIEWED, workScope} from './scope.js';

export function useOpenKeys(): KeyHandlers {
	const {activeList, say} = useScreen();
	const log = useModel(model => model.edits);
	const {selectedProblem, selectedConcern} = useDiagnostics();
	const {selectedScopes} = useSessions();
	const undo = useUndo();
	const {open} = useReview();
	const past = usePast();
	const row = undo.cursor.selected;

	function reviewEdit({id, path, author, undone}: Edit): void {
		const isStep = author.kind === 'agent' && !undone;
		open(isStep ? workScope({kind: 'step', toolUseId: author.toolUseId}) : rangeScope(id - 1, id), path);
	}

	function reviewRow(): void {
		const range = rangeBetween(undo.rangeStart, row);
		undo.setRangeStart(undefined);
		if (range) open(rangeScope(...range));
		else if (row?.kind === 'edit') reviewEdit(row.edit);
		else if (row?.kind === 'burst') open(rangeScope(...(spanOf(row) ?? [0, 0])));
		else if (row?.kind === 'event') {
			const turn = turnOfEvent(row.event, undo.events);
			open(turn ? workScope(turn) : rangeScope(row.event.editId, log.at(-1)?.id ?? 0));
		} else open(UNREVIEWED, row?.kind === 'file' ? row.file.path : undefined);
	}

	async function reviewWork(): Promise<void> {
		const work = (await selectedScopes()).find(scope => editsInScope(log, scope).length > 0);
		if (work) open(workScope(work));
		else say('No recorded edit belongs to this.');
	}

	return {
		review() {
			if (activeList === 'sessions') return reviewWork();
			if (activeList === 'undo') return reviewRow();
			return open(UNREVIEWED, editBehind(log, (selectedProblem ?? selectedConcern)?.editId)?.path);
		},
		'show-past'() {
			const edit = undo.selection?.edit;
			if (row?.kind === 'event') past.open(row.event.editId);
			// What is of interest in a deleted file is what it held before.
			else if (edit) past.open(edit.kind === 'delete' ? edit.id - 1 : edit.id, edit.path);
		},
	};
}
