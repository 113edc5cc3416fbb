/**
 * Joins the history, the checks, the agents and their turns into one model, with its actions.
 * Invariant: one part's failure leaves the others running. Only the recorder's ends the engine.
 */

import {FileNames} from '../agents/answers/file-names.js';
import {HookResponder} from '../agents/answers/hook-responder.js';
import type {AuthoredRecorder} from '../agents/authors/authored-recorder.js';
import {NameTracker} from '../agents/authors/name-tracker.js';
import {SubagentStarts} from '../agents/authors/subagent-starts.js';
import {followTranscriptCalls} from '../agents/authors/transcript-calls.js';
import {LiveChecks} from '../checks/live-checks.js';
import {LiveHistory} from '../history/live-history.js';
import type {OpenOutcome} from '../history/recorder/types.js';
import {type Slimming, startSlimming} from '../history/removed-trees/start-slimming.js';
import type {FileChange} from '../history/watch/types.js';
import {unknownDisabled} from '../languages/disabled-names.js';
import {languagesFor} from '../languages/languages-for.js';
import type {Actions} from '../model/actions.js';
import {PRESENT_CALLS} from '../model/actions.js';
import type {SessionLiveness, TranscriptSource, WritingCall} from '../model/agent-events.js';
import {sessionIdsOf} from '../model/agent-id.js';
import type {Config} from '../model/config.js';
import {countProblems} from '../model/counts.js';
import {type Edit, editWindows} from '../model/edits.js';
import type {EngineApi} from '../model/engine-api.js';
import type {EngineEvent} from '../model/events.js';
import type {Model} from '../model/model.js';
import {treesToSlim} from '../project/project-record.js';
import {ignoreUserError} from '../system/errors.js';
import {Comments} from '../turns/comments/comments.js';
import {withSuppressions} from '../turns/concerns/problems/review-marks.js';
import {LiveTurns} from '../turns/live-turns.js';
import {reformatsAmong} from '../turns/reformats.js';
import {withDeclarations} from '../turns/review-headings.js';
import {readTimelineEvents} from '../turns/timeline-events.js';
import {turnAt, turnOfEdit} from '../turns/turn-at.js';
import {readVerdicts} from '../turns/verdicts/verdicts.js';
import {checkResources} from './check-resources.js';
import {historyActions} from './history-actions.js';
import {ModelStore} from './model-store.js';
import {recorderOptions} from './recorder-options.js';

export interface Surroundings {
	transcripts: TranscriptSource;
	isAlive: SessionLiveness;
	/** The live session that was last at work in this tree. */
	latestSession(): string | undefined;
	/** Nothing more is recorded, so the instance has to make way for another. */
	onEnd(reason: 'failed' | 'replaced'): void;
}

export class Engine {
	/** All that anyone but its owner gets. */
	readonly api: EngineApi;
	readonly history: LiveHistory<AuthoredRecorder>;
	readonly #model = new ModelStore(() => this.#buildModel());
	readonly #listeners = new Set<(event: EngineEvent) => void>();
	readonly #fileNames = new FileNames();
	readonly #live: LiveChecks;
	readonly #names: NameTracker;
	readonly #subagents: SubagentStarts;
	readonly #comments: Comments;
	readonly #turns: LiveTurns;
	#loaded: Promise<unknown> = Promise.resolve();
	#lastHookAt: number | undefined;
	#slimming: Slimming | undefined;
	#stopFollowing: (() => void) | undefined;

