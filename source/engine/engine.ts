/**
 * Joins the recorder, the servers and the agents into one model.
 * Invariant: one part's failure leaves the others running.
 */
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {isDeepStrictEqual} from 'node:util';
import {FileNames} from '../agents/answers/file-names.js';
import {Attribution} from '../agents/authors/attribution.js';
import {NameTracker} from '../agents/authors/name-tracker.js';
import {SubagentStarts} from '../agents/authors/subagent-starts.js';
import {EarlierChecks} from '../checks/baseline/earlier-check.js';
import {BROKEN_NOTE, BrokenMoments} from '../checks/broken-moments.js';
import {uncheckedNow} from '../checks/check-report.js';
import {textOfVersion} from '../checks/checked-text.js';
import {Checks} from '../checks/checks.js';
import {Feed} from '../checks/feed.js';
import {GreenMoment} from '../checks/green.js';
import type {Recorder} from '../history/recorder/create-recorder.js';
import type {OpenOutcome, RecorderEvent} from '../history/recorder/types.js';
import {Timeline} from '../history/timeline.js';
import type {FileChange} from '../history/watch/types.js';
import {unknownDisabled} from '../languages/disabled-names.js';
import {languagesFor} from '../languages/languages-for.js';
import type {TranscriptSource, WritingCall} from '../model/agent-events.js';
import {type AgentId, sessionIdsOf} from '../model/agent-id.js';
import type {Config} from '../model/config.js';
import {countProblems} from '../model/counts.js';
import type {Edit} from '../model/edits.js';
import type {EngineEvent} from '../model/events.js';
import type {Model} from '../model/model.js';
import type {Unchecked} from '../model/problems.js';
import {TEST_RUNS_NOTE} from '../model/test-runs.js';
import {logBug} from '../system/bug-log.js';
import {inTime} from '../system/in-time.js';
import {startWorker} from '../system/worker-calls.js';
import {COMMENTS_NOTE, Comments} from '../turns/comments.js';
import {TestRuns} from '../turns/test-runs/test-runs.js';
import {Health} from './health.js';
import {ModelStore} from './model-store.js';
import {recorderOptions} from './recorder-options.js';

// A check that is under way belongs to the present state, but a key must not wait long for it.
const BASELINE_PATIENCE_MS = 2000;

