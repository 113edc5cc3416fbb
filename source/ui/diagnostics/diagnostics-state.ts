/** The Diagnostics list: its view, filters, rows and selection. */
import {useMemo, useState} from 'react';
import type {Concern} from '../../model/concerns.js';
import type {Problem} from '../../model/problems.js';
import {concernWords} from '../../model/words/concerns.js';
import {formatDiagnostic, severityRank} from '../../model/words/diagnostics.js';
import {searchPattern} from '../../system/search-pattern.js';
import {latestArrival, useCursor} from '../hooks/use-cursor.js';
import type {FooterHints} from '../keys.js';
import {shareHook} from '../state/share-hook.js';
import {useModel, useRepository, useTree} from '../state/tree-state.js';
import {
	concernRows,
	type DiagnosticsRow,
	failureRows,
	feedRows,
	otherTreeRows,
	standingRows,
	uncheckedRows,
} from './rows.js';

export const DIAGNOSTICS_VIEWS = ['new', 'all', 'feed'] as const;

/** What `v` steps through: the lowest severity shown. */
export const SEVERITY_FILTERS = [
	{rank: 5, signs: '', words: 'every severity'},
	{rank: 1, signs: '✖', words: 'errors only'},
	{rank: 2, signs: '✖⚠', words: 'errors and warnings'},
	{rank: 3, signs: '✖⚠ℹ', words: 'all but hints'},
] as const;

/** A failing test has no edit to go to or to undo until one is found. */
const FAILURE_HINTS: FooterHints = {
	bisect: 'find the breaking edit',
	'show-step': 'go to step',
	'show-turns': 'turns',
	'next-view': 'view',
};

function newestProblem(rows: readonly DiagnosticsRow[]): number {
	const latest = latestArrival(rows);
	return rows.findIndex(row => row.arrival === latest);
}

function useDiagnosticsState() {
	const [view, setView] = useState<(typeof DIAGNOSTICS_VIEWS)[number]>('new');
	const [query, setQuery] = useState('');
	const [severity, setSeverity] = useState<(typeof SEVERITY_FILTERS)[number]>(SEVERITY_FILTERS[0]);
	const problemFiles = useModel(model => model.problemFiles);
	const unchecked = useModel(model => model.unchecked);
	const concerns = useModel(model => model.concerns);
	const failingTests = useModel(model => model.failingTests);
	const feed = useModel(model => (view === 'feed' ? model.feed : undefined));
	const isFiltered = query !== '' || severity !== SEVERITY_FILTERS[0];

	const ownRows = useMemo(() => {
		const pattern = query ? searchPattern(query) : undefined;
		const isShown = ({diagnostic, path, isNew}: Problem) =>
			(isNew || view === 'all') &&
			severityRank(diagnostic) <= severity.rank &&
			(!pattern || pattern.test(`${path} ${formatDiagnostic(diagnostic)}`));
		if (feed) return feedRows(feed, isShown, isFiltered);
		const matches = (text: string) => !pattern || pattern.test(text);
		// A concern is rare, and must not be lost below a long list.
		const standing = [
			...concernRows(concerns.filter(concern => matches(concernWords(concern)))),
			...standingRows(problemFiles, isShown),
			...failureRows(failingTests).filter(({name}) => matches(name)),
		];
		const hasNews = standing.length > 0 || unchecked.some(each => each.incomplete);
		return hasNews ? [...standing, ...uncheckedRows(unchecked)] : [];
	}, [view, query, severity, isFiltered, problemFiles, unchecked, feed, concerns, failingTests]);

	const {root} = useTree();
	const repository = useRepository(whole => (whole.trees.length > 1 && view !== 'feed' ? whole : undefined));
	const rows = useMemo(() => {
		const others = repository ? otherTreeRows(repository, root) : [];
		return others.length > 0 ? [...ownRows, ...others] : ownRows;
	}, [ownRows, repository, root]);

	const cursor = useCursor({
		rows,
		view,
		follows: {new: 'never', all: 'never', feed: 'always'},
		filter: `${query} ${severity.rank}`,
		isWatched: true,
		newest: view === 'feed' ? all => all.length - 1 : newestProblem,
	});

	/** Selects the first new problem or else concern that matches, with no filter in the way. False if there is none. */
	function reveal(matches: (caused: Problem | Concern) => boolean): boolean {
		const fresh = standingRows(problemFiles, problem => problem.isNew && matches(problem));
		const row = [...fresh, ...concernRows(concerns.filter(matches))].find(each => !each.isLabel);
		if (!row) return false;
		setView('new');
		setQuery('');
		setSeverity(SEVERITY_FILTERS[0]);
		cursor.select(row.key, 'new');
		return true;
	}

	const selectedRun = cursor.selected?.kind === 'failure' ? cursor.selected.run : undefined;
	return {
		keyScope: 'diagnostics' as const,
		hints: selectedRun && FAILURE_HINTS,
		view,
		setView,
		query,
		setQuery,
		severity,
		setSeverity,
		isFiltered,
		cursor,
		wantedRows: rows.length || 2 + unchecked.length,
		selectedProblem: cursor.selected?.kind === 'problem' ? cursor.selected.problem : undefined,
		selectedConcern: cursor.selected?.kind === 'concern' ? cursor.selected.concern : undefined,
		selectedRun,
		reveal,
	};
}

export const [DiagnosticsProvider, useDiagnostics] = shareHook(useDiagnosticsState);
