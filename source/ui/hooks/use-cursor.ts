/** The selection in a live list, which holds on to its row's key, so that new arrivals never move it. */
import {isDeepStrictEqual} from 'node:util';
import {useMemo, useState} from 'react';
import {clamp} from '../../system/clamp.js';

export interface KeyedRow {
	key: string;
	/** A heading that the selection passes over. */
	isLabel?: boolean;
	/** The selection rests on it only until a better row comes, unless the person has moved there. */
	isStandIn?: boolean;
	/** The key of the row that takes over the selection if this one goes. */
	parent?: string;
	/** Higher for what came later. */
	arrival?: number;
}

/** `unwatched`: only while another pane is active, so that a selection never moves under the person's hands. */
export type Following = 'always' | 'unwatched' | 'never';

interface Selected {
	key?: string;
	parent?: string;
	index: number;
	follows: Following;
	/** The latest arrival when the person last moved, or changed the filter. */
	seen?: number;
	filter?: string;
}

export interface Cursor<Row, View = string> {
	rows: readonly Row[];
	index: number;
	selected: Row | undefined;
	/** The rows that have arrived above the selection since the person last moved it. */
	newer: ReadonlySet<Row>;
	follows: Following;
	isFollowing: boolean;
	move(distance: number): void;
	/** The row may be one that only shows after the other changes that the same key makes. */
	select(key: string, view?: View): void;
	setFollows(follows: Following): void;
}

interface Options<Row, View extends string> {
	rows: readonly Row[];
	/** Each view has a selection of its own. */
	view: View;
	follows: Record<View, Following>;
	/** Rows that show because this has changed are no new arrivals. */
	filter: string;
	isWatched: boolean;
	/** The index to follow. */
	newest?(rows: readonly Row[]): number;
}

/** The row at `target`, or else the nearest that is no label, looking in `direction` first. */
function selectableNear(rows: readonly KeyedRow[], target: number, direction: number): number {
	const start = clamp(target, 0, Math.max(0, rows.length - 1));
	for (const step of [direction, -direction]) {
		let index = start;
		while (rows[index]?.isLabel) index += step;
		if (rows[index]) return index;
	}
	return start;
}

function indexOf(rows: readonly KeyedRow[], {key, parent, index}: Selected): number {
	if (rows[index]?.key === key) return index;
	const found = [key, parent].map(wanted => rows.findIndex(row => row.key === wanted));
	return found.find(each => each >= 0) ?? rows.slice(0, index + 1).findLastIndex(row => !row.isStandIn);
}

export const latestArrival = (rows: readonly KeyedRow[]): number =>
	rows.reduce((latest, row) => Math.max(latest, row.arrival ?? 0), 0);

export function useCursor<Row extends KeyedRow, View extends string>(
	options: Options<Row, View>,
): Cursor<Row, View> {
	const {rows, view, filter, isWatched, newest} = options;
	const [selections, setSelections] = useState<Partial<Record<View, Selected>>>({});
	const initial = (name: View): Selected => ({index: 0, follows: options.follows[name]});
	const change = (changed: Partial<Selected>, name = view) =>
		setSelections(all => ({...all, [name]: {...(all[name] ?? initial(name)), ...changed}}));

	const kept = selections[view] ?? initial(view);
	const isFollowing = kept.follows === 'always' || (kept.follows === 'unwatched' && !isWatched);
	const latest = useMemo(() => latestArrival(rows), [rows]);
	const index = selectableNear(rows, isFollowing ? (newest?.(rows) ?? 0) : indexOf(rows, kept), 1);
	const selected = rows[index]?.isLabel ? undefined : rows[index];
	const seen = isFollowing || filter !== kept.filter ? latest : (kept.seen ?? latest);
	// State that follows the rows is set while rendering, so that no frame shows it out of date.
	const now = {...kept, key: selected?.key, parent: selected?.parent, index, seen, filter};
	const isStandIn = selected?.isStandIn && selected.key !== kept.key;
	if (selected && !isStandIn && !isDeepStrictEqual(now, kept)) change(now);

	const above = seen < latest ? rows.slice(0, index) : [];
	return {
		rows,
		index,
		selected,
		newer: new Set(above.filter(row => (row.arrival ?? 0) > seen)),
		follows: kept.follows,
		isFollowing,
		move(distance) {
			const target = selectableNear(rows, index + distance, Math.sign(distance));
			if (rows[target]) change({key: rows[target].key, index: target, follows: 'never', seen: latest});
		},
		select: (key, name) => change({key, parent: undefined, follows: 'never', seen: undefined}, name),
		setFollows: follows => change({follows}),
	};
}
