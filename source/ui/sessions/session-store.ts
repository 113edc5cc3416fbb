/** What the browser's thread has told the screen so far. The thread starts when it is first needed. */
import {setEnvironmentData} from 'node:worker_threads';
import {inTime} from '../../base/in-time.js';
import type {Remote} from '../../base/remote.js';
import {messageOf, type Trouble} from '../../base/trouble.js';
import {type RunningWorker, startWorker} from '../../base/worker-calls.js';
import type {Browser} from '../../transcripts/browser/browser.js';
import type {BrowserEvent, TranscriptView} from '../../transcripts/browser/types.js';
import type {SessionEntry} from '../../transcripts/sessions/entries.js';
import type {TranscriptRef} from '../../transcripts/sessions/locate.js';
import type {AgentNode, Outline} from '../../transcripts/sessions/outline.js';
import type {PaneHost} from '../pane.js';

/** How long a key waits for its answer before the next key may overtake it. */
const PATIENCE_MS = 250;

export class SessionStore {
	readonly entries = new Map<string, SessionEntry>();
	readonly outlines = new Map<string, Outline>();
	view: TranscriptView | undefined;
	isListed = false;
	/** Set if the thread has crashed. */
	trouble: Trouble | undefined;
	/** Rises whenever the entries or the outlines change. */
	version = 0;
	#worker: RunningWorker<Browser> | undefined;
	#wanted = '';
	#isStopped = false;

	constructor(
		readonly host: PaneHost,
		readonly claudeDir: string,
		readonly root: string,
	) {}

	get browser(): Remote<Browser> {
		if (this.#isStopped && !this.#worker) throw new Error('The Sessions pane has been stopped.');
		// A new thread gets a copy of this.
		setEnvironmentData('transcripts', {claudeDir: this.claudeDir, root: this.root});
		this.#worker ??= startWorker<Browser, BrowserEvent>('transcripts', {
			onEvent: event => this.#take(event),
			onCrash: error => this.#crashed(error),
		});
		return this.#worker.call;
	}

	/** Resolves with the work, or sooner if that is slow. It never rejects: a failure goes to the footer. */
	async request(work: (browser: Remote<Browser>) => Promise<unknown>): Promise<void> {
		if (this.#isStopped || this.trouble) return;
		const done = work(this.browser).catch(error => this.#isStopped || this.host.say(messageOf(error)));
		await inTime(done, PATIENCE_MS);
	}

	/** Asks for these sessions to be scanned, and kept so while they change. */
	want(sessionPaths: string[]): void {
		const wanted = sessionPaths.join('\0');
		if (wanted !== this.#wanted) void this.request(browser => browser.want(sessionPaths));
		this.#wanted = wanted;
	}

	agentAt({sessionPath, path, agentId}: TranscriptRef): AgentNode | undefined {
		return this.outlines.get(sessionPath)?.agents.find(agent => agent.agentId === agentId && agent.path === path);
	}

	async stop(): Promise<void> {
		this.#isStopped = true;
		await this.#worker?.stop();
	}

	#take(event: BrowserEvent): void {
		if (this.#isStopped) return;
		if (event.kind === 'view') {
			this.view = event.view;
		} else if (event.kind === 'outline') {
			if (JSON.stringify(event.outline) === JSON.stringify(this.outlines.get(event.path))) return;
			this.outlines.set(event.path, event.outline);
			this.version++;
		} else {
			for (const entry of event.changed) this.entries.set(entry.path, entry);
			for (const path of event.removed) {
				this.entries.delete(path);
				this.outlines.delete(path);
			}
			this.isListed = event.isListed;
			this.version++;
		}
		this.host.redraw();
	}

	#crashed(error: Error): void {
		this.trouble = {cause: `Reading transcripts failed: ${error.message}`, nextStep: 'Start sidelight again.'};
		this.view = undefined;
		this.host.redraw();
	}
}
