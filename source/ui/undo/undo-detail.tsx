/** The detail for the Undo list: an edit's diff, the edits of a burst, or what is wrong with the history. */
import {memo, type ReactElement, useMemo} from 'react';
import {age, count} from '../../base/words.js';
import type {AgentNames} from '../../engine/api/agent-id.js';
import {authorWords, branchWords, KIND_WORDS, pathLabel} from '../../engine/api/edit-words.js';
import type {Edit} from '../../history/types.js';
import {DetailPane} from '../components/detail-pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useClock} from '../hooks/use-clock.js';
import {useModel} from '../state/tree-state.js';
import {bold, dim, joinLines, type Line, paragraphs, plain} from '../text/line.js';
import {troubleLines, wrap, wrapText} from '../text/wrap.js';
import {countsLine, editRowLine, effectLine} from './draw-row.js';
import {burstKey, editKey} from './rows.js';
import {useUndo} from './undo-state.js';
import {useDiffLines} from './use-diff-lines.js';

const MOST_LISTED = 200;

/** What happened, when, with what effect and by whom. */
export function editFactLines(edit: Edit, names: AgentNames, width: number, {namesPath = false} = {}): Line[] {
	const what = [
		bold(`#${edit.id}${namesPath ? ` ${pathLabel(edit)}` : ''}`),
		plain(` ${KIND_WORDS[edit.kind]} ${age(edit.time)} ago${edit.undone ? ', since undone' : ''}`),
	];
	const who = edit.offline ? 'while sidelight was not running' : authorWords(edit.author, names);
	const facts = [what, countsLine([edit]), effectLine([edit]), [dim(`${who} ${branchWords(edit)}`.trimEnd())]];
	const lines = wrap(joinLines(facts, plain('  ')), width);
	if (!edit.unrestorable) return lines;
	return [...lines, ...wrapText(`It cannot be undone: ${edit.unrestorable}`, width, {color: 'yellow'})];
}

function EditDetail({edit}: {edit: Edit}): ReactElement {
	const {width} = usePaneRoom();
	const names = useModel(model => model.agentNames);
	const edits = useMemo(() => [edit], [edit]);
	const [diff] = useDiffLines(edits, width);
	const lines = paragraphs(editFactLines(edit, names, width), diff?.lines ?? []);
	return <DetailPane id={editKey(edit)} title={pathLabel(edit)} lines={lines} />;
}

export const UndoDetail = memo(function UndoDetail(): ReactElement {
	const {cursor, selection} = useUndo();
	const {width} = usePaneRoom();
	const row = cursor.selected;
	useClock(selection !== undefined);
	if (row?.kind === 'trouble')
		return <DetailPane id={row.key} title="History" lines={troubleLines(row.trouble, width)} />;
	if (!selection) return <DetailPane id="" title="Diff" lines="The selected edit's diff shows here." />;
	if (selection.kind !== 'burst') return <EditDetail edit={selection.edit} />;

	const {edit, edits} = selection;
	const lines = edits.slice(0, MOST_LISTED).map(each => editRowLine(each, true, width));
	if (edits.length > MOST_LISTED)
		lines.push([dim(`… and ${edits.length - MOST_LISTED} more. Enter unfolds them all.`)]);
	return <DetailPane id={burstKey(edit)} title={`${count(edits.length, 'edit')} made together`} lines={lines} />;
});
