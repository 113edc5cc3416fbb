/**
 * The recorder's methods: the one door to history, for the engine and for commands that run without it.
 * Invariant: once the first snapshot is done, each method runs to its end before any other work starts.
 */

import {existsSync} from 'node:fs';
import type {Recovery} from '../../model/actions.js';
import type {Edit} from '../../model/edits.js';
import type {ApplyOutcome, Refusal, UndoOptions, UndoPlan, UndoRequest} from '../../model/undo.js';
import {headMoves} from '../../project/head-moves.js';
import {UserError, unlessSystemError} from '../../system/errors.js';
import {fileDiff, type Load} from '../diff/file-diff.js';
import {gitPatch} from '../diff/git-patch.js';
import {recoverInto} from '../recover-files.js';
import {lackedByGit} from '../removed-trees/take-back.js';
import {StoreError} from '../store/errors.js';
import {forget} from '../store/forget.js';
import {type LogEntry, publicEdit} from '../store/log.js';
import {changedSince, differingSince, versionsOf} from '../store/past.js';
import type {Store} from '../store/store.js';
import {cannotStore} from '../store/store-folder.js';
import {applyUndo} from '../undo/apply.js';
import type {UndoContext} from '../undo/draft.js';
import {planUndo} from '../undo/plan.js';
import {cannotWrite} from '../undo/refusals.js';
import {writeVersions} from '../write-versions.js';
import {bisectMethods} from './bisect-methods.js';
import {commentMethods} from './comment-methods.js';
import {concernMethods} from './concern-methods.js';
import {GuardedStore} from './guarded-store.js';
import {LiveLog} from './live-log.js';
import {logMethods} from './log-methods.js';
import {recordMethods} from './record-methods.js';
import type {Recording} from './recording.js';
import {reviewMethods} from './review-methods.js';
import {storeReport} from './store-report.js';
import type {RecorderEvent, RecorderOptions} from './types.js';

export type Recorder = ReturnType<typeof createRecorder>;

/** Decides who made the edits. It shares the recorder's thread, so an edit has its author before anyone hears of it. */
export interface AuthorFinder {
	/** Called once, before any edit is recorded. */
	attach(log: LiveLog): void;
	/** Gives whether it has changed any of them. */
	editsRecorded(edits: readonly Edit[]): boolean;
	/** Whether a commit of that time may yet turn out to be an agent's. */
	isCommitUndecided(time: number): boolean;
	runningCommands(): string[];
}

