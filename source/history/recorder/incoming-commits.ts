/**
 * Finds the edits that a pull, a rebase or a merge has made. They are other people's work, whoever ran git.
 * Invariant: what else changed in such a file at the same time stays an edit of its own, and so does a commit that a
 * rebase replays, whichever of its steps are seen.
 */

import {join, relative} from 'node:path';
import type {Checkout} from '../../model/edits.js';
import {isUndoTarget} from '../../model/edits.js';
import type {TreeChange} from '../../project/committed-files.js';
import {changesBetween} from '../../project/committed-files.js';
import type {Integration} from '../../project/head-moves.js';
import {integrationsBetween} from '../../project/head-moves.js';
import {gitFolderOf, readGitFile} from '../../project/repository.js';
import {gitBlobs, gitLine} from '../../project/run-git.js';
import {merge} from '../diff/merge.js';
import {ABSENT, hashOf, isPlainFile, type State, sha256} from '../state.js';
import type {LogEntry} from '../store/log.js';
import type {Store} from '../store/store.js';
import {splitEntry} from './split-entry.js';

/** Git writes the files before it moves HEAD, so their edits may have been recorded this long before. */
const LONGEST_LEAD_MS = 60_000;
/** Bounds what is read from git at once. */
const FILES_AT_ONCE = 500;
const CONFLICT_MARKER = '<<<<<<< ';

/** By path, the blob from before the latest integration began, until one of its steps has left an edit there. */
type Origins = Map<string, string>;

interface Position {
	commit: string | undefined;
	/** What is being merged in, while a merge waits for its commit. */
	merging: string | undefined;
	origins: Origins;
}

type Incoming = Integration & {top: string; changes: TreeChange[]; origins: Origins};

/** A merge that stops at a conflict, or is given up, changes the files and leaves HEAD where it is. */
function unfinishedMerge(top: string, before: Position, now: Position): Integration | undefined {
	const merging = now.merging ?? before.merging;
	const hasCommitted = !now.merging && now.commit !== before.commit;
	if (!merging || now.merging === before.merging || hasCommitted) return undefined;
	const base = gitLine(top, 'merge-base', 'HEAD', merging);
	if (base === undefined) return undefined;
	if (now.merging) return {by: 'merge', from: base, to: merging, isContinued: false};
	return {by: 'merge', from: merging, to: base, isContinued: true};
}

const holds = (state: State, bytes: Buffer | undefined): boolean =>
	bytes ? sha256(bytes) === hashOf(state) : state === ABSENT;

/** What the file would hold without the incoming change, if that is neither what it held before nor a conflict. */
function withoutIncoming(
	{blobs}: Store,
	{before, after}: LogEntry,
	from?: Buffer,
	to?: Buffer,
): Buffer | undefined {
	const present = blobs.load(after);
	const isPlain = isPlainFile(after) && (isPlainFile(before) || before === ABSENT);
	if (!from || !to || !present || !isPlain) return undefined;
	const isConflicted = present.includes(CONFLICT_MARKER) && !to.includes(CONFLICT_MARKER);
	if (isConflicted || (holds(before, from) && present.equals(to))) return undefined;
	const merged = merge(to, present, from);
	if (merged.kind !== 'merged' || merged.bytes.equals(present)) return undefined;
	return holds(before, merged.bytes) ? undefined : merged.bytes;
}

export class IncomingCommits {
	readonly #positions = new Map<string, Position>();
	#unmarked: Incoming[] = [];

	constructor(
		private readonly root: string,
		private readonly store: Store,
	) {}

