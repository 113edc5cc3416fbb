/** The keys that lead from one pane to another: problem ↔ edit ↔ agent step, and undo from any of them. */

import type {AgentId} from '../model/agent-id.js';
import {type Edit, editBehind, isUndoTarget} from '../model/edits.js';
import {type AgentScope, editsInScope} from '../model/scope.js';
import {useDiagnostics} from './diagnostics/diagnostics-state.js';
import {useKeys, useListKeys} from './hooks/use-keys.js';
import {editsOf} from './review/headings.js';
import {useReview} from './review/review-state.js';
import {useOpenKeys} from './review/use-open-keys.js';
import {useSessions} from './sessions/sessions-state.js';
import {useScreen} from './state/screen-state.js';
import {useModel, useTree} from './state/tree-state.js';
import {isCurrent, useBisect} from './test-runs/bisect-state.js';
import {useActionOnArrival, useTreeOfWork} from './trees/follow-work.js';
import {useTurns} from './turns/turns-state.js';
import {
	choicesForEdit,
	choicesForLostWork,
	choicesForRedo,
	choicesForScopes,
	rewindTo,
	type SelectedEdits,
} from './undo/choices.js';
import {eventName, turnOfEvent} from './undo/timeline-events.js';
import {useUndo} from './undo/undo-state.js';

/** `edits` are oldest first. */
function asSelection(edits: readonly Edit[]): SelectedEdits | string {
	const edit = edits.at(-1);
	return edit ? {kind: 'edit', edit, edits: edits.toReversed()} : 'No recorded edit belongs to this.';
}