export class Engine {
	readonly #worker = startWorker<Recorder, RecorderEvent>('recorder', {
		onEvent: event => this.checks.guard(() => this.#receive(event)),
		onCrash: error => {
			this.#isRecorderGone = true;
			this.#recorderFailed(error);
		},
	});
	readonly recorder = this.#worker.call;
	readonly model = new ModelStore(() => this.#buildModel());
	readonly health = new Health(error => this.#announce({kind: 'error', error}));
	readonly timeline: Timeline;
	readonly green = new GreenMoment(editId => {
		void this.#unlessFailed(this.recorder.markGreen(editId));
		this.model.changed();
	});
	readonly comments = new Comments(stored => {
		this.keepNote(COMMENTS_NOTE, stored);
		this.model.changed();
	});
	readonly brokenMoments = new BrokenMoments(stored => this.keepNote(BROKEN_NOTE, stored));
	readonly testRuns: TestRuns;
	readonly fileNames = new FileNames();
	readonly checks: Checks;
	readonly attribution: Attribution;
	readonly subagents: SubagentStarts;
	readonly feed: Feed;
	readonly #names: NameTracker;
	readonly #earlierChecks: EarlierChecks;
	readonly #listeners = new Set<(event: EngineEvent) => void>();

	/** The latest edit and problem that earlier runs have stored. */
	atStart = {editId: 0, problemId: 0};
	/** Whether no earlier run has stored a baseline, so that this one starts from the tree as it finds it. */
	isFirstRun = true;
	/** When every change could first be undone. */
	readyAt: number | undefined;
	lastHookAt: number | undefined;
	/** Resolves once the log has been read. */
	opened: Promise<unknown> = Promise.resolve();
	#ready: Promise<unknown> = Promise.resolve();
	#snapshot: Model['snapshot'] = {done: 0, total: 0};
	#lastSettled: unknown;
	#markedAt = 0;
	#stopFollowing: (() => void) | undefined;
	/** The latest edit that was made before this run, recorded then or not. */
	#startEditId = 0;
	#isStopping = false;
	#isRecorderGone = false;

	constructor(
		readonly root: string,
		readonly config: Config,
		readonly transcripts: TranscriptSource,
	) {
		const onBug = this.health.reportBug;
		this.timeline = new Timeline(config.editsPerFile, {
			save: notes => void this.#unlessFailed(this.recorder.annotate(notes)),
			onChange: () => this.model.changed(),
		});
		this.testRuns = new TestRuns(root, this.timeline, stored => {
			this.keepNote(TEST_RUNS_NOTE, stored);
			this.model.changed();
		});
		const versions = (id: number) => this.#unlessFailed(this.recorder.versions(id));
		const languages = languagesFor(config);
		this.#earlierChecks = new EarlierChecks(root, languages, this.recorder);
		this.checks = new Checks(root, config, languages, {
			resultsAt: (editId, server) => this.#earlierChecks.resultsAt(editId, server),
			catchUp: () => this.catchUp(),
			onChange: what => this.#checksChanged(what),
			diff: id => this.#unlessFailed(this.recorder.diff(id)),
			textBefore: id => versions(id).then(found => textOfVersion(found?.before)),
			onEffect: effect => this.timeline.countEffect(effect),
			onBug,
		});
		this.subagents = new SubagentStarts(transcripts, this);
		this.attribution = new Attribution(root, this.timeline, {
			versions,
			expectCall: (path, call) => void this.#unlessFailed(this.recorder.expectCall(path, call)),
			startOf: agent => this.subagents.of(agent),
			onAuthor: agent => this.agentSeen(agent),
			onBug,
		});
		this.#names = new NameTracker(transcripts, {onChange: () => this.model.changed(), onBug});
		this.feed = new Feed(this.checks, this.uriOf, entry => this.#announce({kind: 'feed', entry}));
	}

	readonly uriOf = (path: string): string => pathToFileURL(join(this.root, path)).href;

	readonly onEvent = (listener: (event: EngineEvent) => void): (() => void) => {
		this.#listeners.add(listener);
		return () => void this.#listeners.delete(listener);
	};

	/** Takes the project's store. Nothing is watched or started yet. */
	open(): Promise<OpenOutcome> {
		return this.recorder.open(recorderOptions(this.root, this.config));
	}

	/** Resolves once every change can be undone; rejects with an error if the tree is refused. */
	async run(): Promise<void> {
		const startedAt = Date.now();
		this.opened = this.#load();
		const watching = this.opened.then(() => this.recorder.watch());
		this.#ready = watching;
		const {files} = await watching;
		if (this.#isStopping) return;
		this.#snapshot = undefined;
		this.readyAt = Date.now();
		this.saveBaselines();
		this.#stopFollowing = this.transcripts.follow(this.attribution.transcriptsWantedSince(startedAt), {
			onCall: call => {
				this.attribution.callSeenInTranscript(call);
				void this.noteIfTestRun(call);
			},
			onWritten: sessionId => this.#names.refresh(sessionId),
			onBug: this.health.reportBug,
		});
		this.#names.want(sessionIdsOf(this.timeline.edits));
		this.#announce({kind: 'ready', files});
		// These are about the config, so they stay out of the model's errors.
		for (const error of unknownDisabled(this.config.disabledServers)) this.#announce({kind: 'error', error});
		this.#noteIfSettled();
	}

	/** Resolves once every change now on disk is recorded and known to the servers. Never rejects. */
	async catchUp(): Promise<void> {
		try {
			await this.#ready;
			await this.checks.catchUp(this.recorder.catchUp());
			this.green.confirm();
		} catch (error) {
			this.#recorderFailed(error);
		}
	}

	/** Resolves once the store, too, has the authors and counts that are known so far. */
	async flush(): Promise<void> {
		await this.attribution.done;
		this.timeline.flush();
	}

	/** Resolves to whether every change now on disk was checked in that time. */
	checkedWithin(limitMs: number, withAudit = false): Promise<boolean> {
		const check = async () => {
			await this.catchUp();
			if (withAudit) await this.checks.servers.auditNow();
			await this.checks.whenChecked();
		};
		return inTime(check(), limitMs);
	}

	async takeAsBaseline(): Promise<void> {
		await this.checkedWithin(BASELINE_PATIENCE_MS);
		this.checks.baselines.take(this.timeline.latestId);
		this.#checksChanged('checked');
	}

	restoreBaseline(): void {
		this.checks.baselines.restoreFirst();
		this.green.restoreBaseline();
		this.#checksChanged('checked');
	}

	saveBaselines(): void {
		if (this.readyAt === undefined) return;
		const saving = this.checks.baselines.save(this.green.editIdByFirstBaseline, (...values) =>
			this.#unlessFailed(this.recorder.saveBaselines(...values)),
		);
		saving.catch(error => this.health.reportBug(error, 'storing the baseline'));
	}

	note(key: string): Promise<string | undefined> {
		return this.#unlessFailed(this.recorder.note(key));
	}

	keepNote(key: string, value: string): void {
		void this.#unlessFailed(this.recorder.setNote(key, value));
	}

	/** Never rejects. */
	async noteIfTestRun(call: WritingCall): Promise<void> {
		await this.attribution.done;
		try {
			this.testRuns.callEnded(call);
		} catch (error) {
			this.health.reportBug(error, 'noting a test run');
		}
	}

	agentSeen({sessionId}: AgentId): void {
		this.#names.want([sessionId]);
		this.model.changed();
	}

	async stop(): Promise<void> {
		if (this.#isStopping) return;
		this.#isStopping = true;
		this.#stopFollowing?.();
		this.feed.stop();
		const stopEarlierChecks = this.#earlierChecks.stop();
		const closeStore = async () => {
			if (!this.#snapshot) await this.catchUp();
			this.green.confirm();
			this.saveBaselines();
			await Promise.all([this.flush(), stopEarlierChecks]);
			await this.recorder.close();
		};
		const stopServers = this.checks.servers.stop().catch(error => logBug(error, 'stopping the servers'));
		await Promise.all([stopServers, this.#unlessFailed(closeStore())]);
		this.#isRecorderGone = true;
		await this.#worker.stop();
	}

	async #load(): Promise<void> {
		const {recorder, timeline, checks} = this;
		const reads = [
			recorder.edits(),
			recorder.greenEditId(),
			recorder.baselines(),
			Promise.all([COMMENTS_NOTE, TEST_RUNS_NOTE, BROKEN_NOTE].map(key => recorder.note(key))),
		] as const;
		const [edits, greenEditId, saved, notes] = await Promise.all([...reads, this.#earlierChecks.removeCopy()]);
		const [comments, testRuns, brokenMoments] = notes;
		this.comments.load(comments);
		this.testRuns.load(testRuns);
		this.brokenMoments.load(brokenMoments, saved?.checkedThrough ?? 0);
		timeline.add(edits);
		this.isFirstRun = !saved;
		if (saved) checks.load(saved, edits);
		this.#startsAfter(timeline.latestId);
		this.atStart = {editId: timeline.latestId, problemId: checks.lastProblemId};
		this.green.load(greenEditId, checks.baselines.taken ? saved?.firstGreenEditId : greenEditId);
		this.model.changed();
	}

	#startsAfter(editId: number): void {
		this.#startEditId = editId;
		if (!this.isFirstRun) return;
		this.checks.baselines.first.editId = editId;
		this.checks.baselines.checkedThrough = editId;
	}

	get #isChecking(): boolean {
		return this.#snapshot !== undefined || this.checks.isBusy;
	}

	get #unchecked(): Unchecked[] {
		return this.#snapshot ? [] : uncheckedNow(this.checks, {watchFailure: this.health.watchFailure});
	}

	#buildModel(): Model {
		const {checks, health, timeline} = this;
		return {
			root: this.root,
			snapshot: this.#snapshot,
			isStoring: health.isStoring,
			errors: health.errors,
			edits: timeline.edits,
			editedFiles: timeline.files,
			isChecking: this.#isChecking,
			problemFiles: checks.problemFiles,
			counts: countProblems(checks.problemFiles),
			servers: checks.servers.statuses(),
			unchecked: this.#unchecked,
			baselineEditId: checks.baselines.current.editId,
			canRestoreBaseline: checks.baselines.taken !== undefined,
			greenEditId: this.green.editId,
			markedAt: this.#markedAt,
			comments: this.comments.waiting,
			testRuns: this.testRuns.all,
			feed: this.feed.entries,
			agentNames: this.#names.names,
			lastHookAt: this.lastHookAt,
		};
	}

	#receive(event: RecorderEvent): void {
		this.model.changed();
		switch (event.kind) {
			case 'listed':
				for (const path of event.files) this.fileNames.change(path, 1);
				if (!this.#isStopping) this.checks.servers.start(event.files);
				break;
			case 'progress':
				if (this.#snapshot) this.#snapshot = {done: event.done, total: event.total};
				break;
			case 'batch':
				if (!this.#isStopping) this.checks.servers.filesLeft(event.left);
				this.#batchRecorded(event.changes, event.edits);
				break;
			case 'revised':
				this.timeline.revise(event.edits, event.droppedIds);
				break;
			case 'marked':
				this.#markedAt = Math.max(this.#markedAt + 1, Date.now());
				break;
			case 'health':
				this.health.report(event.storing, event.errors);
		}
	}

	#batchRecorded(changes: readonly FileChange[], edits: readonly Edit[]): void {
		this.timeline.add(edits);
		const isFromBeforeStart = this.readyAt === undefined && edits.every(edit => edit.offline);
		if (isFromBeforeStart && edits.length > 0) this.#startsAfter(this.timeline.latestId);
		this.green.editsRecorded(edits);
		this.attribution.editsRecorded(edits);
		for (const edit of edits) this.#announce({kind: 'edit', edit});
		for (const {path, kind} of changes)
			if (kind !== 'changed') this.fileNames.change(path, kind === 'created' ? 1 : -1);
		if (this.#isStopping) return;
		// With no baseline from before, what changed while nothing ran is part of the first.
		this.checks.filesChanged(changes, isFromBeforeStart && this.isFirstRun ? [] : edits);
		this.#noteIfSettled();
	}

	#checksChanged(what: 'results' | 'checked' | 'status'): void {
		if (this.#isStopping) return;
		this.model.changed();
		if (what === 'results') this.feed.drainSoon();
		if (what === 'checked') this.feed.drain();
		if (what !== 'results') this.#noteIfSettled();
		if (what === 'checked') this.saveBaselines();
	}

	#noteIfSettled(): void {
		if (this.#isChecking) return;
		const {checks, timeline} = this;
		const {latestId} = timeline;
		const {errors, warnings} = countProblems(checks.problemFiles);
		const complete = !this.#unchecked.some(each => each.incomplete);
		const settled = {editId: latestId > this.#startEditId ? latestId : null, errors, warnings, complete};
		const isClean = {current: errors === 0, first: countProblems(checks.problemFilesByFirstBaseline).errors === 0};
		const state = [settled, isClean.first, checks.revision];
		if (isDeepStrictEqual(state, this.#lastSettled)) return;
		this.#lastSettled = state;
		checks.baselines.checkedThrough = latestId;
		this.saveBaselines();
		this.brokenMoments.settled(latestId, checks.problemFiles, server => checks.servers.isLinter(server));
		const isAsLastRunLeft = this.isFirstRun && settled.editId === null && timeline.get(latestId)?.offline === false;
		if (complete && this.health.isStoring) {
			const {editId: baselineId} = checks.baselines.first;
			if (this.isFirstRun && latestId > baselineId) this.green.baselineFound(baselineId);
			this.green.settled(latestId, isClean, isAsLastRunLeft);
		}
		this.#announce({kind: 'settled', ...settled});
	}

	/** Events wait for the authors of the edits before them, which keeps their order. */
	#announce(event: EngineEvent): void {
		this.model.changed();
		const emit = () => {
			const edit = event.kind === 'edit' ? this.timeline.get(event.edit.id) : undefined;
			for (const listener of this.#listeners) listener(edit ? {kind: 'edit', edit} : event);
		};
		this.attribution.done.then(emit).catch(error => this.health.reportBug(error, 'passing on an event'));
	}

	#recorderFailed(error: unknown): void {
		if (!this.#isStopping) this.health.recorderFailed(error);
	}

	/** The recorder reports a failing disk in its own health, so a call is rejected only by a bug or a stopped thread. */
	async #unlessFailed<Result>(call: Promise<Result>): Promise<Result | undefined> {
		try {
			return await call;
		} catch (error) {
			if (!this.#isRecorderGone) this.health.reportBug(error, 'using the history');
			return undefined;
		}
	}
}