	/** `earlier` is where HEAD stood when the store was last written. Gives whether commits have come in. */
	look(top: string, checkout: Checkout, earlier: Checkout | undefined): boolean {
		const merging = readGitFile(join(gitFolderOf(top), 'MERGE_HEAD'))?.split('\n')[0];
		const commit = checkout.commit ?? undefined;
		const before = this.#positions.get(top) ?? {commit: earlier?.commit ?? commit, merging, origins: new Map()};
		const now = {commit, merging, origins: before.origins};
		this.#positions.set(top, now);
		const found =
			before.commit && commit && before.commit !== commit ? integrationsBetween(top, before.commit, commit) : [];
		const stopped = unfinishedMerge(top, before, now);
		if (stopped) found.push(stopped);
		for (const each of found) {
			const changes = changesBetween(top, each.from, each.to) ?? [];
			if (!each.isContinued) now.origins = new Map(changes.map(({path, oldId}) => [path, oldId]));
			this.#unmarked.push({...each, top, changes, origins: now.origins});
		}
		return found.length > 0;
	}

	/**
	 * For before a batch is stored. An earlier one may hold a rebase's first step, which this one is about to cover.
	 * Gives the entries that it changed.
	 */
	markFirstSteps(): number[] {
		return this.#unmarked.flatMap(incoming => {
			const {top, from, to, onto, origins} = incoming;
			if (!onto || onto === to) return [];
			const changes = changesBetween(top, from, onto)?.filter(({path}) => origins.has(path)) ?? [];
			return this.#markAll({...incoming, changes}, this.store.log.lastId + 1);
		});
	}

	/** For when all that was on disk at the last look is in the store, from this id on. Gives the entries that it changed. */
	mark(firstId: number): number[] {
		return this.#unmarked.splice(0).flatMap(incoming => this.#markAll(incoming, firstId));
	}

	#markAll(incoming: Incoming, firstId: number): number[] {
		const marked: number[] = [];
		for (let at = 0; at < incoming.changes.length; at += FILES_AT_ONCE)
			marked.push(...this.#markFiles(incoming, incoming.changes.slice(at, at + FILES_AT_ONCE), firstId));
		return marked;
	}

	/** The changes whose file has a latest edit that git may have made, each with that edit and what it left there. */
	#withEdits(top: string, changes: readonly TreeChange[]): (TreeChange & {entry: LogEntry; present: State})[] {
		return changes.flatMap(change => {
			const path = relative(this.root, join(top, change.path));
			const entry = this.store.log.latestTouching(path);
			if (!entry || entry.broughtBy || !isUndoTarget(entry) || entry.time < Date.now() - LONGEST_LEAD_MS) return [];
			return {...change, entry, present: entry.path === path ? entry.after : ABSENT};
		});
	}

	#markFiles(incoming: Incoming, changes: readonly TreeChange[], firstId: number): number[] {
		const {store} = this;
		const {top, by, origins} = incoming;
		const isRebase = incoming.onto !== undefined || incoming.isContinued;
		const edited = this.#withEdits(top, changes);
		const contents = gitBlobs(
			top,
			edited.flatMap(({path, oldId, newId}) => [origins.get(path) ?? oldId, newId]),
		);
		const brought: number[] = [];
		const shortened: number[] = [];
		for (const [at, {path, oldId, newId, entry, present}] of edited.entries()) {
			const [from, to] = contents.slice(2 * at, 2 * at + 2);
			if (entry.id < firstId && !holds(present, to)) continue;
			const origin = origins.get(path);
			const isModeChange = oldId === newId;
			const isOnlyReplayed = origin && !isModeChange && (origin === newId || holds(present, from));
			if (isOnlyReplayed) continue;
			// Only the first edit can hold someone's own work too. The later ones are all git's doing.
			// A merge also puts back a file that was deleted, where a rebase would refuse to begin.
			const isMixed = origin && (isRebase || entry.before !== ABSENT);
			const own = isMixed ? withoutIncoming(store, entry, from, to) : undefined;
			const [incomingPart] = own ? splitEntry(store, entry, [own]) : [];
			if (incomingPart) shortened.push(entry.id);
			brought.push((incomingPart ?? entry).id);
			origins.delete(path);
		}
		store.transaction(() => {
			for (const id of brought) store.log.markBrought(id, by);
		});
		return [...shortened, ...brought];
	}
}
