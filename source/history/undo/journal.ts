/**
 * The record of an undo that is being written, and its two possible ends.
 * Invariant: it is stored, with every version that it names, before the first file is touched; and it is removed in
 * the transaction that logs the undo, or once the files are back as they were.
 */

import {join} from 'node:path';
import type {FileTransition, Marks, UndoWork} from '../../model/undo.js';
import {codeOf, unlessSystemError} from '../../system/errors.js';
import {countChangedLines} from '../diff/file-diff.js';
import type {Reading} from '../disk.js';
import {ABSENT, isPlainFile, type State} from '../state.js';
import {isStoreError, StoreError} from '../store/errors.js';
import type {Store} from '../store/store.js';
import type {UndoContext} from './draft.js';
import {
	ChangedMeanwhile,
	removeEmptyFolders,
	removeStaged,
	restoreAccess,
	stage,
	swap,
	syncFolders,
	type Write,
} from './safe-writes.js';

export interface Journal {
	kind: 'undo' | 'redo';
	steps: FileTransition[];
	marks: Marks;
	redoes: number | undefined;
	within?: UndoWork['within'];
	/** Deletions first. */
	writes: Write[];
	/** The folders that the writes bring into being. */
	newFolders: string[];
}

const PLACE_TAKEN = new Set<string | undefined>(['EEXIST', 'ENOENT', 'ENOTDIR', 'ENOTEMPTY']);

export function bytesOf(store: Store, state: State): Buffer {
	const bytes = store.blobs.load(state);
	if (!bytes) throw new StoreError('a stored version is damaged');
	return bytes;
}

/** Logs the undo. Gives its entries, and the ids of older ones whose marks changed. */
export function finish({store, disk, checkouts, isTracked}: UndoContext, journal: Journal) {
	const {kind, steps, writes, redoes} = journal;
	const {log, files, blobs} = store;
	const view = disk.afresh();
	const withinByPath = new Map(journal.within);
	const standing = store.folders.standing();
	syncFolders(view, writes);
	for (const folder of journal.newFolders.toSorted().reverse())
		if (view.isRealFolder(folder))
			unlessSystemError(() => restoreAccess(join(disk.root, folder), store.folders.accessOf(folder)));
	const logged = store.transaction(() => {
		const firstId = log.lastId + 1;
		const entries = steps.map(step => {
			const lines = countChangedLines(step.before, step.after, blobs.load);
			const checkout = checkouts.of(step.path);
			const when = {burst: firstId, changedAt: Date.now(), offline: false};
			return log.append({...step, ...when, kind, lines, checkout, within: withinByPath.get(step.path)});
		});
		for (const {path, after} of writes) {
			if (isTracked(path) || files.get(path))
				files.set(path, {state: after, stamp: `${view.statsAt(path)?.ino}:/`});
		}
		const marks = log.mark(journal.marks);
		log.addOperation(kind, {firstId, lastId: log.lastId, marks});
		const redone = redoes === undefined ? [] : log.markRedone(redoes);
		store.setFact('journal', undefined);
		return {entries, revised: [...marks.undone, ...marks.broughtBack, ...redone]};
	});
	const deleted = writes.filter(write => write.after === ABSENT).map(write => write.path);
	removeEmptyFolders(view, deleted, folder => !standing.has(folder));
	return logged;
}

/** Whether these bytes are what a write in place leaves when it is cut short, in either direction. */
function isTorn(store: Store, {before, after, inPlace}: Write, {state, bytes}: Reading): boolean {
	if (!inPlace || !bytes || !isPlainFile(state)) return false;
	const old = bytesOf(store, before);
	const next = bytesOf(store, after);
	if (bytes.length < Math.min(old.length, next.length)) return false;
	return bytes.every((byte, at) => byte === old[at] || byte === next[at]);
}

/** Puts back each file that holds what the undo wrote. One that someone has changed since is theirs, and stays. */
export function rollBack({store, disk}: UndoContext, {writes, newFolders}: Journal): void {
	removeStaged(disk.afresh(), writes);
	const made = new Set(newFolders);
	for (const write of writes.toReversed()) {
		const view = disk.afresh();
		const reading = view.read(write.path);
		if (reading.state === write.before || (reading.state !== write.after && !isTorn(store, write, reading)))
			continue;
		const back: Write = {...write, before: write.after, after: write.before, linkFrom: undefined};
		try {
			if (back.after !== ABSENT) stage(disk.root, back, bytesOf(store, back.after));
			swap({disk: view, folders: store.folders}, back, () => bytesOf(store, back.after));
		} catch (error) {
			removeStaged(view, [back]);
			// Its place has been taken since. The next recording logs that, and the old version stays in the store.
			if (!PLACE_TAKEN.has(codeOf(error)) && !(error instanceof ChangedMeanwhile)) throw error;
		}
	}
	const paths = writes.map(write => write.path);
	removeEmptyFolders(disk.afresh(), paths, folder => made.has(folder));
}

/** For a journal whose files are all as they were. */
export function abandon(store: Store): void {
	try {
		store.setFact('journal', undefined);
	} catch (error) {
		// The store is full. The journal is then ended by `recover`, before anything else is stored.
		if (!isStoreError(error)) throw error;
	}
}

/** Ends an undo that a crash cut short: logs it if every file was written, and otherwise takes it all back. */
export function recover(context: UndoContext): void {
	const {store, disk} = context;
	const stored = store.fact('journal');
	if (stored === undefined) return;
	const journal: Journal = JSON.parse(stored);
	if (journal.writes.every(({path, after}) => disk.read(path).state === after)) {
		removeStaged(disk, journal.writes);
		finish(context, journal);
		return;
	}
	rollBack(context, journal);
	store.setFact('journal', undefined);
}
