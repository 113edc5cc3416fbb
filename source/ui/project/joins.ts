/** The keys that lead from one pane to another: problem ↔ edit ↔ agent step, and undo from any of them. */
import type {Engine} from '../../engine/engine.js';
import {isUndoTarget} from '../../history/stacks.js';
import type {Edit} from '../../history/types.js';
import type {DiagnosticsPane} from '../diagnostics/diagnostics-pane.js';
import type {FrameHost} from '../frame/workspace.js';
import type {Action} from '../keys.js';
import type {Pane} from '../pane.js';
import type {SessionNavigation} from '../sessions/links.js';
import {type Choice, choicesForEdit, choicesForRedo, choicesForScopes} from '../undo/choices.js';
import {UndoMenu} from '../undo/undo-menu.js';
import type {UndoPane} from '../undo/undo-pane.js';
import type {WorkLinks} from './work-links.js';

interface Parts {
	host: FrameHost;
	engine: Engine;
	links: WorkLinks;
	diagnostics: DiagnosticsPane;
	undo: UndoPane;
	sessions: Pane & SessionNavigation;
}

/** The edits that the selection stands for, newest first, or why there are none. */
async function selectedEdits(
	{engine, links, diagnostics, undo, sessions}: Parts,
	pane: Pane,
): Promise<readonly Edit[] | string> {
	if (pane === diagnostics) {
		const problem = diagnostics.selectedProblem;
		if (!problem) return 'Select a problem first.';
		const edit = engine.timeline.behind(problem.editId);
		return edit
			? [edit]
			: problem.isNew
				? 'No recorded edit is known to have caused this.'
				: 'This problem is older than the recorded edits.';
	}
	if (pane === undo) {
		const {selection} = undo;
		return selection
			? selection.edits.length > 0
				? selection.edits
				: [selection.edit]
			: 'There is no edit to select yet.';
	}
	// A call that starts a subagent has no edits of its own, so it stands for the subagent's.
	const scopes = (await sessions.selectedScopes()).filter((scope, index) => index === 0 || scope.kind === 'agent');
	return (
		scopes.map(scope => links.editsOf(scope).reverse()).find(edits => edits.length > 0) ??
		'No recorded edit belongs to this.'
	);
}

async function openMenu({engine, host}: Parts, title: 'Undo' | 'Redo', choices: Choice[]): Promise<void> {
	const menu = new UndoMenu(title, choices, engine, host);
	host.openMenu(menu);
	await menu.highlight(0);
}

function offerRedo(parts: Parts, pane: Pane): Promise<void> {
	const path = pane === parts.undo ? parts.undo.selection?.edit.path : undefined;
	return openMenu(parts, 'Redo', choicesForRedo(parts.engine.timeline.edits, path));
}

async function offerUndo(parts: Parts, pane: Pane): Promise<void> {
	const {engine, host, undo, sessions} = parts;
	if (pane === sessions) {
		const choices = choicesForScopes(engine.timeline.edits, await sessions.selectedScopes());
		return choices.length > 0 ? openMenu(parts, 'Undo', choices) : host.say('No edits are left to undo here.');
	}
	const edits = await selectedEdits(parts, pane);
	if (typeof edits === 'string') return host.say(edits);
	const edit = edits[0] as Edit;
	// Otherwise the menu would open on a rewind of every file, which is not what was asked for.
	if (!edits.some(isUndoTarget)) {
		return host.say(
			edit.kind === 'redo'
				? 'Select the edit that this brought back to undo it.'
				: 'That is already undone. Z redoes it.',
		);
	}
	const kind = pane === undo ? (undo.selection?.kind ?? 'edit') : 'edit';
	return openMenu(
		parts,
		'Undo',
		choicesForEdit(
			engine.timeline.edits,
			{kind, edit},
			pane === parts.diagnostics ? parts.diagnostics.selectedProblem?.suspects : [],
		),
	);
}

async function follow(parts: Parts, pane: Pane, to: 'edit' | 'step' | 'problems'): Promise<void> {
	const {host, diagnostics, undo, sessions} = parts;
	const edits = await selectedEdits(parts, pane);
	if (typeof edits === 'string') return host.say(edits);
	const edit = edits[0] as Edit;
	if (to === 'edit') {
		if (undo.reveal(edit)) host.focus(undo);
	} else if (to === 'problems') {
		if (diagnostics.reveal(new Set(edits.map(({id}) => id)))) host.focus(diagnostics);
		else host.say('No problem that stands now came from this.');
	} else if (edit.author.kind !== 'agent') {
		host.say(`No agent step is known to have made #${edit.id}.`);
	} else if (await sessions.reveal(edit.author)) {
		host.focus(sessions);
	} else {
		host.say('That step is not in the transcript yet. Try again in a moment.');
	}
}

/** Resolves to whether the action was one of the joins. */
export async function actAcrossPanes(parts: Parts, action: Action, pane: Pane): Promise<boolean> {
	const goesToCause = action === 'enter' && pane === parts.diagnostics && parts.diagnostics.selectedProblem?.editId;
	if (action === 'undo') await offerUndo(parts, pane);
	else if (action === 'redo') await offerRedo(parts, pane);
	else if (action === 'show-edits' || goesToCause) await follow(parts, pane, 'edit');
	else if (action === 'show-step') await follow(parts, pane, 'step');
	else if (action === 'show-problems') await follow(parts, pane, 'problems');
	else return false;
	return true;
}
