/** The list of sessions: its filter, folds, rows and selection. */
import {useMemo, useState} from 'react';
import {patternOf} from '../../transcripts/matcher.js';
import {newestFirst, type SessionEntry} from '../../agents/claude-code/transcripts/sessions/entries.js';
import {projectsFolder} from '../../agents/claude-code/transcripts/sessions/layout.js';
import type {TranscriptRef} from '../../agents/claude-code/transcripts/sessions/locate.js';
import {useCursor} from '../hooks/use-cursor.js';
import {isAtWork, rowKey, rowsOfSession, titleOf} from './session-rows.js';
import type {BrowserRequests, BrowserState} from './use-browser.js';

/** A finished session with more subagents than this starts folded. */
const MOST_AGENTS_UNFOLDED = 6;

export function useSessionList(browser: BrowserState & BrowserRequests, claudeDir: string) {
	const {entries, outlines, error, isListed, listAll} = browser;
	const [query, setQuery] = useState('');
	const [isAll, setIsAll] = useState(false);
	const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());

	const rows = useMemo(() => {
		const pattern = query ? patternOf(query) : undefined;
		const matches = (entry: SessionEntry) =>
			[titleOf(entry, outlines.get(entry.path)), entry.branch, entry.model, entry.cwd, entry.id].some(
				text => text && pattern?.test(text),
			);
		const listed = [...entries.values()].filter(entry => isAll || entry.isOfProject);
		const shown = pattern ? listed.filter(matches) : listed;
		return shown.sort(newestFirst).flatMap(entry => {
			const outline = outlines.get(entry.path);
			const isSmall = (outline?.agents.length ?? 0) <= MOST_AGENTS_UNFOLDED;
			return rowsOfSession(entry, outline, folds.get(entry.path) ?? (isSmall || isAtWork(entry, outline)));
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
		if (!isAll) return "No Claude Code sessions here yet. Run claude, or press a for every project's.";
		return `No sessions in ${projectsFolder(claudeDir)}. Run claude, or set CLAUDE_CONFIG_DIR.`;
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
		setOpen(sessionPath: string, isOpen: boolean): void {
			setFolds(new Map(folds).set(sessionPath, isOpen));
			cursor.select(rowKey(sessionPath, null));
		},
		/** Selects a transcript's row, or that of its session if that is folded. */
		select({sessionPath, path, agentId}: TranscriptRef): void {
			const keys = [rowKey(path, agentId), rowKey(sessionPath, null)];
			const key = keys.find(each => rows.some(row => row.key === each));
			if (key) cursor.select(key);
		},
	};
}
