/** The menu behind `w`: the edit, the prompt and the reasoning behind a line. */
import {type ReactElement, useMemo} from 'react';
import type {WhyRequest} from '../../model/why.js';
import {Choices} from '../components/choices.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useFetched} from '../hooks/use-fetched.js';
import {useSaid} from '../review/use-said.js';
import {useScreen} from '../state/screen-state.js';
import {useModel, useTree} from '../state/tree-state.js';
import {bold, type Line, paragraphs, plain} from '../text/line.js';
import {errorLines, noteLines, wrapText} from '../text/wrap.js';
import {editFactLines} from '../undo/undo-detail.js';
import {useWaysToEdit} from '../undo/use-ways-to-edit.js';

const OLDER = 'It is older than the history. "git blame" may know.';

export function WhyMenu({request}: {request: WhyRequest}): ReactElement {
	const {width} = usePaneRoom();
	const {closeOverlay} = useScreen();
	const {actions} = useTree();
	const names = useModel(model => model.agentNames);
	const {value, error} = useFetched(useMemo(() => () => actions.why(request), [actions, request]));
	const {text, edit, prompt} = value ?? {};
	const ways = useWaysToEdit(edit);
	const saidAt = useSaid();
	const said = edit && saidAt(edit.author);

	const quoted = (label: string, words: string | undefined): Line[] =>
		words ? [[bold(label)], ...wrapText(words, width, {}, {first: [plain('  ')]})] : [];
	const unknown = error ? errorLines(error, width) : noteLines(value ? OLDER : '…', width);
	const preview = paragraphs(
		[
			...(text?.trim() ? [[plain(text.trim())]] : []),
			...(edit ? editFactLines(edit, names, width, {namesPath: true}) : unknown),
		],
		quoted('You asked', prompt),
		quoted('The agent said', said),
	);
	const title = 'line' in request ? `Why ${request.path}:${request.line}` : `Why #${request.editId}`;
	const choices = [{label: 'Close', act: closeOverlay}, ...(edit ? ways : [])];
	return <Choices title={title} choices={choices} preview={preview} />;
}
