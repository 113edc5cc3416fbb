/** The detail for the Undo list: an edit's diff, the edits of a burst, or what is wrong with the history. */
import {memo, type ReactElement, useMemo} from 'react';
import type {AgentNames} from '../../model/agent-id.js';
import {type Edit, editsAfter} from '../../model/edits.js';
import {editsInScope} from '../../model/scope.js';
import type {TimelineEvent} from '../../model/timeline-events.js';
import {authorWords, branchWords, KIND_WORDS, pathLabel} from '../../model/words/edits.js';
import {age, clockTime, count} from '../../system/words.js';
import {DetailPane} from '../components/detail-pane.js';
import {usePaneRoom} from '../components/pane-box.js';
import {useClock} from '../hooks/use-clock.js';
import {useModel} from '../state/tree-state.js';
import {RunDetail} from '../test-runs/run-detail.js';
import {bold, dim, joinLines, type Line, paragraphs, plain} from '../text/line.js';
import {errorLines, wrap, wrapText} from '../text/wrap.js';
import type {SelectedEdits} from './choices.js';
import {commandOf, countsLine, editRowLine, effectLine} from './draw-row.js';
import {burstKey, editKey} from './rows.js';
import {turnOfEvent} from './timeline-events.js';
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

function useListedLines(edits: readonly Edit[], width: number): Line[] {
	return useMemo(() => {
		const lines = edits.slice(0, MOST_LISTED).map(each => editRowLine(each, true, width));
		const more = edits.length - MOST_LISTED;
		return more > 0 ? [...lines, [dim(`… and ${more} more. D reviews them all.`)]] : lines;
	}, [edits, width]);
}

function BurstDetail({edit, edits}: Pick<SelectedEdits, 'edit' | 'edits'>): ReactElement {
	const {width} = usePaneRoom();
	const listed = useListedLines(edits, width);
	const command = commandOf(edits);
	const lines = paragraphs(command ? wrapText(`$ ${command}`, width, {color: 'magenta'}) : [], listed);
	return <DetailPane id={burstKey(edit)} title={`${count(edits.length, 'edit')} made together`} lines={lines} />;
}

const AFTER_REWIND =
	'Before this prompt, the conversation was taken back to an earlier one. Any files that the client restored are the edits just below.';

function EventDetail({id, event}: {id: string; event: TimelineEvent}): ReactElement {
	const {width} = usePaneRoom();
	const log = useModel(model => model.edits);
	const {events} = useUndo();
	const turn = useMemo(() => turnOfEvent(event, events), [event, events]);
	const edits = useMemo(
		() => (turn ? editsInScope(log, turn) : editsAfter(log, event.editId)).reverse(),
		[log, turn, event],
	);
	const listed = useListedLines(edits, width);
	const hint = edits.length > 0 ? ' D reviews them.' : '';
	const summary = `${count(edits.length, 'edit')} ${turn ? 'in this turn' : 'since'}.${hint}`;
	const lines = paragraphs(
		wrapText(event.text, width),
		event.kind === 'rewind' ? wrapText(AFTER_REWIND, width, {color: 'yellow'}) : [],
		[[dim(summary)], ...listed],
	);
	return <DetailPane id={id} title={`${turn ? 'prompt' : event.kind} at ${clockTime(event.time)}`} lines={lines} />;
}

export const UndoDetail = memo(function UndoDetail(): ReactElement {
	const {cursor, selection} = useUndo();
	const {width} = usePaneRoom();
	const row = cursor.selected;
	useClock(selection !== undefined);
	if (row?.kind === 'error')
		return <DetailPane id={row.key} title="History" lines={errorLines(row.error, width)} />;
	if (row?.kind === 'event' && row.event.run) return <RunDetail run={row.event.run} />;
	if (row?.kind === 'event') return <EventDetail id={row.key} event={row.event} />;
	if (!selection) return <DetailPane id="" title="Diff" lines="The selected edit's diff shows here." />;
	const {kind, edit, edits} = selection;
	return kind === 'burst' ? <BurstDetail edit={edit} edits={edits} /> : <EditDetail edit={edit} />;
});
