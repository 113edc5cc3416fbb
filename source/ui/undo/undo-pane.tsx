import {join} from 'node:path';
import {memo, type ReactElement} from 'react';
import {unifiedDiff} from '../../model/words/unified-diff.js';
import {count} from '../../system/words.js';
import {ListPane, viewsHeading} from '../components/list-pane.js';
import {useClock} from '../hooks/use-clock.js';
import {useCopy, useEditor} from '../hooks/use-copy-and-edit.js';
import {useListKeys} from '../hooks/use-keys.js';
import {useViewKeys} from '../hooks/use-view-keys.js';
import {useScreen} from '../state/screen-state.js';
import {useModel, useTree} from '../state/tree-state.js';
import {firstChangedLine} from '../text/diff-lines.js';
import {colored, type Line} from '../text/line.js';
import {drawUndoRow} from './draw-row.js';
import {isInRange, rangeBetween} from './rows.js';
import {UNDO_VIEWS, type UndoView, useUndo} from './undo-state.js';

/** The keys that lead to another pane or to the menu are in `cross-pane-keys.ts`. */
function useUndoKeys(): void {
	const undo = useUndo();
	const {cursor, selection} = undo;
	const {focus, say} = useScreen();
	const {actions, root} = useTree();
	const copy = useCopy();
	const openEditor = useEditor();
	const row = cursor.selected;
	const canFold = row?.kind === 'file' || row?.kind === 'burst';

	function back(): void {
		if (undo.rangeStart) undo.setRangeStart(undefined);
		else if (undo.query !== '') undo.setQuery('');
		else if (canFold) undo.setOpen(row.key, false);
		else if (row?.parent) cursor.select(row.parent);
	}

	useViewKeys<UndoView>('undo', UNDO_VIEWS, undo);
	useListKeys('undo', {
		back,
		select() {
			if (undo.view !== 'timeline') return say('A range is chosen in the timeline, which ] leads to.');
			undo.setRangeStart(undo.rangeStart ? undefined : row);
			if (!undo.rangeStart) say('Move to the other end of the range, and D reviews it.');
		},
		enter() {
			const hasHiddenEdits = canFold && !row.isOpen && selection !== undefined && selection.edits.length > 0;
			if (hasHiddenEdits) undo.setOpen(row.key, true);
			else focus('detail');
		},
		async edit() {
			if (!selection) return;
			const hunk = (await actions.diff(selection.edit.id))?.hunks[0];
			await openEditor(join(root, selection.edit.path), hunk && firstChangedLine(hunk));
		},
		async copy() {
			const diff = selection && (await actions.diff(selection.edit.id));
			if (diff) await copy(unifiedDiff(diff), `the diff of #${selection.edit.id}`);
		},
	});
}

const inRange = ([first, ...rest]: Line): Line => [
	colored('cyan', '▌'),
	{...first, text: first?.text.slice(1) ?? ''},
	...rest,
];

export const UndoPane = memo(function UndoPane(): ReactElement {
	const {view, query, cursor, rangeStart} = useUndo();
	const range = rangeBetween(rangeStart, cursor.selected);
	const snapshot = useModel(model => model.snapshot);
	const hasRows = cursor.rows.length > 0;
	useUndoKeys();
	useClock(hasRows);

	function whyEmpty(): string {
		if (snapshot?.total)
			return `Taking a snapshot… ${snapshot.done.toLocaleString('en-US')} of ${count(snapshot.total, 'file')}`;
		if (snapshot) return 'Taking a snapshot…';
		if (query) return 'No edited path matches. Esc clears the filter.';
		return 'No edits yet. Each change to a file, by anyone, will show here, and z takes it back.';
	}

	return (
		<ListPane
			title="Undo"
			heading={viewsHeading(UNDO_VIEWS, view)}
			position={hasRows ? `${cursor.index + 1}/${cursor.rows.length}` : undefined}
			cursor={cursor}
			drawRow={(row, width) => (isInRange(row, range) ? inRange(drawUndoRow(row, width)) : drawUndoRow(row, width))}
			whyEmpty={whyEmpty()}
		/>
	);
});
