/**
 * The recorder's methods: the one door to history, for the engine and for commands that run without it.
 * Invariant: once the first snapshot is done, each method runs to its end before any other work starts.
 */
import {TroubleError} from '../../base/trouble.js';
import {fileDiff, versionOf} from '../../history/diff/file-diff.js';
import {gitPatch} from '../../history/git-patch.js';
import {forget} from '../../history/store/forget.js';
import {publicEdit} from '../../history/store/log.js';
import type {Store} from '../../history/store/store.js';
import {cannotStore} from '../../history/store/store-folder.js';
import type {Refusal} from '../../history/types.js';
import {applyUndo} from '../../history/undo/apply.js';
import type {Workspace} from '../../history/undo/draft.js';
import {planUndo} from '../../history/undo/plan.js';
import {cannotWrite} from '../../history/undo/refusals.js';
import {Archive} from './archive.js';
import type {Recording} from './recording.js';
import {storeReport} from './store-report.js';
import type {Recorder, RecorderEvent} from './types.js';

export function createRecorder(emit: (event: RecorderEvent) => void): Recorder {
	let opened: Archive | undefined;
	let recording: Recording | undefined;
	let starting: Promise<unknown> | undefined;
	let closing = false;
	let lastHealth = JSON.stringify([true, []]);

	function archive(): Archive {
		if (!opened) throw new Error('The recorder has not been opened.');
		return opened;
	}

	function reportHealth(): void {
		const storing = !archive().obstacle;
		const troubles = [...new Set([...archive().troubles, ...(recording?.troubles ?? [])])];
		const health = JSON.stringify([storing, troubles]);
		if (health !== lastHealth) emit({kind: 'health', storing, troubles});
		lastHealth = health;
	}

	function read<Result>(use: (store: Store) => Result): Result | undefined {
		const result = opened?.read(use);
		if (opened?.failure) reportHealth();
		return result;
	}

	const noStore = () => archive().obstacle ?? cannotStore(archive().folder.path, 'it is closed');

	async function catchUp(): Promise<void> {
		await starting;
		recording?.catchUp();
	}

	async function inWorkspace<Result>(work: (workspace: Workspace) => Result): Promise<Result | Refusal> {
		await starting;
		recording?.catchUp();
		const isSettled = archive().recover() && !(recording && archive().failure);
		return (isSettled ? read(store => work(archive().workspace(store))) : undefined) ?? cannotWrite([], noStore());
	}

	async function start(): Promise<{files: number}> {
		try {
			// Commands that only read the history never load the watcher.
			const {Recording} = await import('./recording.js');
			recording = new Recording(archive(), emit, reportHealth);
		} catch (error) {
			opened?.close();
			throw error;
		}
		return recording.start(() => closing);
	}

	return {
		open(options) {
			opened?.close();
			opened = new Archive(options);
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
		diff: editId =>
			read(({log, blobs}) => {
				const entry = log.get(editId);
				return entry && fileDiff(entry, blobs.load);
			}),
		patch: editId =>
			read(({log, blobs}) => {
				const entry = log.get(editId);
				return entry && gitPatch(archive().options.root, entry, blobs.load);
			}),
		versions: editId =>
			read(({log, blobs}) => {
				const entry = log.get(editId);
				return entry && {before: versionOf(entry.before, blobs.load), after: versionOf(entry.after, blobs.load)};
			}),
		plan: (request, options) => inWorkspace(workspace => planUndo(workspace, request, options)),
		apply: (plan, options) =>
			inWorkspace(workspace => {
				const {outcome, found, revised} = applyUndo(workspace, plan, options);
				const logged = outcome.kind === 'applied' ? [...found, ...outcome.entries] : found;
				const edits = workspace.store.log.withIds(revised).map(publicEdit);
				archive().recover();
				if (recording) recording.catchUp(logged);
				else if (logged.length > 0) emit({kind: 'batch', changes: [], edits: logged.map(publicEdit), left: []});
				const droppedIds = recording ? [] : archive().trim(logged.map(entry => entry.path));
				const kept = edits.filter(edit => workspace.store.log.has(edit.id));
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
			const droppedIds = archive().recover() ? read(store => forget(store, path, !!recording)) : undefined;
			if (!droppedIds) throw new TroubleError(noStore(), 1);
			archive().reloadScope();
			if (droppedIds.length > 0) emit({kind: 'revised', edits: [], droppedIds});
			return {edits: droppedIds.length};
		},
		report: () => storeReport(archive()),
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
