import {useEffect, useState, useSyncExternalStore} from 'react';
import type {ClientInfo, SessionEntry, SessionOutline} from '../../model/sessions.js';
import type {BrowserActions, BrowserEvent, StartBrowser, TranscriptView} from '../../model/transcript-browser.js';
import {logBug} from '../../system/bug-log.js';
import type {ErrorMessage} from '../../system/errors.js';
import {inTime} from '../../system/in-time.js';
import type {Remote} from '../../system/remote.js';
import {usePacedStore} from '../hooks/use-paced-store.js';
import {useReportFailure} from '../hooks/use-terminal-input.js';
import {createStore} from '../state/store.js';

/** How long a key waits for its answer before the next key may overtake it. */
const PATIENCE_MS = 250;

export interface BrowserState {
	clients: readonly ClientInfo[];
	/** Both by the session's key. */
	entries: ReadonlyMap<string, SessionEntry>;
	outlines: ReadonlyMap<string, SessionOutline>;
	isListed: boolean;
	/** The open transcript. */
	view?: TranscriptView;
	/** Set if the thread has crashed. */
	error?: ErrorMessage;
}

export interface BrowserRequests {
	browser: Remote<BrowserActions>;
	/** Resolves with the work, or sooner if that is slow, and never rejects: a failure goes to the footer. */
	request(work: (browser: Remote<BrowserActions>) => Promise<unknown>): Promise<unknown>;
	listAll(): Promise<unknown>;
}

function withEvent(state: BrowserState, event: Exclude<BrowserEvent, {kind: 'clients'}>): BrowserState {
	if (event.kind === 'view') return {...state, view: event.view};
	if (event.kind === 'outline') {
		const isSame = JSON.stringify(event.outline) === JSON.stringify(state.outlines.get(event.sessionKey));
		return isSame ? state : {...state, outlines: new Map(state.outlines).set(event.sessionKey, event.outline)};
	}
	const entries = new Map(state.entries);
	const outlines = new Map(state.outlines);
	for (const entry of event.changed) entries.set(entry.sessionKey, entry);
	for (const key of event.removed) {
		entries.delete(key);
		outlines.delete(key);
	}
	return {...state, entries, outlines, isListed: event.isListed};
}

function connect(startBrowser: StartBrowser, report: (error: unknown) => void) {
	const store = createStore<BrowserState>({clients: [], entries: new Map(), outlines: new Map(), isListed: false});
	let isRunning = true;
	let clients: readonly ClientInfo[] = [];
	const worker = startBrowser({
		onEvent(event) {
			// Frames are paced, so one for the clients alone would hold back the first sessions.
			if (event.kind === 'clients') clients = event.clients;
			else store.set(withEvent({...store.get(), clients}, event));
		},
		onCrash(crash) {
			isRunning = false;
			const error = logBug(crash, 'reading transcripts');
			store.set({...store.get(), entries: new Map(), view: undefined, error});
		},
	});
	function reportUnlessEnded(error: unknown): void {
		if (isRunning) report(error);
	}
	const requests: BrowserRequests = {
		browser: worker.call,
		request: work => inTime(work(worker.call).catch(reportUnlessEnded), PATIENCE_MS),
		listAll() {
			store.set({...store.get(), isListed: false});
			return requests.request(browser => browser.list(true));
		},
	};
	function stop(): void {
		isRunning = false;
		void worker.stop();
	}
	return {store, requests, stop};
}

/** One thread serves the component for as long as it is mounted. */
export function useBrowser(startBrowser: StartBrowser): BrowserState & BrowserRequests {
	const report = useReportFailure();
	const [{store, requests, stop}] = useState(() => connect(startBrowser, report));
	useEffect(() => {
		void requests.request(browser => browser.list(false));
		return stop;
	}, [requests, stop]);
	const paced = usePacedStore(store.subscribe, store.get);
	return {...useSyncExternalStore(paced.subscribe, paced.get), ...requests};
}
