/** The Undo list: its view, filter, folds, rows and selection. */
import {useMemo, useState} from 'react';
import type {Edit} from '../../model/edits.js';
import {pathLabel} from '../../model/words/edits.js';
import {searchPattern} from '../../system/search-pattern.js';
import {useCursor} from '../hooks/use-cursor.js';
import {useScreen} from '../state/screen-state.js';
import {shareHook} from '../state/share-hook.js';
import {useModel} from '../state/tree-state.js';
import {byTurn} from './by-turn.js';
import type {SelectedEdits} from './choices.js';
import {burstKey, editKey, errorRows, fileKey, fileRows, timelineRows, type UndoRow} from './rows.js';
import {useTimelineEvents} from './use-timeline-events.js';

export const UNDO_VIEWS = ['files', 'timeline'] as const;

/** `past` is reached from a row, and not by going round the views. */
export type UndoView = (typeof UNDO_VIEWS)[number] | 'past';

const FOLLOWS = {files: 'unwatched', timeline: 'unwatched'} as const;

function selectionOf(row: UndoRow | undefined): SelectedEdits | undefined {
	if (row?.kind === 'file')
		return {kind: 'file', edit: row.file.stack[0] ?? row.file.latest, edits: row.file.stack};
	if (row?.kind === 'edit') return {kind: 'edit', edit: row.edit, edits: [row.edit]};
	return row?.kind === 'burst' ? {kind: 'burst', edit: row.edits[0] as Edit, edits: row.edits} : undefined;
}

/** In the timeline, a turn's prompt stands above its latest row. */
const newestOf = (rows: readonly UndoRow[]): number =>
	Number(!!rows[1]?.isInTurn && !rows[0]?.isInTurn && rows[0]?.kind === 'event');

function useUndoState() {
	const [{view, editsView}, setViews] = useState({
		view: 'files' as UndoView,
		editsView: 'files' as keyof typeof FOLLOWS,
	});
	const setView = (next: UndoView) =>
		setViews({view: next, editsView: next === 'files' || next === 'timeline' ? next : editsView});
	/** The row of the timeline at which a range begins. */
	const [rangeStart, setRangeStart] = useState<UndoRow>();
	const events = useTimelineEvents(view === 'timeline');
	const [query, setQuery] = useState('');
	const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());
	const edits = useModel(model => model.edits);
	const files = useModel(model => model.editedFiles);
	const errors = useModel(model => model.errors);
	const setOpen = (key: string, isOpen: boolean) => setFolds(all => new Map(all).set(key, isOpen));

	const rows = useMemo(() => {
		const pattern = query ? searchPattern(query) : undefined;
		const matching = <Item extends {path: string}>(items: readonly Item[]) =>
			pattern ? items.filter(item => pattern.test(pathLabel(item))) : items;
		const own =
			editsView === 'files'
				? fileRows(matching(files), folds)
				: byTurn(timelineRows(matching(edits), events, folds), events);
		return errorRows(errors).concat(own);
	}, [editsView, query, folds, edits, events, files, errors]);

	const isWatched = useScreen().activeList === 'undo';
	const cursor = useCursor({rows, view: editsView, filter: query, follows: FOLLOWS, isWatched, newest: newestOf});

	// What holds the selection stays unfolded, so that new arrivals cannot take the row away.
	const row = cursor.isFollowing ? undefined : cursor.selected;
	const mayBecomeBurst = row?.kind === 'edit' && row.edit.burst === edits.at(-1)?.burst;
	const holder = row?.parent ?? (mayBecomeBurst ? burstKey(row.edit) : undefined);
	if (holder !== undefined && !folds.has(holder)) setOpen(holder, true);

	/** Selects an edit, with no filter in the way. An edit that is on no file's stack is only in the timeline. */
	function reveal(edit: Edit): void {
		const isOnStack = files.find(({path}) => path === edit.path)?.stack.some(({id}) => id === edit.id);
		const target = editsView === 'files' && isOnStack ? 'files' : 'timeline';
		setView(target);
		setQuery('');
		setOpen(target === 'files' ? fileKey(edit.path) : burstKey(edit), true);
		cursor.select(editKey(edit), target);
	}

	return {
		keyScope: 'undo' as const,
		view,
		setView,
		/** The latest of the views that list edits. */
		editsView,
		events,
		rangeStart: view === 'timeline' ? rangeStart : undefined,
		setRangeStart,
		query,
		setQuery,
		setOpen,
		cursor,
		wantedRows: rows.length || 2,
		selection: selectionOf(cursor.selected),
		reveal,
	};
}

export const [UndoProvider, useUndo] = shareHook(useUndoState);