	constructor(
		private readonly root: string,
		private readonly config: Config,
		private readonly surroundings: Surroundings,
	) {
		const {transcripts, latestSession, onEnd} = surroundings;
		const onChange = () => this.#model.changed();
		this.history = new LiveHistory(config.editsPerFile, {
			onListed: files => this.#listed(files),
			onBatch: ({changes, edits, left}) => this.#batchRecorded(changes, edits, left),
			guard: work => this.#live.checks.guard(work),
			onRevised: edits => this.#editsChanged(edits),
			onMarked: () => {
				void this.#turns.concerns.refresh();
				void this.#refreshComments();
			},
			onError: error => this.#announce({kind: 'error', error}),
			onChange,
			onEnd,
		});
		const {history} = this;
		this.#turns = new LiveTurns(root, history, transcripts, {
			onChange,
			onIdle: () => this.#live.judgeIsIdle(),
			onBug: error => this.#live.checks.noteBug(error),
		});
		this.#live = new LiveChecks(
			root,
			config,
			languagesFor(config),
			checkResources(root, config),
			history,
			this.#turns.concerns,
			{
				onChange,
				onEvent: event => this.#announce(event),
			},
		);
		this.#names = new NameTracker(transcripts, {onChange, onBug: history.health.reportBug});
		this.#subagents = new SubagentStarts(transcripts, history);
		this.#comments = new Comments(root, history.recorder, {latestSession, onChange});
		const {getModel, subscribe} = this.#model;
		this.api = {getModel, subscribe, onEvent: listener => this.#onEvent(listener), actions: this.#createActions()};
	}

	/** Takes the project's store. Nothing is watched or started yet. */
	open(): Promise<OpenOutcome> {
		return this.history.recorder.open(recorderOptions(this.root, this.config));
	}

	/** Resolves once every change can be undone; rejects with an error if the tree is refused. */
	async run(): Promise<void> {
		const {history} = this;
		const live = this.#live;
		const startedAt = Date.now();
		this.#loaded = this.#load();
		const watching = this.#loaded.then(() => history.watch());
		live.watching = watching;
		const {files} = await watching;
		if (history.isStopping) return;
		live.saveBaselines();
		const onCall = (call: WritingCall) => void this.#turns.callEnded(call);
		const parts = {
			transcripts: this.surroundings.transcripts,
			history,
			subagents: this.#subagents,
			names: this.#names,
			onCall,
		};
		this.#stopFollowing = followTranscriptCalls(parts, startedAt);
		this.#names.want(sessionIdsOf(history.timeline.edits));
		this.#announce({kind: 'ready', files});
		// These are about the config, so they stay out of the model's errors.
		for (const error of unknownDisabled(this.config.disabledServers)) this.#announce({kind: 'error', error});
		live.noteIfSettled();
		this.#slimming = startSlimming(treesToSlim().filter(({root}) => root !== this.root));
	}

	async stop(): Promise<void> {
		if (this.history.isStopping) return;
		this.history.isStopping = true;
		this.#stopFollowing?.();
		await this.#live.stop();
		await this.history.close();
		await this.#slimming?.stop();
		await startSlimming(treesToSlim().filter(({root}) => root === this.root))?.done;
	}

	async #load(): Promise<void> {
		const {timeline, recorder} = this.history;
		await timeline.load(editWindows(recorder));
		await Promise.all([this.#live.load(), this.#comments.load(), this.#turns.load()]);
		void this.#refreshComments();
		this.#model.changed();
	}

	#listed(files: readonly string[]): void {
		for (const path of files) this.#fileNames.change(path, 1);
		if (!this.history.isStopping) this.#live.checks.start(files);
	}

	#batchRecorded(changes: readonly FileChange[], edits: readonly Edit[], left: readonly string[]): void {
		for (const edit of edits) this.#announce({kind: 'edit', edit});
		for (const {path, kind} of changes)
			if (kind !== 'changed') this.#fileNames.change(path, kind === 'created' ? 1 : -1);
		this.#editsChanged(edits);
		this.#live.batchRecorded(changes, edits, left);
	}

	#editsChanged(edits: readonly Edit[]): void {
		this.#names.want(sessionIdsOf(edits));
		if (edits.length === 0) return;
		this.#turns.editsChanged(edits);
		void this.#refreshComments();
	}

	#refreshComments(): Promise<void> {
		return this.#unlessStoreFails(this.#comments.refresh());
	}

	/** A failing store is among the model's errors already, and the comments go on in memory. */
	#unlessStoreFails(work: Promise<void>): Promise<void> {
		return this.history.unlessFailed(work.catch(ignoreUserError));
	}

	#onEvent(listener: (event: EngineEvent) => void): () => void {
		this.#listeners.add(listener);
		return () => void this.#listeners.delete(listener);
	}

	#announce(event: EngineEvent): void {
		this.#model.changed();
		try {
			for (const listener of this.#listeners) listener(event);
		} catch (error) {
			this.history.health.reportBug(error, 'passing on an event');
		}
	}

	#createActions(): Actions {
		const {root, history} = this;
		const {transcripts, isAlive} = this.surroundings;
		const live = this.#live;
		const turns = this.#turns;
		const concerns = () => this.#loaded.then(() => turns.concerns.refresh()).then(() => turns.concerns.open);
		const checksStanding = (unchecked: Model['unchecked']) => ({
			errors: live.checks.newErrors,
			unchecked: unchecked.filter(each => each.incomplete).map(({reason}) => reason),
		});
		const comments = this.#comments;
		const loaded = () => this.#loaded;
		const log = () => loaded().then(() => history.timeline.edits);
		const stored = historyActions(history.recorder, transcripts, {
			comments: comments.actions(loaded, () => loaded().then(() => live.catchUp())),
			concerns,
			log,
			async standing(limitMs) {
				const {unchecked} = await live.check(false, limitMs);
				return {...checksStanding(unchecked), concerns: await concerns()};
			},
		});
		const hooks = new HookResponder({
			...{root, history, live, isAlive},
			fileNames: this.#fileNames,
			subagents: this.#subagents,
			calls: turns,
			concerns: turns.concerns,
			failingTests: () => turns.failingTests,
			isStrict: this.config.stopHook,
			loaded,
			comments: {
				hasDue: sessionId => comments.hasDue(sessionId),
				refresh: () => this.#refreshComments(),
				take: (sessionId, room) => {
					const {notices, stored: saving} = comments.take(sessionId, room, history.timeline.latestId);
					void this.#unlessStoreFails(saving);
					return notices;
				},
			},
		});
		const caughtUp =
			<Arguments extends unknown[], Result>(action: (...values: Arguments) => Promise<Result>) =>
			async (...values: Arguments): Promise<Result> => {
				await live.catchUp();
				history.timeline.flush();
				return action(...values);
			};
		return {
			...stored,
			...Object.fromEntries(PRESENT_CALLS.map(name => [name, caughtUp<never, unknown>(stored[name])])),
			catchUp: caughtUp(async () => {}),
			diff: editId => (history.timeline.get(editId) ? stored.diff(editId) : caughtUp(stored.diff)(editId)),
			timelineEvents: () => this.#loaded.then(() => readTimelineEvents(history, transcripts)),
			forget: caughtUp(async (path?: string) => {
				const outcome = await stored.forget(path);
				live.forgetPast(path);
				await Promise.all([comments.load(), turns.load()]);
				this.#model.changed();
				return outcome;
			}),
			turnOf: editId => turnOfEdit(history.timeline.get(editId), transcripts, history.recorder),
			turnAt: (sessionId, time) => turnAt(time, sessionId, transcripts, history.recorder),
			why: caughtUp(stored.why),
			reformats: async selection => reformatsAmong(await history.recorder.openEdits(selection), history.recorder),
			async recentTurns(time) {
				const standing = {concerns: await concerns(), ...checksStanding(live.unchecked)};
				return readVerdicts({kind: 'recent', time}, standing, log, history.recorder, transcripts);
			},
			check: async (all, limitMs, isFull) => ({
				...(await live.check(all, limitMs, isFull)),
				concerns: await concerns(),
			}),
			async reviewFiles(selection, paths) {
				const files = await stored.reviewFiles(selection, paths);
				return Promise.all(files.map(file => withSuppressions(file).then(withDeclarations)));
			},
			keepConcerns: ids => turns.concerns.keep(ids),
			dismissFailures: time => turns.dismissFailures(time),
			takeAsBaseline: () => live.takeAsBaseline(),
			restoreBaseline: async () => live.restoreBaseline(),
			retryServers: () => live.catchUp().then(() => live.checks.servers.retry()),
			answerHook: (event, caller) => {
				this.#lastHookAt = Date.now();
				this.#names.want([event.agent.sessionId]);
				turns.log.note(event);
				if (event.kind === 'session-start') void this.#refreshComments();
				this.#model.changed();
				return hooks.answer(event, caller);
			},
		};
	}

	#buildModel(): Model {
		const {snapshot, health, timeline, markedAt} = this.history;
		const {checks, green, feed, isChecking, unchecked} = this.#live;
		return {
			root: this.root,
			snapshot,
			isStoring: health.isStoring,
			errors: health.errors,
			edits: timeline.edits,
			editedFiles: timeline.files,
			isChecking,
			problemFiles: checks.problemFiles,
			counts: countProblems(checks.problemFiles),
			servers: checks.servers.statuses(),
			unchecked,
			baselineEditId: checks.baselines.current.editId,
			canRestoreBaseline: checks.baselines.taken !== undefined,
			greenEditId: green.editId,
			markedAt,
			comments: this.#comments.listed,
			testRuns: this.#turns.testRuns.all,
			failingTests: this.#turns.failingTests,
			concerns: this.#turns.concerns.open,
			feed: feed.entries,
			agentNames: this.#names.names,
			lastHookAt: this.#lastHookAt,
		};
	}
}
