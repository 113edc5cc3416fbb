/** The review: its scope, its files, the hunk that the keys act on, and how diffs are drawn. */
import {useMemo, useRef, useState} from 'react';
import type {ChangedFile, Part, Reviewable, ReviewFile} from '../../model/review.js';
import {pathLabel} from '../../model/words/edits.js';
import {clamp} from '../../system/clamp.js';
import {searchPattern} from '../../system/search-pattern.js';
import {type KeyedRow, useCursor} from '../hooks/use-cursor.js';
import {type ListName, useScreen} from '../state/screen-state.js';
import {shareHook} from '../state/share-hook.js';
import {useUndo} from '../undo/undo-state.js';
import {type ReviewScope, UNREVIEWED} from './scope.js';
import {useReviewFiles, useReviewList} from './use-review-data.js';

export type FileRow = KeyedRow & {file: ChangedFile};

export interface DiffLook {
	/** Lines of context beyond the usual three. */
	moreContext: number;
	ignoresSpace: boolean;
	/** Undefined: where there is room. */
	isSideBySide?: boolean;
}

/** A hunk is held by its key, so that a change elsewhere in the file leaves it selected. */
interface Position {
	path?: string;
	key?: string;
	index: number;
	/** The diff that was on screen when a hunk was asked for which only the next one will have. */
	outdated?: ReviewFile;
}

const FOLLOWS = {review: 'never'} as const;
const FILES_AHEAD = 2;

function useFileRows(files: readonly ChangedFile[] | undefined, query: string): FileRow[] {
	return useMemo(() => {
		const pattern = query ? searchPattern(query) : undefined;
		return (files ?? [])
			.filter(file => !pattern || pattern.test(pathLabel(file)))
			.map(file => ({key: file.pathNow, file}));
	}, [files, query]);
}

function useReviewState() {
	const {activeList, focus} = useScreen();
	const undo = useUndo();
	const [scope, setScope] = useState<ReviewScope>(UNREVIEWED);
	const [origin, setOrigin] = useState<ListName>('undo');
	const [query, setQuery] = useState('');
	const [look, setLook] = useState<DiffLook>({moreContext: 0, ignoresSpace: false});
	const [unfolded, setUnfolded] = useState<string>();
	const [position, setPosition] = useState<Position>({index: 0});
	const [uncounted, setUncounted] = useState<readonly string[]>([]);
	const isDiffShown = useRef(false);

	const {value: list, error} = useReviewList(scope, undo.view === 'review');
	const rows = useFileRows(list?.files, query);
	const cursor = useCursor({rows, view: 'review', filter: query, follows: FOLLOWS, isWatched: true});
	const path = cursor.selected?.key;
	const near = rows.slice(Math.max(0, cursor.index - 1), cursor.index + 1 + FILES_AHEAD).map(row => row.key);
	const files = useReviewFiles(list, path, [...near, ...uncounted]);
	const file = files.fileAt(path);

	const isFolded = (each: ReviewFile) => each.isGenerated && unfolded !== each.pathNow;
	const hunks = file && !isFolded(file) ? file.hunks : [];
	const held = position.path === path ? position : {index: 0};
	const heldAt = hunks.findIndex(({key}) => key === held.key);
	const index = heldAt >= 0 ? heldAt : clamp(held.index, 0, Math.max(0, hunks.length - 1));
	const hunk = hunks[index];
	const isSettled = position.path === path && position.key === hunk?.key;
	if (hunk && !isSettled && position.outdated !== file) setPosition({path, key: hunk.key, index});

	function stepFile(by: 1 | -1): boolean {
		const next = rows[cursor.index + by];
		if (!next) return false;
		cursor.move(by);
		setPosition({path: next.key, index: by > 0 ? 0 : Number.MAX_SAFE_INTEGER});
		return true;
	}

	function selectHunk(at: number): boolean {
		if (hunks[at]) setPosition({path, key: hunks[at].key, index: at});
		return hunks[at] !== undefined;
	}

	function returnTo({path: earlierPath, key}: Part): void {
		cursor.select(earlierPath);
		setPosition({path: earlierPath, key, index: 0, outdated: files.fileAt(earlierPath)});
	}

	function open(next: ReviewScope, atPath = ''): void {
		if (undo.view !== 'review' || activeList !== 'undo') setOrigin(activeList);
		setScope(next);
		setQuery('');
		setPosition({index: 0});
		cursor.move(Number.NEGATIVE_INFINITY);
		cursor.select(atPath);
		undo.setView('review');
		focus('undo');
	}

	function close(): void {
		setScope(UNREVIEWED);
		setOrigin('undo');
		undo.setView(undo.editsView);
		focus(origin);
	}

	return {
		keyScope: 'review' as const,
		wantedRows: rows.length || 2,
		scope,
		list,
		query,
		setQuery,
		look,
		setLook,
		cursor,
		file,
		hunks,
		hunk,
		index,
		isDiffShown,
		open,
		close,
		stepFile,
		selectHunk,
		returnTo,
		setUncounted,
		error: error ?? files.error,
		fileAt: files.fileAt,
		/** What the keys act on: the hunk, or the file if it shows none. */
		part: (hunk ?? file) as Reviewable | undefined,
		stepHunk: (by: 1 | -1): boolean => selectHunk(index + by) || stepFile(by),
		toggleFold: () => setUnfolded(unfolded === path ? undefined : path),
	};
}

export const [ReviewProvider, useReview] = shareHook(useReviewState);
