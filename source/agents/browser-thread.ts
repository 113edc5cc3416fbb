import {setEnvironmentData} from 'node:worker_threads';
import type {BrowserActions, BrowserEvent, StartBrowser} from '../model/transcript-browser.js';
import {startWorker} from '../system/worker-calls.js';

/** Parsed lines are garbage at once. With the default they fill 30 MB more, which a quiet thread keeps. */
const LIMITS = {maxYoungGenerationSizeMb: 6};

/** The browser of all clients' transcripts, in a thread of its own, so that the screen never waits for a file. */
export function browserThread(root: string): StartBrowser {
	return listeners => {
		// A new thread gets a copy of this.
		setEnvironmentData('transcripts', {root});
		return startWorker<BrowserActions, BrowserEvent>('transcripts', listeners, LIMITS);
	};
}
