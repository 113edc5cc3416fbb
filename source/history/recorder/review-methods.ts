/** The recorder's methods for reading selections and the past, and for marking what has been reviewed. */
import QuickLRU from 'quick-lru';
import {pathsOf} from '../../model/edits.js';
import type {ChangedFiles, EditSelection, Part, ReviewFile} from '../../model/review.js';
import type {ReviewCalls} from '../../model/review-calls.js';
import {Checkouts} from '../../project/checkouts.js';
import {remembered} from '../../system/collections.js';
import {UserError} from '../../system/errors.js';
import {fileDiff, versionOf} from '../diff/file-diff.js';
import {gitPatch} from '../diff/git-patch.js';
import {pastState} from '../past-file.js';
import {findCommitted, lostButCommitted} from '../review/committed.js';
import {type Comparison, compare} from '../review/comparison.js';
import {findParts, keepPart} from '../review/keep.js';
import {changedFiles, isAmong, type KnownChanges, netChanges, trackKey} from '../review/net-changes.js';
import {reviewable, reviewFile} from '../review/review-file.js';
import {type SelectedFiles, selectedFiles} from '../review/selected-files.js';
import {findStaged} from '../review/staged.js';
import {unfinishedFiles} from '../review/unfinished-files.js';
import {isPlainFile} from '../state.js';
import {treeAt} from '../store/past.js';
import {addKept, type KeptLines} from '../store/reviewed.js';
import type {Store} from '../store/store.js';
import type {GuardedStore} from './guarded-store.js';
import {stagingMethods} from './staging-methods.js';

const MOST_KNOWN_CHANGES = 5000;
const MOST_EXAMINED = 100_000;
const SLICE_MS = 50;
const UNREVIEWED = {kind: 'unreviewed'} as const;

/** Throws if the store cannot be read: an empty answer would pass for "nothing to review". */
type UseStore = <Result>(use: (store: Store) => Result) => Result;

type Selected = {store: Store; key: string; files: SelectedFiles};

interface EngineCalls {
	noteCommitted(editIds: number[]): void;
	/**
	 * For each of the first files, and each of its hunks that is still to review, the edits. A file without hunks counts as
	 * one. It takes at least one file, and as many as fit in a moment, so that hooks are answered in between.
	 */
	openHunksOfFirst(paths: string[]): number[][][];
	openEdits(selection: EditSelection): number[];
}

interface Surroundings {
	onMarked(): void;
	isCommitUndecided(time: number): boolean;
	runningCommands(): string[];
}

