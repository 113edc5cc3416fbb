/** Keeps the checks in step with a running history: what is old, what has been handed out, and when all has settled. */
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {isDeepStrictEqual} from 'node:util';
import {textOfVersion} from '../history/checked-text.js';
import type {LiveHistory} from '../history/live-history.js';
import type {FileChange} from '../history/watch/types.js';
import type {Config} from '../model/config.js';
import {countProblems} from '../model/counts.js';
import type {Edit} from '../model/edits.js';
import type {EngineEvent} from '../model/events.js';
import type {CheckReport, ProblemChange, Unchecked} from '../model/problems.js';
import {logBug} from '../system/bug-log.js';
import {inTime} from '../system/in-time.js';
import {EarlierChecks} from './baseline/earlier-check.js';
import {brokenStretch} from './broken-moments.js';
import {checkReport, uncheckedNow} from './check-report.js';
import {Checks} from './checks.js';
import {Feed} from './feed.js';
import {GreenMoment} from './green.js';
import type {CheckResources, Languages} from './servers/types.js';
import {WithheldFiles} from './withheld-files.js';

// A check that is under way belongs to the present state, but a key must not wait long for it.
const BASELINE_PATIENCE_MS = 2000;

interface Listener {
	onChange(): void;
	onEvent(event: EngineEvent): void;
}

/** Decides whether a problem that has gone was fixed, and credits its edit if so. */
export interface FixJudge {
	problemWent(problem: ProblemChange): void;
	isBusy: boolean;
	whenIdle(): Promise<void>;
	/** The latest edit that still hides a problem, or 0. */
	latestHidingId: number;
}

export class LiveChecks {
	readonly checks: Checks;
	readonly feed: Feed;
	readonly green: GreenMoment;
	/** The latest edit and problem that earlier runs have stored. */
	atStart = {editId: 0, problemId: 0};
	/** Whether no earlier run has stored a baseline, so that this one starts from the tree as it finds it. */
	isFirstRun = true;
	/** Resolves once every change can be undone. */
	watching: Promise<unknown> = Promise.resolve();
	readonly #earlierChecks: EarlierChecks;
	#lastSettled: unknown;
	/** The latest edit that was made before this run, recorded then or not. */
	#startEditId = 0;
	/** Whether files may have changed that the servers were not told of. */
	#hasUntoldChanges = false;

	constructor(
		private readonly root: string,
		config: Config,
		languages: Languages,
		readonly resources: Required<CheckResources>,
		private readonly history: LiveHistory,
		private readonly judge: FixJudge,
		private readonly listener: Listener,
	) {
		const {recorder, timeline, health} = history;
		const withheld = new WithheldFiles(root);
		this.#earlierChecks = new EarlierChecks(root, languages, recorder, withheld, resources.scheduler);
		this.checks = new Checks(root, config, languages, resources, withheld, {
			resultsAt: (editId, server) =>
				this.#earlierChecks.resultsAt(editId, server, this.checks.servers.filesReadBy(server)),
			catchUp: () => this.catchUp(),
			onChange: what => this.#checksChanged(what),
			diff: id => history.unlessFailed(recorder.diff(id)),
			textBefore: async id => textOfVersion((await history.unlessFailed(recorder.versions(id)))?.before),
			onEffect: effect => (effect.change === 'gone' ? judge.problemWent(effect) : timeline.countChange(effect)),
			onBug: health.reportBug,
		});
		this.feed = new Feed(this.checks, this.uriOf, entry => listener.onEvent({kind: 'feed', entry}));
		this.green = new GreenMoment(editId => {
			void history.unlessFailed(recorder.markGreen(editId));
			listener.onChange();
		});
	}

	readonly uriOf = (path: string): string => pathToFileURL(join(this.root, path)).href;

	get isChecking(): boolean {
		return this.history.snapshot !== undefined || this.checks.isBusy || this.judge.isBusy;
	}

	get unchecked(): Unchecked[] {
		const {snapshot, health} = this.history;
		return snapshot ? [] : uncheckedNow(this.checks, {watchFailure: health.watchFailure});
	}

	/** Goes on from earlier runs, whose edits are in the timeline. */
	async load(): Promise<void> {
		const {checks} = this;
		const {recorder, timeline} = this.history;
		const [greenEditId, saved, unfinished] = await Promise.all([
			recorder.greenEditId(),
			recorder.baselines(),
			recorder.unfinishedFiles(),
			this.#earlierChecks.removeCopy(),
		]);
		this.isFirstRun = !saved;
		checks.servers.wereEdited(unfinished ?? []);
		if (saved) checks.load(saved, timeline.edits);
		this.#startAfter(timeline.latestId);
		this.atStart = {editId: timeline.latestId, problemId: checks.lastProblemId};
		this.green.load(greenEditId, checks.baselines.taken ? saved?.firstGreenEditId : greenEditId);
	}

