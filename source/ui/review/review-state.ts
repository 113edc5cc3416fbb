/** The review: its scope, its files, the place that the keys act on, and how diffs are drawn. */
import {useMemo, useState} from 'react';
import type {Part, Reviewable, ReviewFile} from '../../model/review.js';
import {clamp} from '../../system/clamp.js';
import {memoized} from '../../system/collections.js';
import {useCursor} from '../hooks/use-cursor.js';
import {useTerminalSize} from '../hooks/use-terminal.js';
import {type ListName, useScreen} from '../state/screen-state.js';
import {shareHook} from '../state/share-hook.js';
import {type DiffLook, type DiffRow, hunkRows} from './hunk-rows.js';
import {type ReviewScope, UNREVIEWED} from './scope.js';
import {HEADING, rowAfter, type Stream, type StreamRow} from './stream.js';
import {useFileRows} from './use-file-rows.js';
import {useReviewFiles, useReviewList} from './use-review-data.js';

/** A hunk is held by its key, so that a change elsewhere in the file leaves it selected. */
interface Position {
	path?: string;
	key?: string;
	index: number;
	row: number;
	/** The row at which a selection of lines begins. */
	anchor?: number;
	/** The diff that was on screen when a hunk was asked for which only the next one will have. */
	outdated?: ReviewFile;
}

const FOLLOWS = {review: 'never'} as const;
const FILES_AHEAD = 4;
const SIDE_BY_SIDE_COLUMNS = 190;
const START: Position = {index: 0, row: HEADING};

function useLook() {
	const {columns} = useTerminalSize();
	const [chosen, setChosen] = useState<Partial<DiffLook>>({});
	const {moreContext = 0, ignoresSpace = false, isSideBySide = columns >= SIDE_BY_SIDE_COLUMNS} = chosen;
	return useMemo(() => {
		const look = {moreContext, ignoresSpace, isSideBySide};
		const byFile = memoized(
			(file: ReviewFile) => memoized((at: number) => hunkRows(file, at, look)),
			new WeakMap(),
		);
		const changeLook = (change: Partial<DiffLook>) => setChosen(earlier => ({...earlier, ...change}));
		return {look, changeLook, rowsOf: (file: ReviewFile, index: number): DiffRow[] => byFile(file)(index)};
	}, [moreContext, ignoresSpace, isSideBySide]);
}

function useReviewState() {
	const {activeList, focus} = useScreen();
	const [scope, setScope] = useState<ReviewScope>(UNREVIEWED);
	const [origin, setOrigin] = useState<ListName>('diagnostics');
	const [query, setQuery] = useState('');
	const {look, changeLook, rowsOf} = useLook();
	const [unfolded, setUnfolded] = useState<string>();
	const [position, setPosition] = useState(START);
	const [inView, setInView] = useState<readonly string[]>([]);

	const {value: list, error} = useReviewList(scope, activeList === 'review');
	const rows = useFileRows(list, query);
	const cursor = useCursor({rows, view: 'review', filter: query, follows: FOLLOWS, isWatched: true});
	const path = cursor.selected?.key;
	const near = rows.slice(Math.max(0, cursor.index - 1), cursor.index + 1 + FILES_AHEAD).map(row => row.key);
	const {fileAt, error: fileError} = useReviewFiles(list, path, [...near, ...inView]);
	const file = fileAt(path);

	const hunksOf = (each: ReviewFile | undefined) =>
		!each || (each.isGenerated && unfolded !== each.pathNow) ? [] : each.hunks;
	const stream: Stream = {
		files: rows.length,
		hunksIn: at => hunksOf(fileAt(rows[at]?.key)).length,
		rowsIn(at, index) {
			const own = fileAt(rows[at]?.key);
			return own && hunksOf(own)[index] ? rowsOf(own, index).length : 0;
		},
	};

	const hunks = hunksOf(file);
	const held = position.path === path ? position : START;
	const heldAt = hunks.findIndex(({key}) => key === held.key);
	const index = heldAt >= 0 ? heldAt : clamp(held.index, 0, Math.max(0, hunks.length - 1));
	const hunk = hunks[index];
	// Rows and a selection mean nothing in a hunk that has changed.
	const isSameHunk = held.key === undefined || heldAt >= 0;
	const row = isSameHunk ? Math.min(held.row, stream.rowsIn(cursor.index, index) - 1) : HEADING;
	const anchor = heldAt >= 0 ? held.anchor : undefined;
	const isSettled = position.path === path && position.key === hunk?.key;
	if (hunk && !isSettled && position.outdated !== file) setPosition({path, key: hunk.key, index, row});
	const place: StreamRow = {file: cursor.index, hunk: index, row};

	function goTo(next: StreamRow, nextAnchor?: number): void {
		const nextPath = rows[next.file]?.key;
		cursor.move(next.file - cursor.index);
		const key = hunksOf(fileAt(nextPath))[next.hunk]?.key;
		setPosition({path: nextPath, key, index: next.hunk, row: next.row, anchor: nextAnchor});
	}

	function move(by: number): void {
		if (anchor === undefined) goTo(rowAfter(stream, place, by));
		else goTo({...place, row: clamp(row + by, 0, stream.rowsIn(place.file, index) - 1)}, anchor);
	}

	function stepFile(by: 1 | -1, hunkIndex = 0): boolean {
		if (rows[cursor.index + by]) goTo({file: cursor.index + by, hunk: hunkIndex, row: HEADING});
		return rows[cursor.index + by] !== undefined;
	}

	function stepHunk(by: 1 | -1): boolean {
		if (!hunks[index + by]) return stepFile(by, by > 0 ? 0 : Number.MAX_SAFE_INTEGER);
		goTo({...place, hunk: index + by, row: HEADING});
		return true;
	}

	function returnTo({path: earlierPath, key}: Part): void {
		cursor.select(earlierPath);
		setPosition({...START, path: earlierPath, key, outdated: fileAt(earlierPath)});
	}

	function open(next: ReviewScope, atPath = ''): void {
		if (activeList !== 'review') setOrigin(activeList);
		setScope(next);
		setQuery('');
		setPosition(START);
		setInView([]);
		cursor.move(Number.NEGATIVE_INFINITY);
		cursor.select(atPath);
		focus('review');
	}

	const diffRows = file && hunk ? rowsOf(file, index) : [];
	const [first = 0, last = 0] = [anchor ?? row, row].sort((a, b) => a - b);
	return {
		keyScope: 'review' as const,
		...{scope, list, query, setQuery, look, cursor, stream, place, file, hunks, hunk, diffRows, anchor},
		...{fileAt, hunksOf, rowsOf, setInView, open, goTo, move, stepFile, stepHunk, returnTo},
		error: error ?? fileError,
		/** What the keys act on: the hunk, or the file if it shows none. */
		part: (hunk ?? file) as Reviewable | undefined,
		/** The lines that are selected, or else those of the cursor's row. None on a heading. */
		lines: diffRows
			.slice(Math.max(0, first), last + 1)
			.flat()
			.filter(line => line !== undefined),
		close: () => focus(origin),
		toggleFold: () => setUnfolded(unfolded === path ? undefined : path),
		changeLook(change: Partial<DiffLook>): void {
			changeLook(change);
			goTo({...place, row: HEADING});
		},
	};
}

export const [ReviewProvider, useReview] = shareHook(useReviewState);