export function reviewMethods(
	withStore: UseStore,
	guarded: () => GuardedStore,
	{onMarked, isCommitUndecided, runningCommands}: Surroundings,
): ReviewCalls & EngineCalls {
	const root = () => guarded().options.root;
	const examined = new Set<string>();
	const known: KnownChanges = new QuickLRU({maxSize: MOST_KNOWN_CHANGES});
	const knownHunks = new QuickLRU<string, number[][]>({maxSize: MOST_KNOWN_CHANGES});
	const latest = new Map<EditSelection['kind'], Selected>();

	/** A screen asks for one file after another of what is unreviewed, and in between for the files of each turn. */
	function select(store: Store, selection: EditSelection): SelectedFiles {
		const key = JSON.stringify([store.sql.value('SELECT total_changes()'), selection]);
		const isOutdated = (last?: Selected) => last?.store !== store || last.key !== key;
		// Dropped first, so that a long one is not held twice.
		if (isOutdated(latest.get(selection.kind))) latest.delete(selection.kind);
		return remembered(latest, selection.kind, () => ({store, key, files: selectedFiles(store, selection)})).files;
	}

	/** Keeps what the person has committed or staged. */
	function noteCommitted(store: Store, selection: EditSelection): void {
		if (examined.size > MOST_EXAMINED) examined.clear();
		const commits = {examined, isUndecided: isCommitUndecided, ofAgents: () => store.turns.commits()};
		const checkouts = new Checkouts(root());
		const files = select(store, selection);
		const found = [
			findCommitted(files, checkouts, store.blobs.load, commits),
			findStaged(files, checkouts, store, commits),
		];
		const lost = lostButCommitted(store.reviewed.lost(), checkouts, commits);
		if (lost.length === 0 && found.every(kept => kept.size === 0)) return;
		store.transaction(() => {
			for (const kept of found) store.reviewed.add(kept, true);
			store.reviewed.acceptLost(lost);
		});
		onMarked();
	}

	const withFiles = <Result>(
		selection: EditSelection,
		use: (files: SelectedFiles, store: Store) => Result,
	): Result => withStore(store => use(select(store, selection), store));

	function withUncommitted<Result>(
		selection: EditSelection,
		use: (files: SelectedFiles, store: Store) => Result,
	): Result {
		if (selection.kind === 'unreviewed') withStore(store => noteCommitted(store, selection));
		return withFiles(selection, use);
	}

	function changed(selection: EditSelection): ChangedFiles {
		return withUncommitted(selection, (files, {blobs}) => ({
			files: changedFiles(files, blobs.load, known),
			lost: files.lost,
		}));
	}

	function openHunksOf(files: SelectedFiles, path: string, {blobs}: Store): number[][] {
		const track = files.tracks.get(path);
		if (!track) return [];
		return remembered(knownHunks, trackKey(files, track), () => {
			const comparison = compare(files, track, blobs.load);
			const parts = comparison?.hunks.length === 0 ? [undefined] : (comparison?.hunks ?? []);
			return parts.map(hunk => reviewable(files, comparison as Comparison, hunk).editIds);
		});
	}

	const lostAmong = ({lost}: SelectedFiles, paths: string[]) => lost.filter(({path}) => isAmong(path, paths));

	function withPastState<Result>(
		path: string,
		editId: number,
		use: (state: string, store: Store) => Result,
	): Result {
		const found = withStore(store => {
			const state = pastState(store, path, editId);
			return typeof state === 'string' ? {result: use(state, store)} : state;
		});
		if ('result' in found) return found.result;
		throw new UserError(found, 1);
	}

	return {
		...stagingMethods(withStore, root, () => changed(UNREVIEWED).files.map(({pathNow}) => pathNow)),
		runningCommands,
		noteCommitted(editIds: number[]): void {
			guarded().read(store => {
				const ids = editIds.filter(id => store.log.has(id));
				if (ids.length > 0) noteCommitted(store, {kind: 'edits', ids});
			});
		},
		changedFiles: changed,
		reviewFiles: (selection: EditSelection, paths: string[]): ReviewFile[] =>
			withFiles(selection, (files, {blobs}) =>
				paths.flatMap(path => {
					const track = files.tracks.get(path);
					const comparison = track && compare(files, track, blobs.load);
					return comparison ? reviewFile(files, comparison) : [];
				}),
			),
		netDiff: (selection: EditSelection, paths: string[], withHunks: boolean) =>
			withUncommitted(selection, (files, {blobs}) => ({
				diffs: Array.from(netChanges(files, blobs.load, paths), ({step, load}) => fileDiff(step, load, withHunks)),
				lost: lostAmong(files, paths),
			})),
		netPatch: (selection: EditSelection, paths: string[]) =>
			withUncommitted(selection, (files, {blobs}) => {
				// A patch gets passed on, and such a file may hold secrets.
				const {isIgnoredByGit} = guarded().scope;
				const ignored: string[] = [];
				function* shared() {
					for (const change of netChanges(files, blobs.load, paths)) {
						const names = pathsOf(change.step);
						const secret = names.some(name => paths.includes(name)) ? undefined : names.find(isIgnoredByGit);
						if (secret) ignored.push(secret);
						else yield change;
					}
				}
				return {patch: gitPatch(root(), shared()), lost: lostAmong(files, paths), ignored};
			}),
		keep(selection: EditSelection, parts: Part[]): void {
			const error = withFiles(selection, (files, store) => {
				const chosen = findParts(files, parts, store.blobs.load);
				if ('error' in chosen) return chosen.error;
				const kept: KeptLines = new Map();
				for (const part of chosen) keepPart(kept, files, part);
				store.transaction(() => store.reviewed.add(kept));
				return undefined;
			});
			if (error) throw new UserError(error, 1);
			onMarked();
		},
		keepEdits(editIds: number[]): void {
			const kept: KeptLines = new Map();
			for (const id of editIds) addKept(kept, id, 'all');
			withStore(store => store.transaction(() => store.reviewed.add(kept)));
			onMarked();
		},
		keepLost(paths: string[]): void {
			withStore(store => store.reviewed.acceptLost(paths));
			onMarked();
		},
		openHunksOfFirst: (paths: string[]) =>
			withFiles(UNREVIEWED, (files, store) => {
				const deadline = performance.now() + SLICE_MS;
				const byFile: number[][][] = [];
				for (const path of paths) {
					byFile.push(openHunksOf(files, path, store));
					if (performance.now() > deadline) break;
				}
				return byFile;
			}),
		openEdits: (selection: EditSelection): number[] =>
			withFiles(selection, ({tracks, isSelected, kept}) =>
				[...tracks.values()]
					.flat()
					.filter(step => step.kind === 'modify' && isSelected(step) && !step.undone && kept.get(step.id) !== 'all')
					.map(({id}) => id),
			),
		unfinishedFiles: () => guarded().read(store => unfinishedFiles(store, root(), guarded().scope.isIgnoredByGit)),
		noteShown(name: string, files: [string, string[]][]): void {
			guarded().read(store => store.transaction(() => store.shownHunks.set(name, new Map(files))));
		},
		shownKeys: (name: string, paths: string[]) =>
			withStore(({shownHunks}) => paths.map(path => shownHunks.of(name, path) ?? null)),
		unkeep(): number[] {
			const ids = withStore(store => store.reviewed.removeLatest());
			onMarked();
			return ids;
		},
		namedMoments: () => withStore(store => store.namedMoments.all()),
		nameMoment(name: string): number {
			const editId = withStore(({log, namedMoments}) => {
				namedMoments.set({name, editId: log.lastId, time: Date.now()});
				return log.lastId;
			});
			onMarked();
			return editId;
		},
		momentRange: () => withStore(store => ({first: Number(store.fact('floor') ?? 0), last: store.log.lastId})),
		pathsAt: (editId: number) => withStore(store => [...treeAt(store, editId).keys()].sort()),
		versionAt: (path: string, editId: number) =>
			withPastState(path, editId, (state, {blobs}) => versionOf(state, blobs.load)),
		bytesAt: (path: string, editId: number) =>
			withPastState(path, editId, (state, {blobs}) => ({
				base64: blobs.load(state)?.toString('base64'),
				isLink: !isPlainFile(state),
			})),
	};
}
