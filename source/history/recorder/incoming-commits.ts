/**
 * Finds the edits that a pull, a rebase or a merge has made. They are other people's work, whoever ran git.
 * Invariant: what else changed in such a file at the same time stays an edit of its own.
 */

import {join, relative} from 'node:path';
import type {Checkout} from '../../model/edits.js';
import {isUndoTarget} from '../../model/edits.js';
import {integrationIn} from '../../project/checkouts.js';
import type {TreeChange} from '../../project/committed-files.js';
import {changesBetween} from '../../project/committed-files.js';
import type {Integration} from '../../project/head-moves.js';
import {integrationsSince} from '../../project/head-moves.js';
import {gitFolderOf, readGitFile} from '../../project/repository.js';
import {gitBlobs, gitLine} from '../../project/run-git.js';
import {merge} from '../diff/merge.js';
import {ABSENT, hashOf, isPlainFile, sha256} from '../state.js';
import type {LogEntry} from '../store/log.js';
import type {Store} from '../store/store.js';
import {splitEntry} from './split-entry.js';

/** Git writes the files before it moves HEAD, so their edits may have been recorded this long before. */
const LONGEST_LEAD_MS = 60_000;
/** Bounds what is read from git at once. */
const FILES_AT_ONCE = 500;

interface Position {
	commit: string | undefined;
	/** What is being merged in, while a merge waits for its commit. */
	merging: string | undefined;
	isUnfinished: boolean;
}

/** `isMixed`: someone may have changed files of their own at the same time. In a conflict, it is all git's doing. */
type Incoming = Integration & {top: string; isMixed: boolean};

/** A merge that stops at a conflict, or is given up, changes the files and leaves HEAD where it is. */
function unfinishedMerge(top: string, before: Position, now: Position): Integration | undefined {
	const merging = now.merging ?? before.merging;
	const hasCommitted = !now.merging && now.commit !== before.commit;
	if (!merging || now.merging === before.merging || hasCommitted) return undefined;
	const base = gitLine(top, 'merge-base', 'HEAD', merging);
	if (base === undefined) return undefined;
	return now.merging ? {by: 'merge', from: base, to: merging} : {by: 'merge', from: merging, to: base};
}

/** What the file would hold without the incoming change, if that is neither what it held before nor a conflict. */
function withoutIncoming(
	{blobs}: Store,
	{before, after}: LogEntry,
	from?: Buffer,
	to?: Buffer,
): Buffer | undefined {
	const present = blobs.load(after);
	if (
		!from ||
		!to ||
		!present ||
		!isPlainFile(before) ||
		!isPlainFile(after) ||
		(sha256(from) === hashOf(before) && present.equals(to))
	)
		return undefined;
	const merged = merge(to, present, from);
	if (merged.kind !== 'merged' || merged.bytes.equals(present)) return undefined;
	return sha256(merged.bytes) === hashOf(before) ? undefined : merged.bytes;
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
		const now = {commit: checkout.commit ?? undefined, merging, isUnfinished: !!integrationIn(top)};
		const before = this.#positions.get(top) ?? {...now, commit: earlier?.commit ?? now.commit};
		this.#positions.set(top, now);
		const found = before.commit && before.commit !== now.commit ? integrationsSince(top, before.commit) : [];
		const stopped = unfinishedMerge(top, before, now);
		if (stopped) found.push(stopped);
		for (const each of found)
			this.#unmarked.push({...each, top, isMixed: !before.isUnfinished && !now.isUnfinished});
		return found.length > 0;
	}

	/** For when all that was on disk at the last look is in the store, from this id on. Gives the entries that it changed. */
	mark(firstId: number): number[] {
		const marked: number[] = [];
		for (const incoming of this.#unmarked.splice(0)) {
			const changes = changesBetween(incoming.top, incoming.from, incoming.to) ?? [];
			for (let at = 0; at < changes.length; at += FILES_AT_ONCE)
				marked.push(...this.#markFiles(incoming, changes.slice(at, at + FILES_AT_ONCE), firstId));
		}
		return marked;
	}

	#markFiles({top, by, isMixed}: Incoming, changes: readonly TreeChange[], firstId: number): number[] {
		const {store} = this;
		const contents = gitBlobs(
			top,
			changes.flatMap(({oldId, newId}) => [oldId, newId]),
		);
		const ids: number[] = [];
		for (const [at, {path}] of changes.entries()) {
			const entry = store.log.latestTouching(relative(this.root, join(top, path)));
			if (!entry || entry.broughtBy || !isUndoTarget(entry) || entry.time < Date.now() - LONGEST_LEAD_MS) continue;
			const [from, to] = contents.slice(2 * at, 2 * at + 2);
			const isAsCommitted = to ? sha256(to) === hashOf(entry.after) : entry.after === ABSENT;
			if (entry.id < firstId && !isAsCommitted) continue;
			const own = isMixed && entry.id >= firstId ? withoutIncoming(store, entry, from, to) : undefined;
			const [incomingPart = entry] = own ? splitEntry(store, entry, [own]) : [];
			ids.push(incomingPart.id);
		}
		store.transaction(() => {
			for (const id of ids) store.log.markBrought(id, by);
		});
		return ids;
	}
}
