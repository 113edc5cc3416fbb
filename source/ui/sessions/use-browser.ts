/** The thread that reads transcripts, and what it has told the screen so far. No file is read on this thread. */
import {setEnvironmentData} from 'node:worker_threads';
import {useEffect, useState, useSyncExternalStore} from 'react';
import {logBug} from '../../system/bug-log.js';
import type {ErrorMessage} from '../../system/errors.js';
import {inTime} from '../../system/in-time.js';
import type {Remote} from '../../system/remote.js';
import {startWorker} from '../../system/worker-calls.js';
import type {Browser} from '../../transcripts/browser/browser.js';
import type {BrowserEvent, TranscriptView} from '../../model/transcript-browser.js';
import type {SessionEntry} from '../../agents/claude-code/transcripts/sessions/entries.js';
import type {Outline} from '../../agents/claude-code/transcripts/sessions/outline.js';
import {usePacedStore} from '../hooks/use-paced-store.js';
import {useReportFailure} from '../hooks/use-terminal-input.js';
import {createStore} from '../state/store.js';

/** How long a key waits for its answer before the next key may overtake it. */
const PATIENCE_MS = 250;

export interface BrowserState {
	/** Both by the session's path. */
	entries: ReadonlyMap<string, SessionEntry>;
	outlines: ReadonlyMap<string, Outline>;
	isListed: boolean;
	/** The open transcript. */
	view?: TranscriptView;
	/** Set if the thread has crashed. */
	error?: ErrorMessage;
}

export interface BrowserRequests {
	browser: Remote<Browser>;
	/** Resolves with the work, or sooner if that is slow. It never rejects: a failure goes to the footer. */
	request(work: (browser: Remote<Browser>) => Promise<unknown>): Promise<unknown>;
	listAll(): Promise<unknown>;
}

function withEvent(state: BrowserState, event: BrowserEvent): BrowserState {
	if (event.kind === 'view') return {...state, view: event.view};
	if (event.kind === 'outline') {
		const isSame = JSON.stringify(event.outline) === JSON.stringify(state.outlines.get(event.path));
		return isSame ? state : {...state, outlines: new Map(state.outlines).set(event.path, event.outline)};
	}
	const [entries, outlines] = [new Map(state.entries), new Map(state.outlines)];
	for (const entry of event.changed) entries.set(entry.path, entry);
	for (const path of event.removed) {
		entries.delete(path);
		outlines.delete(path);
	}
	return {...state, entries, outlines, isListed: event.isListed};
}

function startBrowser(claudeDir: string, root: string, report: (error: unknown) => void) {
	const store = createStore<BrowserState>({entries: new Map(), outlines: new Map(), isListed: false});
	// A new thread gets a copy of this.
	setEnvironmentData('transcripts', {claudeDir, root});
	let isRunning = true;
	const worker = startWorker<Browser, BrowserEvent>('transcripts', {
		onEvent: event => store.set(withEvent(store.get(), event)),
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
export function useBrowser(claudeDir: string, root: string): BrowserState & BrowserRequests {
	const report = useReportFailure();
	const [{store, requests, stop}] = useState(() => startBrowser(claudeDir, root, report));
	useEffect(() => {
		void requests.request(browser => browser.list(false));
		return stop;
	}, [requests, stop]);
	const paced = usePacedStore(store.subscribe, store.get);
	return {...useSyncExternalStore(paced.subscribe, paced.get), ...requests};
}
