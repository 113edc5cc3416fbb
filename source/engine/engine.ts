/**
 * Joins the recorder, the servers and the agents into one timeline. The screen, `watch` and the socket are views of it.
 * Invariant: one part's failure leaves the others running.
 */
import {EventEmitter} from 'node:events';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {isDeepStrictEqual} from 'node:util';
import {inTime} from '../base/in-time.js';
import {claudeDir} from '../base/places.js';
import {startWorker} from '../base/worker-calls.js';
import type {Edit} from '../history/types.js';
import {unknownDisabled} from '../lsp/disabled-names.js';
import type {Unchecked} from '../lsp/types.js';
import {followAgentCalls} from '../transcripts/follow-calls.js';
import type {FileChange} from '../watch/types.js';
import {Authors} from './agents/authors.js';
import {AgentDesk} from './agents/desk.js';
import {SubagentStarts} from './agents/subagent-starts.js';
import {type CheckReport, checkReport, uncheckedNow} from './check-report.js';
import {textOfVersion} from './checked-text.js';
import {Checks} from './checks.js';
import type {Config} from './config.js';
import type {EngineEvent, Settled} from './events.js';
import {Feed} from './feed.js';
import {FileNames} from './file-names.js';
import {GreenMoment} from './green.js';
import {Health} from './health.js';
import type {OpenOutcome, Recorder, RecorderEvent} from './recorder/types.js';
import {recorderOptions} from './recorder-options.js';
import {Timeline} from './timeline.js';

// A check that is under way belongs to the present state, but a key must not wait long for it.
const BASELINE_PATIENCE_MS = 2000;

