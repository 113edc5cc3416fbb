/**
 * The recorder's methods: the one door to history, for the engine and for commands that run without it.
 * Invariant: once the first snapshot is done, each method runs to its end before any other work starts.
 */
import {TroubleError} from '../../base/trouble.js';
import {fileDiff, type Load, versionOf} from '../../history/diff/file-diff.js';
import {gitPatch} from '../../history/git-patch.js';
import {StoreError} from '../../history/store/errors.js';
import {forget} from '../../history/store/forget.js';
import {type LogEntry, publicEdit} from '../../history/store/log.js';
import type {Store} from '../../history/store/store.js';
import {cannotStore} from '../../history/store/store-folder.js';
import type {Refusal} from '../../history/types.js';
import {applyUndo} from '../../history/undo/apply.js';
import type {UndoContext} from '../../history/undo/draft.js';
import {planUndo} from '../../history/undo/plan.js';
import {cannotWrite} from '../../history/undo/refusals.js';
import {GuardedStore} from './guarded-store.js';
import type {Recording} from './recording.js';
import {storeReport} from './store-report.js';
import type {Recorder, RecorderEvent} from './types.js';

export function createRecorder(emit: (event: RecorderEvent) => void): Recorder {
	let opened: GuardedStore | undefined;
	let recording: Recording | undefined;
	let starting: Promise<unknown> | undefined;
	let closing = false;
	let lastHealth = JSON.stringify([true, []]);

	function guarded(): GuardedStore {
		if (!opened) throw new Error('The recorder has not been opened.');
		return opened;
	}

	function reportHealth(): void {
		const storing = !guarded().obstacle;
		const troubles = [...new Set([...guarded().troubles, ...(recording?.troubles ?? [])])];
		const health = JSON.stringify([storing, troubles]);
		if (health !== lastHealth) emit({kind: 'health', storing, troubles});
		lastHealth = health;
	}

	function read<Result>(use: (store: Store) => Result): Result | undefined {
		const result = opened?.read(use, {isAsked: true});
		if (opened?.failure) reportHealth();
		return result;
	}

	const withEntry = <Result>(editId: number, use: (entry: LogEntry, load: Load) => Result) =>
		read(({log, blobs}) => {
			const entry = log.get(editId);
			return entry && use(entry, blobs.load);
		});

	const noStore = () => guarded().obstacle ?? cannotStore(guarded().folder.path, new StoreError('it is closed'));

	async function catchUp(): Promise<void> {
		await starting;
		recording?.catchUp();
	}

	async function withUndoContext<Result>(work: (context: UndoContext) => Result): Promise<Result | Refusal> {
		await starting;
		recording?.catchUp();
		const isRecovered = guarded().recover();
		const isSettled = isRecovered && !(recording && guarded().failure);
		return (
			(isSettled ? read(store => work(guarded().undoContext(store))) : undefined) ?? cannotWrite([], noStore())
		);
	}

	async function start(): Promise<{files: number}> {
		try {
			// Commands that only read the history never load the watcher.
			const {Recording} = await import('./recording.js');
			recording = new Recording(guarded(), emit, reportHealth);
		} catch (error) {
			opened?.close();
			throw error;
		}
		return recording.start(() => closing);
	}

	return {
		open(options) {
			opened?.close();
			opened = new GuardedStore(options);
			closing = false;
			const outcome = opened.open();
			if (outcome.kind !== 'busy') reportHealth();
			return outcome;
		},
		watch() {
			const started = start();
			starting = Promise.allSettled([started]);
			return started;
		},
		catchUp,
		expectCall: (path, call) => recording?.expectCall(path, call),
		edits: path =>
			read(({log}) => (path === undefined ? log.between(0) : log.touching(path)).map(publicEdit)) ?? [],
		diff: editId => withEntry(editId, fileDiff),
		patch: editId => withEntry(editId, (entry, load) => gitPatch(guarded().options.root, entry, load)),
		versions: editId =>
			withEntry(editId, ({before, after}, load) => ({
				before: versionOf(before, load),
				after: versionOf(after, load),
			})),
		plan: (request, options) => withUndoContext(context => planUndo(context, request, options)),
		apply: (plan, options) =>
			withUndoContext(context => {
				const {outcome, found, revised} = applyUndo(context, plan, options);
				const logged = outcome.kind === 'applied' ? [...found, ...outcome.entries] : found;
				const edits = context.store.log.withIds(revised).map(publicEdit);
				guarded().recover();
				if (recording) recording.catchUp(logged);
				else if (logged.length > 0) emit({kind: 'batch', changes: [], edits: logged.map(publicEdit), left: []});
				const droppedIds = recording ? [] : guarded().trim(logged.map(entry => entry.path));
				const kept = edits.filter(edit => context.store.log.has(edit.id));
				if (kept.length + droppedIds.length > 0) emit({kind: 'revised', edits: kept, droppedIds});
				return outcome.kind === 'applied' ? {...outcome, entries: outcome.entries.map(publicEdit)} : outcome;
			}),
		annotate(notes) {
			read(store => store.transaction(() => notes.map(note => store.log.annotate(note))));
		},
		markGreen: editId => read(store => store.setFact('green', String(editId))),
		setNote: (key, value) => read(store => store.setFact(`note:${key}`, value)),
		note: key => read(store => store.fact(`note:${key}`)),
		busyFiles: () => read(store => store.busy.all()) ?? [],
		forget(path) {
			if (recording?.isStarted) recording.catchUp();
			const isRecovered = guarded().recover();
			const droppedIds = isRecovered ? read(store => forget(store, path, !!recording)) : undefined;
			if (!droppedIds) throw new TroubleError(noStore(), 1);
			guarded().reloadScope();
			if (droppedIds.length > 0) emit({kind: 'revised', edits: [], droppedIds});
			return {edits: droppedIds.length};
		},
		report: () => storeReport(guarded()),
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