	batchRecorded(changes: readonly FileChange[], edits: readonly Edit[], left: readonly string[]): void {
		const {readyAt, isStopping, timeline} = this.history;
		const isFromBeforeStart = readyAt === undefined && edits.every(edit => edit.offline);
		if (isFromBeforeStart && edits.length > 0) this.#startAfter(timeline.latestId);
		this.green.editsRecorded(edits);
		this.#hasUntoldChanges ||= isStopping && changes.length + left.length > 0;
		if (isStopping) return;
		this.checks.servers.filesLeft(left.filter(path => !this.checks.withheld.forget(path)));
		// With no baseline from before, what changed while nothing ran is part of the first.
		this.checks.filesChanged(changes, isFromBeforeStart && this.isFirstRun ? [] : edits);
		this.noteIfSettled();
	}

	/** Resolves once every change now on disk is recorded and known to the servers. Never rejects. */
	async catchUp(): Promise<void> {
		try {
			await this.watching;
			await this.checks.catchUp(this.history.recorder.catchUp());
			this.green.confirm();
		} catch (error) {
			this.#hasUntoldChanges = true;
			this.history.fail(error);
		}
	}

	async check(all: boolean, limitMs: number, withAudit = false): Promise<CheckReport> {
		const checked = async () => {
			await this.catchUp();
			if (withAudit) await this.checks.servers.auditNow();
			await this.checks.whenChecked();
			await this.judge.whenIdle();
		};
		const isLate = !(await inTime(checked(), limitMs));
		return checkReport(this.checks, {all, isLate, watchFailure: this.history.health.watchFailure});
	}

	async takeAsBaseline(): Promise<void> {
		await this.check(false, BASELINE_PATIENCE_MS);
		this.checks.baselines.take(this.history.timeline.latestId);
		this.#checksChanged('checked');
	}

	restoreBaseline(): void {
		this.checks.baselines.restoreFirst();
		this.green.restoreBaseline();
		this.#checksChanged('checked');
	}

	/** The store has erased the past of a file or folder, or without one of all. */
	forgetPast(path?: string): void {
		if (path === undefined) this.green.load(undefined, undefined);
		this.checks.baselines.forgetPast(path ?? '');
		this.feed.clear();
		this.saveBaselines();
	}

	saveBaselines(): void {
		const {history} = this;
		if (history.readyAt === undefined) return;
		const saving = this.checks.baselines.save(this.green.editIdByFirstBaseline, (...values) =>
			history.unlessFailed(history.recorder.saveBaselines(...values)),
		);
		saving.catch(error => history.health.reportBug(error, 'storing the baseline'));
	}

	judgeIsIdle(): void {
		this.#checksChanged('status');
	}

	noteIfSettled(): void {
		if (this.isChecking) return;
		const {checks, history} = this;
		const {latestId} = history.timeline;
		const {errors, warnings} = countProblems(checks.problemFiles);
		const complete = !this.unchecked.some(each => each.incomplete);
		const settled = {editId: latestId > this.#startEditId ? latestId : null, errors, warnings, complete};
		const hidesNone = ({editId}: {editId: number}) => this.judge.latestHidingId <= editId;
		const isClean = {
			current: errors === 0 && hidesNone(checks.baselines.current),
			first: countProblems(checks.problemFilesByFirstBaseline).errors === 0 && hidesNone(checks.baselines.first),
		};
		const state = [settled, isClean, checks.revision];
		if (isDeepStrictEqual(state, this.#lastSettled)) return;
		this.#lastSettled = state;

		const broken = brokenStretch(checks.baselines.checkedThrough, latestId, checks.newCompilerErrors);
		if (broken) void history.unlessFailed(history.recorder.markBroken(broken));
		checks.baselines.checkedThrough = latestId;
		checks.baselines.wasComplete = complete;
		this.saveBaselines();
		if (complete && history.health.isStoring) {
			const {editId: baselineId} = checks.baselines.first;
			if (this.isFirstRun && latestId > baselineId) this.green.baselineFound(baselineId);
			this.green.settled(latestId, isClean);
		}
		this.listener.onEvent({kind: 'settled', ...settled});
	}

	/** Records what is still pending and stores what the next run needs, while the servers end. */
	async stop(): Promise<void> {
		this.feed.stop();
		this.resources.scheduler.stop();
		const {checks, history} = this;
		let storeResults = () => {};
		if (!history.snapshot && history.health.isStoring) {
			checks.guard(() => {
				storeResults = checks.servers.takeResults();
			});
		}
		const save = async () => {
			if (!history.snapshot) await this.catchUp();
			await this.judge.whenIdle();
			this.green.confirm();
			this.saveBaselines();
			if (!this.#hasUntoldChanges && !history.health.watchFailure && !checks.bug) storeResults();
		};
		const stopServers = this.checks.servers.stop().catch(error => logBug(error, 'stopping the servers'));
		await Promise.all([stopServers, this.history.unlessFailed(Promise.all([save(), this.#earlierChecks.stop()]))]);
	}

	#startAfter(editId: number): void {
		this.#startEditId = editId;
		if (!this.isFirstRun) return;
		this.checks.baselines.first.editId = editId;
		this.checks.baselines.checkedThrough = editId;
	}

	#checksChanged(what: 'results' | 'checked' | 'status'): void {
		if (this.history.isStopping) return;
		this.listener.onChange();
		if (what === 'results') this.feed.drainSoon();
		if (what === 'checked') this.feed.drain();
		if (what !== 'results') this.noteIfSettled();
		if (what === 'checked') this.saveBaselines();
	}
}