export function CrossPaneKeys(): null {
	const {activeList, overlay, focus, say, openOverlay} = useScreen();
	const {actions, showTree} = useTree();
	const inTreeOfWork = useTreeOfWork();
	const log = useModel(model => model.edits);
	const testRuns = useModel(model => model.testRuns);
	const failingTests = useModel(model => model.failingTests);
	const concerns = useModel(model => model.concerns);
	const {bisection} = useBisect();
	const diagnostics = useDiagnostics();
	const undo = useUndo();
	const sessions = useSessions();
	const {part} = useReview();
	const turns = useTurns();
	const row = activeList === 'undo' && undo.view === 'timeline' ? undo.cursor.selected : undefined;
	const event = row?.kind === 'event' ? row.event : undefined;
	const selectedRun = activeList === 'diagnostics' ? diagnostics.selectedRun : event?.run;
	const concern = activeList === 'diagnostics' ? diagnostics.selectedConcern : undefined;
	const turn = activeList === 'turns' ? turns.turn?.scope : event && turnOfEvent(event, undo.events);

	/** The edits that the active list's selection stands for, or why there are none. */
	async function selectedEdits(): Promise<SelectedEdits | string> {
		if (activeList === 'review') return asSelection(part ? editsOf(log, part) : []);
		if (event || activeList === 'turns') return asSelection(turn ? editsInScope(log, turn) : []);
		if (activeList === 'undo') return undo.selection ?? 'There is no edit to select yet.';
		if (activeList === 'sessions') {
			// A call that starts a subagent has no edits of its own, so it stands for the subagent's.
			const all = await sessions.selectedScopes();
			const scopes = all.filter((scope, index) => index === 0 || scope.kind === 'agent');
			return asSelection(scopes.map(scope => editsInScope(log, scope)).find(found => found.length > 0) ?? []);
		}
		const problem = diagnostics.selectedProblem;
		const edit = editBehind(log, (problem ?? concern)?.editId);
		if (edit) return {kind: 'edit', edit, edits: [edit], suspects: problem?.suspects};
		if (diagnostics.cursor.selected?.kind === 'tree') return 'Enter switches to that worktree first.';
		if (concern) return 'Its edit is no longer kept.';
		if (selectedRun) return 'b finds the edit that broke it.';
		if (!problem) return 'Select a problem first.';
		if (problem.isNew) return 'No recorded edit is known to have caused this.';
		return 'This problem is older than the recorded edits.';
	}

	const withSelectedEdits = (act: (selection: SelectedEdits) => unknown) => async () => {
		const selection = await selectedEdits();
		return typeof selection === 'string' ? say(selection) : act(selection);
	};

	const showEdit = withSelectedEdits(({edit}) => {
		undo.reveal(edit);
		focus('undo');
	});

	async function revealStep(call: AgentId & {toolUseId: string}): Promise<void> {
		if (await sessions.reveal(call)) focus('sessions');
		else say('That step is not in the transcript yet. Try again in a moment.');
	}

	const showStep = withSelectedEdits(({edit: {id, author}}) =>
		author.kind === 'agent' ? revealStep(author) : say(`No agent step is known to have made #${id}.`),
	);

	const showProblems = withSelectedEdits(({edit, edits}) => {
		const ids = new Set([edit, ...edits].map(({id}) => id));
		const isCaused = ({editId}: {editId: number | null}) =>
			ids.has(editId ?? 0) || ids.has(editBehind(log, editId)?.id ?? 0);
		if (diagnostics.reveal(isCaused)) focus('diagnostics');
		else say('No problem that stands now came from this.');
	});

	const offerUndoOfEdits = withSelectedEdits(async selection => {
		const {edit, edits} = selection;
		// Otherwise the menu would open on a rewind of every file, which is not what was asked for.
		const lost = concern?.kind === 'work-lost' ? choicesForLostWork(log, edit, concerns) : [];
		if (edits.some(isUndoTarget))
			openOverlay({
				kind: 'undo',
				choices: [...lost, ...choicesForEdit(log, selection, await actions.turnOf(edit.id))],
			});
		else if (edit.kind === 'redo') say('Select the edit that this brought back to undo it.');
		else say('That is already undone. Z redoes it.');
	});

	function offerUndoOfWork(scopes: readonly AgentScope[]): void {
		const choices = choicesForScopes(log, scopes);
		if (choices.length > 0) openOverlay({kind: 'undo', choices});
		else say('No edits are left to undo here.');
	}

	function offerUndo(): unknown {
		if (activeList === 'turns') return offerUndoOfWork(turn ? [turn] : []);
		if (activeList === 'sessions') return sessions.selectedScopes().then(offerUndoOfWork);
		if (!event) return offerUndoOfEdits();
		const choices = [...choicesForScopes(log, turn ? [turn] : []), rewindTo(event.editId, eventName(event))];
		return openOverlay({kind: 'undo', choices});
	}

	function offerBisect(): void {
		const latest = isCurrent(bisection, testRuns) ? bisection.run : (failingTests.at(-1)?.run ?? testRuns.at(-1));
		const isRunning = bisection && !bisection.outcome;
		const run = isRunning ? latest : (selectedRun ?? latest);
		if (!run) say('No agent has run the tests yet. "sidelight bisect" takes any command.');
		else if (run.result === 'passed') say('That test run passed. Select a failed one in the timeline.');
		else openOverlay({kind: 'bisect', run});
	}

	const redoPath = activeList === 'undo' && undo.view === undo.editsView ? undo.selection?.edit.path : undefined;
	const keys = {
		...useOpenKeys(),
		undo: activeList === 'review' ? undefined : offerUndo,
		redo: () => openOverlay({kind: 'redo', choices: choicesForRedo(log, redoPath)}),
		'show-edits': showEdit,
		'show-step': selectedRun ? () => revealStep(selectedRun) : showStep,
		bisect: offerBisect,
		'show-problems': showProblems,
		'show-turns': () => focus('turns'),
		'switch-tree': () => openOverlay({kind: 'trees'}),
		comments: () => openOverlay({kind: 'comments'}),
		async restart() {
			await actions.retryServers();
			say('Trying failed and missing servers again.');
		},
	};
	useActionOnArrival(keys);
	useKeys({...keys, ...(activeList === 'sessions' && inTreeOfWork(keys))}, !overlay);

	function enter(): unknown {
		const {selected} = diagnostics.cursor;
		if (selected?.kind === 'tree') return showTree(selected.tree.root);
		return (diagnostics.selectedProblem ?? concern)?.editId ? showEdit() : focus('detail');
	}
	useListKeys('diagnostics', {enter});
	useListKeys('turns', {enter: keys.review});
	return null;
}