export class Engine extends EventEmitter<{event: [EngineEvent]; change: []}> {
	readonly #worker = startWorker<Recorder, RecorderEvent>('recorder', {
		onEvent: event => this.#receive(event),
		onCrash: error => this.#recorderCrashed(error),
	});
	readonly recorder = this.#worker.call;
	readonly timeline = new Timeline(notes => this.#store(this.recorder.annotate(notes)));
	readonly names = new FileNames();
	readonly health = new Health(trouble => this.#announce({kind: 'trouble', trouble}));
	readonly desk = new AgentDesk(this);
	readonly checks: Checks;
	readonly authors: Authors;
	readonly subagents: SubagentStarts;
	readonly feed: Feed;
	readonly #green = new GreenMoment(editId => this.#store(this.recorder.markGreen(editId)));

	/** Until the first snapshot is stored. */
	snapshot: {done: number; total: number} | undefined = {done: 0, total: 0};
	/** The latest edit from before this run. */
	startEditId = 0;
	/** Resolves once the log has been read. */
	opened: Promise<unknown> = Promise.resolve();
	#ready: Promise<unknown> = Promise.resolve();
	#lastSettled: (Settled & {revision: number}) | undefined;
	#stopFollowing: (() => void) | undefined;
	#rebaselinedAt = 0;
	#isStopping = false;

	constructor(
		readonly root: string,
		readonly config: Config,
	) {
		super();
		const versions = (id: number) => this.recorder.versions(id).catch(() => undefined);
		this.checks = new Checks(root, config, {
			catchUp: () => this.catchUp(),
			onChange: what => this.#checksChanged(what),
			diff: id => this.recorder.diff(id).catch(() => undefined),
			textBefore: id => versions(id).then(found => textOfVersion(found?.before)),
			onEffect: ({editId: id, change}) =>
				this.timeline.annotate({id, [change]: (this.timeline.get(id)?.[change] ?? 0) + 1}),
		});
		this.subagents = new SubagentStarts(root, {
			note: key => this.recorder.note(key).catch(() => undefined),
			keepNote: (key, value) => this.keepNote(key, value),
		});
		this.authors = new Authors(root, this.timeline, {
			versions,
			expectCall: (path, call) => this.#store(this.recorder.expectCall(path, call)),
			startOf: agent => this.subagents.of(agent),
			onChange: () => this.changed(),
		});
		this.feed = new Feed(this.checks.ledger, this.uriOf, entry => this.#announce({kind: 'feed', entry}));
	}

	readonly uriOf = (path: string): string => pathToFileURL(join(this.root, path)).href;

	/** Takes the project's store. Nothing is watched or started yet. */
	open(): Promise<OpenOutcome> {
		return this.recorder.open(recorderOptions(this.root, this.config));
	}

	/** Resolves once every change can be undone; rejects with a trouble if the tree is refused. */
	async run(): Promise<void> {
		const follow = {claudeDir: claudeDir(), root: this.root, since: Date.now()};
		this.opened = this.recorder.edits().then(edits => {
			this.timeline.add(edits);
			this.startEditId = this.timeline.latestId;
		});
		const watching = this.opened.then(() => this.recorder.watch());
		this.#ready = watching;
		const {files} = await watching;
		if (this.#isStopping) return;
		this.snapshot = undefined;
		this.#stopFollowing = followAgentCalls(follow, call => this.authors.callSeenInTranscript(call));
		this.#announce({kind: 'ready', files});
		for (const trouble of unknownDisabled(this.config.disabledServers)) this.health.add(trouble);
		this.#noteIfSettled();
	}

	/** Resolves once every change now on disk is recorded and known to the servers. Never rejects. */
	async catchUp(): Promise<void> {
		try {
			await this.#ready;
			await this.checks.catchUp(this.recorder.catchUp());
			this.#green.confirm();
		} catch (error) {
			this.#recorderCrashed(error);
		}
	}

	/** Resolves once the store, too, has the authors and counts that are known so far. */
	async flush(): Promise<void> {
		await this.authors.done;
		this.timeline.flush();
	}

	async check(all: boolean, limitMs: number): Promise<CheckReport> {
		const isLate = !(await inTime(
			this.catchUp().then(() => this.checks.whenChecked()),
			limitMs,
		));
		return checkReport(this.checks, {all, isLate, blindness: this.health.blindness});
	}

	/** Whether results may still change without another edit. */
	get isChecking(): boolean {
		return this.snapshot !== undefined || this.checks.isBusy;
	}

	unchecked(): Unchecked[] {
		return this.snapshot ? [] : uncheckedNow(this.checks.servers, {blindness: this.health.blindness});
	}

	/** The problems of edits up to this one count as old. */
	get baselineEditId(): number {
		return Math.max(this.startEditId, this.#rebaselinedAt);
	}

	async takeAsBaseline(): Promise<void> {
		await inTime(
			this.catchUp().then(() => this.checks.whenChecked()),
			BASELINE_PATIENCE_MS,
		);
		this.checks.takeAsBaseline();
		this.#rebaselinedAt = this.timeline.latestId;
		this.#checksChanged('status');
	}

	keepNote(key: string, value: string): void {
		this.#store(this.recorder.setNote(key, value));
	}

	changed(): void {
		this.emit('change');
	}

	async stop(): Promise<void> {
		if (this.#isStopping) return;
		this.#isStopping = true;
		this.#stopFollowing?.();
		this.feed.stop();
		const closeStore = async () => {
			if (!this.snapshot) await this.catchUp();
			this.#green.confirm();
			await this.flush();
			await this.recorder.close();
		};
		await Promise.allSettled([this.checks.servers.stop(), closeStore()]);
		await this.#worker.stop();
	}

	#receive(event: RecorderEvent): void {
		switch (event.kind) {
			case 'listed':
				for (const path of event.files) this.names.change(path, 1);
				if (!this.#isStopping) this.checks.servers.start(event.files);
				break;
			case 'progress':
				if (this.snapshot) this.snapshot = event;
				break;
			case 'batch':
				if (!this.#isStopping) this.checks.servers.filesLeft(event.left);
				this.#batchRecorded(event.changes, event.edits);
				break;
			case 'revised':
				this.timeline.revise(event.edits, event.droppedIds);
				break;
			case 'health':
				this.health.report(event.storing, event.troubles);
		}
		this.changed();
	}

	#batchRecorded(changes: readonly FileChange[], edits: readonly Edit[]): void {
		this.timeline.add(edits);
		this.startEditId = edits.findLast(edit => edit.offline)?.id ?? this.startEditId;
		this.#green.editsRecorded(edits);
		this.authors.editsRecorded(edits);
		for (const edit of edits) this.#announce({kind: 'edit', edit});
		for (const {path, kind} of changes)
			if (kind !== 'changed') this.names.change(path, kind === 'created' ? 1 : -1);
		if (this.#isStopping) return;
		this.checks.filesChanged(changes, edits);
		this.#noteIfSettled();
	}

	#checksChanged(what: 'results' | 'checked' | 'status'): void {
		if (this.#isStopping) return;
		if (what === 'results') this.feed.drainSoon();
		if (what === 'checked') this.feed.drain();
		if (what !== 'results') this.#noteIfSettled();
		this.changed();
	}

	#noteIfSettled(): void {
		if (this.isChecking) return;
		const {latestId} = this.timeline;
		const {errors, warnings} = this.checks.counts();
		const complete = !this.unchecked().some(each => each.incomplete);
		const settled = {editId: latestId > this.startEditId ? latestId : null, errors, warnings, complete};
		if (isDeepStrictEqual({...settled, revision: this.checks.revision}, this.#lastSettled)) return;
		this.#lastSettled = {...settled, revision: this.checks.revision};
		const isAsLeft = settled.editId === null && this.timeline.get(latestId)?.offline === false;
		if (complete && errors === 0 && this.health.storing) this.#green.settledClean(latestId, isAsLeft);
		this.#announce({kind: 'settled', ...settled});
	}

	/** Events wait for the authors of the edits before them, which keeps their order. */
	#announce(event: EngineEvent): void {
		void this.authors.done.then(() => this.emit('event', event));
		this.changed();
	}

	#recorderCrashed(error: unknown): void {
		if (!this.#isStopping) this.health.recorderCrashed(error);
	}

	/** A write that fails shows in the recorder's own health report. */
	#store(write: Promise<void>): void {
		write.catch(() => {});
	}
}
