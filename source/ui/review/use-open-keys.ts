/** The keys that open a review, the past or the reason for a line, on what a list has selected. */

import type {Edit} from '../../model/edits.js';
import {editBehind} from '../../model/edits.js';
import {editsInScope} from '../../model/scope.js';
import type {TestRun} from '../../model/test-runs.js';
import {useDiagnostics} from '../diagnostics/diagnostics-state.js';
import type {KeyHandlers} from '../hooks/use-keys.js';
import {usePast} from '../past/past-state.js';
import {useSessions} from '../sessions/sessions-state.js';
import {useScreen} from '../state/screen-state.js';
import {useModel, useTree} from '../state/tree-state.js';
import {useTurns} from '../turns/turns-state.js';
import {rangeBetween, spanOf} from '../undo/rows.js';
import {turnOfEvent} from '../undo/timeline-events.js';
import {useUndo} from '../undo/undo-state.js';
import {useReview} from './review-state.js';
import {rangeScope, UNREVIEWED, workScope} from './scope.js';

export function useOpenKeys(): KeyHandlers {
	const {activeList, say, openOverlay} = useScreen();
	const {actions} = useTree();
	const turns = useTurns();
	const log = useModel(model => model.edits);
	const {selectedProblem, selectedConcern, selectedRun} = useDiagnostics();
	const {selectedScopes} = useSessions();
	const undo = useUndo();
	const {open} = useReview();
	const past = usePast();
	const row = undo.cursor.selected;

	function reviewEdit({id, path, author, undone}: Edit): void {
		const isStep = author.kind === 'agent' && !undone;
		open(isStep ? workScope({kind: 'step', toolUseId: author.toolUseId}) : rangeScope(id - 1, id), path);
	}

	async function reviewRun({sessionId, time}: TestRun): Promise<void> {
		open(workScope(await actions.turnAt(sessionId, time)));
	}

	function reviewTurn(): void {
		const isAllReviewed = turns.isCurrent && turns.verdicts?.unreviewed.hunks === 0;
		const isAll = !turns.cursor.selected?.turn && !isAllReviewed;
		open(isAll || !turns.turn ? UNREVIEWED : workScope(turns.turn.scope));
	}

	function why(): void {
		const edit = undo.selection?.edit;
		const place = selectedProblem
			? {path: selectedProblem.path, line: (selectedProblem.diagnostic.range?.start.line ?? 0) + 1}
			: selectedConcern && {editId: selectedConcern.editId};
		const request = activeList === 'undo' ? edit && {editId: edit.id} : place;
		if (request) openOverlay({kind: 'why', request});
		else say('Select an edit, a problem or a concern first.');
	}

	function reviewRow(): unknown {
		const range = rangeBetween(undo.rangeStart, row);
		undo.setRangeStart(undefined);
		if (!range && row?.kind === 'event' && row.event.run) return reviewRun(row.event.run);
		if (range) open(rangeScope(...range));
		else if (row?.kind === 'edit') reviewEdit(row.edit);
		else if (row?.kind === 'burst') open(rangeScope(...(spanOf(row) ?? [0, 0])));
		else if (row?.kind === 'event') {
			const turn = turnOfEvent(row.event, undo.events);
			open(turn ? workScope(turn) : rangeScope(row.event.editId, log.at(-1)?.id ?? 0));
		} else open(UNREVIEWED, row?.kind === 'file' ? row.file.path : undefined);
		return undefined;
	}

	async function reviewWork(): Promise<void> {
		const work = (await selectedScopes()).find(scope => editsInScope(log, scope).length > 0);
		if (work) open(workScope(work));
		else say('No recorded edit belongs to this.');
	}

	return {
		// The review and the past each know their own line.
		why: activeList === 'review' || (activeList === 'undo' && undo.view === 'past') ? undefined : why,
		review() {
			if (activeList === 'turns') return reviewTurn();
			if (activeList === 'sessions') return reviewWork();
			if (activeList === 'undo') return reviewRow();
			if (selectedRun) return reviewRun(selectedRun);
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
