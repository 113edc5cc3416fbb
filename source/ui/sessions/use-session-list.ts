/** The list of sessions: its filter, folds, rows and selection. */
import {useMemo, useState} from 'react';
import {
	isAtWork,
	keyOfRef,
	mainAgentOf,
	newestFirst,
	type SessionEntry,
	type TranscriptRef,
} from '../../model/sessions.js';
import {clientWords} from '../../model/words/sessions.js';
import {searchPattern} from '../../system/search-pattern.js';
import {useCursor} from '../hooks/use-cursor.js';
import {rowsOfSession, titleOf} from './session-rows.js';
import type {BrowserRequests, BrowserState} from './use-browser.js';

/** A finished session with more subagents than this starts folded. */
const MOST_AGENTS_UNFOLDED = 6;

export function useSessionList(browser: BrowserState & BrowserRequests) {
	const {clients, entries, outlines, error, isListed, listAll} = browser;
	const [query, setQuery] = useState('');
	const [isAll, setIsAll] = useState(false);
	const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());

	const rows = useMemo(() => {
		const pattern = query ? searchPattern(query) : undefined;
		const matches = (entry: SessionEntry) =>
			[
				titleOf(entry, outlines.get(entry.sessionKey)),
				entry.client,
				entry.branch,
				entry.model,
				entry.cwd,
				entry.sessionId,
			].some(text => text && pattern?.test(text));
		const listed = [...entries.values()].filter(entry => isAll || entry.isOfProject);
		const shown = pattern ? listed.filter(matches) : listed;
		return shown.sort(newestFirst).flatMap(entry => {
			const outline = outlines.get(entry.sessionKey);
			const isSmall = (outline?.agents.length ?? 0) <= MOST_AGENTS_UNFOLDED;
			const isOpen = folds.get(entry.sessionKey) ?? (isSmall || isAtWork(entry, outline?.agents));
			return rowsOfSession(entry, outline, isOpen);
		});
	}, [entries, outlines, query, isAll, folds]);

	// Until the person moves, the newest session stays selected through a listing, its last batch included.
	const [wasListed, setWasListed] = useState(false);
	if (wasListed !== isListed) setWasListed(isListed);
	const filter = `${query} ${isAll} ${wasListed}`;
	const cursor = useCursor({rows, view: 'list', filter, follows: {list: 'unwatched'}, isWatched: wasListed});

	function whyEmpty(): string {
		if (error) return `${error.cause} ${error.nextStep}`;
		if (!isListed) return 'Looking for sessions…';
		if (query) return `No session matches "${query}". Esc clears the filter.`;
		const {programs, places, variables} = clientWords(clients);
		if (!isAll) return `No sessions here yet. Run ${programs}, or press a for every project's.`;
		return `No sessions in ${places}. Run ${programs}, or set ${variables}.`;
	}

	return {
		query,
		setQuery,
		isAll,
		isListed,
		cursor,
		whyEmpty: whyEmpty(),
		async toggleAll(): Promise<void> {
			setIsAll(!isAll);
			if (cursor.selected) cursor.select(cursor.selected.key);
			if (!isAll) await listAll();
		},
		setOpen(session: SessionEntry, isOpen: boolean): void {
			setFolds(new Map(folds).set(session.sessionKey, isOpen));
			cursor.select(keyOfRef(session));
		},
		/** Selects a transcript's row, or that of its session if that is folded. */
		select(ref: TranscriptRef): void {
			const keys = [keyOfRef(ref), keyOfRef(mainAgentOf(ref))];
			const key = keys.find(each => rows.some(row => row.key === each));
			if (key) cursor.select(key);
		},
	};
}
