/** Fetches a review's list of files, and the diffs of only those that are needed. */
import {useCallback, useMemo, useReducer} from 'react';
import type {ChangedFiles, EditSelection, ReviewFile} from '../../model/review.js';
import {type Fetched, useFetched} from '../hooks/use-fetched.js';
import {useModel, useTree} from '../state/tree-state.js';
import {useHistoryRevision} from '../state/use-history-revision.js';
import {type ReviewScope, selectionOfScope} from './scope.js';

export interface ReviewList extends ChangedFiles {
	/** The same object until the review is left or gets another scope. */
	opening: object;
	selection: EditSelection;
}

interface Loaded {
	list: ReviewList;
	/** Undefined if nothing is left to see in it. */
	file: ReviewFile | undefined;
}

/** More than the tallest window lists. */
const MOST_KEPT_FILES = 300;

const withFresh = (all: ReadonlyMap<string, Loaded>, fresh: [string, Loaded][]): ReadonlyMap<string, Loaded> =>
	new Map([...[...all].slice(-MOST_KEPT_FILES), ...fresh]);

export function useReviewList(scope: ReviewScope, isShown: boolean): Fetched<ReviewList> {
	const {actions} = useTree();
	const log = useModel(model => model.edits);
	const revision = useHistoryRevision();
	const opening = useMemo(() => ({scope, isShown}), [scope, isShown]);
	// biome-ignore lint/correctness/useExhaustiveDependencies: a mark or a commit changes the answer too
	const fetch = useMemo(() => {
		async function fetchList(): Promise<ReviewList> {
			const selection = await selectionOfScope(scope, log, actions.turnOf);
			return {opening, selection, ...(await actions.changedFiles(selection))};
		}
		return isShown ? fetchList : undefined;
	}, [opening, actions, log, revision]);
	const fetched = useFetched(fetch);
	return fetched.value && fetched.value.opening !== opening ? {} : fetched;
}

type Keep = (fresh: [path: string, loaded: Loaded][]) => void;

function useLoading(
	list: ReviewList | undefined,
	paths: readonly string[],
	keep: Keep,
	holdsKeys: boolean,
): Fetched<void> {
	const {actions} = useTree();
	// As one string, the list stays the same from one drawing to the next.
	const joined = paths.join('\0');
	const fetch = useMemo(() => {
		if (!list || joined === '') return undefined;
		return async () => {
			const wanted = joined.split('\0');
			const files = await actions.reviewFiles(list.selection, wanted);
			keep(wanted.map(path => [path, {list, file: files.find(file => file.pathNow === path)}]));
		};
	}, [list, joined, actions, keep]);
	return useFetched(fetch, holdsKeys);
}

/** Keys wait for `selected`. The `others` come after it. Until a file has been fetched anew, its older diff stays. */
export function useReviewFiles(
	list: ReviewList | undefined,
	selected: string | undefined,
	others: readonly string[],
) {
	const [loaded, keep] = useReducer(withFresh, new Map());
	const isMissing = (path: string) => loaded.get(path)?.list !== list;
	const first = selected !== undefined && isMissing(selected) ? [selected] : [];
	const {error} = useLoading(list, first, keep, true);
	useLoading(list, first.length > 0 ? [] : [...new Set(others)].filter(isMissing), keep, false);

	const fileAt = useCallback(
		(path: string | undefined): ReviewFile | undefined => {
			const found = loaded.get(path ?? '');
			return found?.list.opening === list?.opening ? found?.file : undefined;
		},
		[loaded, list],
	);
	return {fileAt, error};
}
