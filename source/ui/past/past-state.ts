/** The files as they were at one moment. */
import {useMemo, useState} from 'react';
import {searchPattern} from '../../system/search-pattern.js';
import {useCursor} from '../hooks/use-cursor.js';
import {useFetched} from '../hooks/use-fetched.js';
import {shareHook} from '../state/share-hook.js';
import {useTree} from '../state/tree-state.js';
import {useUndo} from '../undo/undo-state.js';

const FOLLOWS = {past: 'never'} as const;

function usePastState() {
	const {actions} = useTree();
	const {view, setView} = useUndo();
	const [moment, setMoment] = useState({editId: 0});
	const [query, setQuery] = useState('');
	const isShown = view === 'past';

	const listed = useFetched(
		useMemo(() => {
			const fetchPaths = async () => ({moment, paths: await actions.pathsAt(moment.editId)});
			return isShown ? fetchPaths : undefined;
		}, [isShown, actions, moment]),
	);
	const paths = listed.value?.moment === moment ? listed.value.paths : undefined;
	const rows = useMemo(() => {
		const pattern = query ? searchPattern(query) : undefined;
		return (paths ?? []).filter(path => !pattern || pattern.test(path)).map(key => ({key}));
	}, [paths, query]);
	const cursor = useCursor({rows, view: 'past', filter: query, follows: FOLLOWS, isWatched: true});
	const path = cursor.selected?.key;
	const read = useFetched(
		useMemo(() => {
			if (!isShown || path === undefined) return undefined;
			return async () => ({path, moment, version: await actions.versionAt(path, moment.editId)});
		}, [isShown, actions, path, moment]),
	);

	function open(editId: number, atPath = ''): void {
		setMoment({editId});
		if (!isShown) setQuery('');
		cursor.select(atPath);
		setView('past');
	}

	return {
		keyScope: 'past' as const,
		wantedRows: rows.length || 2,
		editId: moment.editId,
		query,
		setQuery,
		cursor,
		path,
		open,
		isListed: paths !== undefined,
		version: read.value?.path === path && read.value?.moment === moment ? read.value.version : undefined,
		error: listed.error ?? read.error,
	};
}

export const [PastProvider, usePast] = shareHook(usePastState);
