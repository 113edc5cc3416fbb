/** The Undo list: its view, filter, folds, rows and selection. */
import {useMemo, useState} from 'react';
import {pathLabel} from '../../engine/api/edit-words.js';
import type {Edit} from '../../history/types.js';
import {patternOf} from '../../transcripts/search/matcher.js';
import {useCursor} from '../hooks/use-cursor.js';
import {useScreen} from '../state/screen-state.js';
import {shareHook} from '../state/share-hook.js';
import {useModel} from '../state/tree-state.js';
import type {EditSelection} from './choices.js';
import {burstKey, editKey, fileKey, fileRows, type Row, timelineRows, troubleRows} from './rows.js';

export const VIEWS = ['files', 'timeline'] as const;

const FOLLOWS = {files: 'unwatched', timeline: 'unwatched'} as const;

function selectionOf(row: Row | undefined): EditSelection | undefined {
	if (!row || row.kind === 'trouble') return undefined;
	if (row.kind === 'file') return {kind: 'file', edit: row.file.stack[0] ?? row.file.latest, edits: row.file.stack};
	const edits = row.kind === 'edit' ? [row.edit] : row.edits;
	return {kind: row.kind, edit: edits[0] as Edit, edits};
}

function useUndoState() {
	const [view, setView] = useState<(typeof VIEWS)[number]>('files');
	const [query, setQuery] = useState('');
	const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());
	const edits = useModel(model => model.edits);
	const files = useModel(model => model.editedFiles);
	const troubles = useModel(model => model.troubles);
	const setOpen = (key: string, isOpen: boolean) => setFolds(all => new Map(all).set(key, isOpen));

	const rows = useMemo(() => {
		const pattern = query ? patternOf(query) : undefined;
		const matching = <Item extends {path: string}>(items: readonly Item[]) =>
			pattern ? items.filter(item => pattern.test(pathLabel(item))) : items;
		const own = view === 'files' ? fileRows(matching(files), folds) : timelineRows(matching(edits), folds);
		return troubleRows(troubles).concat(own);
	}, [view, query, folds, edits, files, troubles]);

	const isWatched = useScreen().activeList === 'undo';
	const cursor = useCursor({rows, view, filter: query, follows: FOLLOWS, isWatched});

	// What holds the selection stays unfolded, so that new arrivals cannot take the row away.
	const row = cursor.isFollowing ? undefined : cursor.selected;
	const mayBecomeBurst = row?.kind === 'edit' && row.edit.burst === edits.at(-1)?.burst;
	const holder = row?.parent ?? (mayBecomeBurst ? burstKey(row.edit) : undefined);
	if (holder !== undefined && !folds.has(holder)) setOpen(holder, true);

	/** Selects an edit, with no filter in the way. One that is on no file's stack is only in the timeline. */
	function reveal(edit: Edit): void {
		const isOnStack = files.find(({path}) => path === edit.path)?.stack.some(({id}) => id === edit.id);
		const target = view === 'files' && isOnStack ? 'files' : 'timeline';
		setView(target);
		setQuery('');
		setOpen(target === 'files' ? fileKey(edit.path) : burstKey(edit), true);
		cursor.select(editKey(edit), target);
	}

	return {
		keyScope: 'undo' as const,
		view,
		setView,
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
