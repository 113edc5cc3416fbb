/** A pane that draws a window on a list, so that a frame costs the same however long the list is. */
import {type ReactElement, useEffect, useMemo, useState} from 'react';
import {clamp} from '../../system/clamp.js';
import {memoized} from '../../system/collections.js';
import type {KeyedRow} from '../hooks/use-cursor.js';
import {movementKeys, useKeys} from '../hooks/use-keys.js';
import {bold, dim, joinLines, type Line, plain} from '../text/line.js';
import {noteLines} from '../text/wrap.js';
import {Pane, type PaneProps} from './pane.js';
import {usePaneRoom, useWheel} from './pane-box.js';

interface Props<Row> extends Pick<PaneProps, 'title' | 'heading' | 'position'> {
	cursor: {rows: readonly Row[]; index: number; newer?: ReadonlySet<Row>; move(distance: number): unknown};
	/** While this is the same function, no row is drawn twice. */
	drawRow(row: Row, width: number): Line;
	/** Says why there are no rows, after any lines of `emptyHead`. */
	whyEmpty: string;
	emptyHead?: readonly Line[];
	onShow?(rows: readonly Row[]): void;
}

export function viewsHeading(views: readonly string[], current: string): Line {
	const names = views.map(view => [view === current ? bold(`[${view}]`) : dim(view)]);
	return joinLines(names, plain(' '));
}

/** The first row to draw, which moves only as far as keeps the selected row and a neighbour in view. */
function useWindowTop(rows: readonly KeyedRow[], index: number, height: number): number {
	const [last, setLast] = useState({rows, index, top: 0});
	const lastKey = last.rows[last.index]?.key;
	const nowAt = last.rows === rows ? last.index : rows.findIndex(row => row.key === lastKey);
	// Rows that come and go above a scrolled window leave it where it is.
	const wanted = last.top > 0 && nowAt >= 0 ? last.top + nowAt - last.index : last.top;
	const margin = height >= 4 ? 1 : 0;
	const lastTop = Math.max(0, rows.length - height);
	const top = clamp(clamp(wanted, index + margin + 1 - height, index - margin), 0, lastTop);
	if (rows !== last.rows || index !== last.index || top !== last.top) setLast({rows, index, top});
	return top;
}

export function ListPane<Row extends KeyedRow>(props: Props<Row>): ReactElement {
	const {title, heading, cursor, drawRow, whyEmpty, emptyHead = [], onShow} = props;
	const {rows, index, newer, move} = cursor;
	const {width, height, isFocused} = usePaneRoom();
	const top = useWindowTop(rows, index, height);
	const shown = rows.slice(top, top + height);
	const lineOf = useMemo(() => memoized((row: Row) => drawRow(row, width)), [drawRow, width]);
	useEffect(() => void onShow?.(shown), [onShow, shown]);
	useKeys(movementKeys(height, move), isFocused);
	useWheel(move);

	const lines = rows.length > 0 ? shown.map(lineOf) : [...emptyHead, ...noteLines(whyEmpty, width)];
	const position = [newer?.size && `↑ ${newer.size} newer`, props.position].filter(Boolean).join(' · ');
	return (
		<Pane
			title={title}
			heading={heading}
			position={position || undefined}
			lines={lines}
			selected={rows[index] && !rows[index].isLabel ? index - top : undefined}
			areNewer={shown.map(row => newer?.has(row) === true)}
		/>
	);
}
