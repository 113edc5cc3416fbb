/** A review's files in the order of reading: those with concerns, those with errors, and then the rest by path. */
import {useMemo} from 'react';
import {isError} from '../../model/counts.js';
import type {ChangedFile} from '../../model/review.js';
import {pathLabel} from '../../model/words/edits.js';
import {remembered} from '../../system/collections.js';
import {searchPattern} from '../../system/search-pattern.js';
import type {KeyedRow} from '../hooks/use-cursor.js';
import {useModel} from '../state/tree-state.js';
import type {ReviewList} from './use-review-data.js';

export type FileRow = KeyedRow & {file: ChangedFile};

/** By opening and path. A file keeps its place while its problems come and go. */
const ranks = new WeakMap<object, Map<string, number>>();

export function useFileRows(list: ReviewList | undefined, query: string): FileRow[] {
	const concerns = useModel(model => model.concerns);
	const problemFiles = useModel(model => model.problemFiles);
	// biome-ignore lint/correctness/useExhaustiveDependencies: only a file that is new to the list is ranked
	return useMemo(() => {
		if (!list) return [];
		const concerned = new Set(concerns.map(({path}) => path));
		const withErrors = problemFiles.filter(({problems}) => problems.some(each => each.isNew && isError(each)));
		const broken = new Set(withErrors.map(({path}) => path));
		const known = remembered(ranks, list.opening, () => new Map<string, number>());
		const rankOf = ({pathNow}: ChangedFile) =>
			remembered(known, pathNow, () => (concerned.has(pathNow) ? 0 : broken.has(pathNow) ? 1 : 2));
		const pattern = query ? searchPattern(query) : undefined;
		return list.files
			.filter(file => !pattern || pattern.test(pathLabel(file)))
			.sort((a, b) => rankOf(a) - rankOf(b))
			.map(file => ({key: file.pathNow, file}));
	}, [list, query]);
}