/** Joins the watcher to the store. It runs in one worker thread, so recording and undoing never interleave. */
export function createRecorder(emit: (event: RecorderEvent) => void, authors?: AuthorFinder) {
	let opened: GuardedStore | undefined;
	let recording: Recording | undefined;
	let loading: Promise<typeof import('./recording.js')> | undefined;
	let starting: Promise<unknown> | undefined;
	let closing = false;
	let lastHealth = JSON.stringify([true, []]);

	function guarded(): GuardedStore {
		if (!opened) throw new Error('The recorder has not been opened.');
		return opened;
	}

	function reportHealth(): void {
		const storing = !guarded().obstacle;
		const errors = [...new Set([...guarded().errors, ...(recording?.errors ?? [])])];
		const health = JSON.stringify([storing, errors]);
		if (health !== lastHealth) emit({kind: 'health', storing, errors});
		lastHealth = health;
	}

	function read<Result>(use: (store: Store) => Result): Result | undefined {
		const leftToGit = opened?.store?.leftToGit;
		leftToGit?.lacking.clear();
		const result = opened?.read(use, {isAsked: true});
		if (opened?.failure) reportHealth();
		// A tree that is there has been told at the opening, and goes on as with any version that is no longer kept.
		else if (leftToGit?.lacking.size && !existsSync(guarded().options.root))
			throw new UserError(lackedByGit(leftToGit.repository(), [...leftToGit.lacking]), 1);
		return result;
	}

	const withEntry = <Result>(editId: number, use: (entry: LogEntry, load: Load) => Result) =>
		read(({log, blobs}) => {
			const entry = log.get(editId);
			return entry && use(entry, blobs.load);
		});

	const noStore = () => guarded().obstacle ?? cannotStore(guarded().folder.path, new StoreError('it is closed'));

	function withStore<Result>(use: (store: Store) => Result): Result {
		const outcome = read(store => ({result: use(store)}));
		if (!outcome) throw new UserError(noStore(), 1);
		return outcome.result;
	}

	async function withUndoContext<Result>(work: (context: UndoContext) => Result): Promise<Result | Refusal> {
		await starting;
		recording?.catchUp();
		const isRecovered = guarded().recover();
		const isSettled = isRecovered && !(recording && guarded().failure);
		const result = isSettled ? read(store => work(guarded().undoContext(store))) : undefined;
		return result ?? cannotWrite([], noStore());
	}

	async function start(): Promise<{files: number}> {
		try {
			// Commands that only read the history never load the watcher.
			loading = import('./recording.js');
			const {Recording} = await loading;
			recording = new Recording(guarded(), {
				emit,
				reportHealth,
				onRecorded: edits => !!authors?.editsRecorded(edits),
			});
			authors?.attach(new LiveLog(guarded(), recording));
		} catch (error) {
			opened?.close();
			throw error;
		}
		return recording.start(() => closing);
	}

	return {
		...recordMethods(read, () => guarded().options.root),
		...logMethods(read),
		...reviewMethods(withStore, guarded, {
			onMarked: () => emit({kind: 'marked'}),
			isCommitUndecided: time => !!authors?.isCommitUndecided(time),
			runningCommands: () => authors?.runningCommands() ?? [],
		}),
		...concernMethods(read, guarded),
		...commentMethods({read, withStore, options: () => guarded().options, isWatching: () => !!starting}),
		...bisectMethods(use => withStore(store => use(guarded().undoContext(store)))),
		/** Locks and opens the store, and finishes or rolls back an undo that a crash cut short. Reads no tree. */
		open(options: RecorderOptions) {
			opened?.close();
			opened = new GuardedStore(options);
			closing = false;
			const outcome = opened.open();
			if (outcome.kind !== 'busy') reportHealth();
			return outcome;
		},
		/** Takes the snapshot or records what changed meanwhile. Resolves once every further change can be undone. */
		watch() {
			const started = start();
			starting = Promise.allSettled([started]);
			return started;
		},
		async storeFirst(paths: readonly string[]) {
			await loading;
			return !!(await recording?.storeFirst(paths));
		},
		/** Sweeps the tree and records at once whatever differs; the batch is sent before this resolves. */
		async catchUp() {
			await starting;
			recording?.catchUp();
		},
		/** Call once the changes of an agent's call have been recorded. */
		callEnded: () => recording?.callEnded(),
		diff: (editId: number) => withEntry(editId, fileDiff),
		patch: (editId: number) => withEntry(editId, (step, load) => gitPatch(guarded().options.root, [{step, load}])),
		versions: (editId: number) => read(store => versionsOf(store, editId)),
		/** While watching, this catches up first. Otherwise it plans from the last recorded bytes. */
		plan: (request: UndoRequest, options: UndoOptions) =>
			withUndoContext(context => planUndo(context, request, options)),
		apply: (plan: UndoPlan, options: UndoOptions) =>
			withUndoContext((context): ApplyOutcome => {
				const {outcome, found, revised} = applyUndo(context, plan, options);
				const logged = outcome.kind === 'applied' ? [...found, ...outcome.entries] : found;
				guarded().recover();
				if (recording) recording.catchUp(logged);
				else if (logged.length > 0) emit({kind: 'batch', changes: [], edits: logged.map(publicEdit), left: []});
				const droppedIds = recording ? [] : guarded().trim(logged.map(entry => entry.path)).droppedIds;
				const edits = context.store.log.withIds(revised).map(publicEdit);
				if (edits.length + droppedIds.length > 0) emit({kind: 'revised', edits, droppedIds});
				return outcome.kind === 'applied' ? {...outcome, entries: outcome.entries.map(publicEdit)} : outcome;
			}),
		listedFiles: () => recording?.listedFiles() ?? [],
		differingSince: (editId: number) => read(store => differingSince(store, editId)) ?? [],
		/** Takes a copy of the present tree back to right after this edit. Gives the files that differ, and those that it could not. */
		rewindCopy: (folder: string, editId: number) =>
			read(store => {
				const states = changedSince(store, editId);
				// The copy only links to ignored folders, and what is in them stays as it is.
				const named = [...guarded().scope.named].filter(path => states.delete(path));
				const notStored = unlessSystemError(() => writeVersions(folder, states, store.blobs.load));
				return notStored && {changed: [...states.keys()], notStored: [...notStored, ...named]};
			}),
		recoverInto: (folder: string): Recovery =>
			read(store => recoverInto(store, folder)) ?? {kind: 'failed', error: noStore()},
		headMoves: () => headMoves(guarded().options.root),
		busyFiles: () => read(store => store.busy.all()) ?? [],
		outsideWrites: () => read(store => store.agents.outsideWrites()) ?? [],
		forget(path?: string) {
			if (recording?.isStarted) recording.catchUp();
			const isRecovered = guarded().recover();
			const withCommands = read(({log}) => log.idsWithCommands()) ?? [];
			const droppedIds = isRecovered ? read(store => forget(store, path, !!recording)) : undefined;
			if (!droppedIds) throw new UserError(noStore(), 1);
			guarded().reloadScope();
			const edits = read(({log}) => log.withIds(withCommands).map(publicEdit)) ?? [];
			if (edits.length + droppedIds.length > 0) emit({kind: 'revised', edits, droppedIds});
			return {edits: droppedIds.length};
		},
		report: () => storeReport(guarded()),
		/** Records what is still pending, then releases the store. */
		async close() {
			closing = true;
			await starting;
			const running = recording;
			recording = undefined;
			await running?.stop();
			opened?.close();
		},
	};
}
