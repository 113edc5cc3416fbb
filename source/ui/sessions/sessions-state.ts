/** The Sessions list, which shows either the sessions or one open transcript. */
import {useCallback, useMemo, useRef, useState} from 'react';
import type {AgentScope} from '../../model/scope.js';
import type {CallAddress, SeekOutcome, StartBrowser} from '../../model/transcript-browser.js';
import {useTerminal} from '../hooks/use-terminal.js';
import {useScreen} from '../state/screen-state.js';
import {shareHook} from '../state/share-hook.js';
import {scopeOf, scopeOfRow} from './session-rows.js';
import {useBrowser} from './use-browser.js';
import {useSessionList} from './use-session-list.js';

function useSessionsState({startBrowser}: {startBrowser: StartBrowser}) {
	const {say} = useScreen();
	const {inputs} = useTerminal();
	const state = useBrowser(startBrowser);
	const {browser, request, entries, view} = state;
	const list = useSessionList(state);
	const [search, setSearch] = useState('');
	const [isOpening, setIsOpening] = useState(false);
	const lastWrittenAt = useMemo(() => {
		const own = [...entries.values()].filter(entry => entry.isOfProject);
		return own.reduce((latest, entry) => Math.max(latest, entry.writtenAt), 0);
	}, [entries]);

	/** Opens a session id, the start of one, or a path, at its end. Keys that are typed meanwhile are meant for it. */
	const openNamed = useCallback(
		(target: string) => {
			setIsOpening(true);
			const opened = browser.openNamed(target);
			inputs.waitFor(Promise.allSettled([opened]).then(() => setIsOpening(false)));
			return opened;
		},
		[browser, inputs],
	);

	function reportSearch(text: string, outcome: SeekOutcome): void {
		if (outcome === 'none') say(`"${text}" is not in this transcript.`);
		if (outcome === 'wrapped') say('The search went on from the other end.');
	}

	function searchAsTyped(text: string, isFinal: boolean): unknown {
		setSearch(text);
		const searching = request(async () => {
			const outcome = await browser.findAsTyped(text, isFinal);
			if (isFinal) reportSearch(text, outcome);
		});
		// Typing never waits: each letter's search takes the place of the one before.
		return isFinal ? searching : undefined;
	}

	/** What the selection stands for, narrowest first: for a call in a subagent, its step, the subagent and the turn. */
	async function selectedScopes(): Promise<AgentScope[]> {
		const {selected} = list.cursor;
		if (!view) return selected ? [scopeOfRow(selected)] : [];
		const {agentId, sessionId} = view.ref;
		const {toolUseId, position = 0} = view.rows[view.selected] ?? {};
		const {turn, startedAgentIds} = await browser.surroundings(position);
		const scopes: AgentScope[] = toolUseId ? [{kind: 'step', toolUseId}] : [];
		const agentIds = agentId === null ? startedAgentIds : [...startedAgentIds, agentId];
		scopes.push(...agentIds.map(id => scopeOf(sessionId, id)));
		return turn ? [...scopes, {kind: 'turn', sessionId, ...turn}] : scopes;
	}

	/** Opens the transcript at that call. False when it has not been written yet. */
	async function reveal({sessionId, agentId, toolUseId}: CallAddress): Promise<boolean> {
		const isFound = !state.error && (await browser.reveal({sessionId, agentId, toolUseId}));
		if (isFound) setSearch('');
		return isFound;
	}

	const keyScope = view || isOpening ? ('transcript' as const) : ('sessions' as const);
	const stepCount = view?.extent.kind === 'whole' ? view.extent.total : Number.POSITIVE_INFINITY;
	return {
		...state,
		list,
		keyScope,
		query: view ? search : list.query,
		setQuery: view ? searchAsTyped : list.setQuery,
		wantedRows: (keyScope === 'transcript' ? stepCount : list.cursor.rows.length) || 2,
		clearSearch: () => setSearch(''),
		isOpening,
		/** When a session of this project was last written. */
		lastWrittenAt,
		openNamed,
		reportSearch,
		selectedScopes,
		reveal,
	};
}

export const [SessionsProvider, useSessions] = shareHook(useSessionsState);

/** Gives the way to have these sessions scanned, and kept so while they change. */
export function useScanned(): (sessionKeys: readonly string[]) => void {
	const {request} = useSessions();
	const asked = useRef('');
	return sessionKeys => {
		const wanted = [...new Set(sessionKeys)];
		if (wanted.join('\0') !== asked.current) void request(browser => browser.want(wanted));
		asked.current = wanted.join('\0');
	};
}
