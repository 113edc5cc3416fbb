import type {Edit} from '../../model/edits.js';
import type {MenuAction} from '../components/choices.js';
import {useSessions} from '../sessions/sessions-state.js';
import {useScreen} from '../state/screen-state.js';
import {useUndo} from './undo-state.js';

/** For a menu that has found an edit. */
export function useWaysToEdit(edit: Edit | undefined): MenuAction[] {
	const {closeOverlay, focus, say} = useScreen();
	const undo = useUndo();
	const sessions = useSessions();

	function showEdit(): void {
		closeOverlay();
		if (edit) undo.reveal(edit);
		focus('undo');
	}
	async function showStep(): Promise<void> {
		if (edit?.author.kind !== 'agent') return say('No agent step is known to have made it.');
		if (!(await sessions.reveal(edit.author))) return say('That step is not in a transcript.');
		closeOverlay();
		focus('sessions');
	}
	return [
		{label: 'Go to the edit', act: showEdit},
		{label: 'Go to the agent step behind it', act: showStep},
	];
}
