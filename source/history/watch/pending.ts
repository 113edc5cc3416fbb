/**
 * Holds changed files until they are still, so that one save is one edit.
 * Invariant: each file waits on its own account, and none waits for ever.
 */

import {nameOf} from '../../system/paths.js';
import type {SeenFile} from './folder.js';
import {fileIdentity} from './stamp.js';
import {looksTemporary} from './temporary-names.js';
import type {Difference} from './tree.js';
import type {NoticeTimes} from './types.js';

const STILL_MS = 75;
/** An empty file has usually been truncated by a writer that is about to fill it. */
const EMPTY_STILL_MS = 300;
const LONGEST_WAIT_MS = 2000;
const NEVER_STILL_CHANGES = 10;
/** A new file with a temporary name that is still there after this long is a real one. */
const TEMPORARY_MS = 3000;

export interface Waiting {
	path: string;
	/** Whether the file was there before all this. */
	existed: boolean;
	/** The latest difference, or `suspect` if there was never more than a suspicion. */
	difference: Difference;
	/** As last seen. */
	file: SeenFile;
	changes: number;
	notice: NoticeTimes;
	/** These three are on the monotonic clock. */
	stillAt: number;
	overdueAt: number;
	heldUntil: number;
}

const dueAt = ({stillAt, overdueAt, heldUntil}: Waiting): number =>
	Math.max(heldUntil, Math.min(stillAt, overdueAt));

/** Whether it has been changing without a pause for most of the longest wait. A new file may just be a large one. */
export const isNeverStill = ({existed, changes, stillAt, overdueAt}: Waiting): boolean =>
	existed && changes >= NEVER_STILL_CHANGES && stillAt > overdueAt - LONGEST_WAIT_MS / 4;

const heldFor = (path: string, file: SeenFile): number =>
	looksTemporary(nameOf(path)) ? TEMPORARY_MS - Math.max(0, Date.now() - file.stamp.ctimeMs) : 0;

/** The same for both ends of a rename. */
function moveKey({existed, difference, file}: Waiting): string | undefined {
	return existed === (difference === 'gone') ? fileIdentity(file.stamp) : undefined;
}

export class Pending {
	readonly #waiting = new Map<string, Waiting>();

	constructor(private readonly sweptAt: () => number) {}

	/** Gives the time at which the file is due. */
	add(path: string, difference: Difference, file: SeenFile): number {
		const now = performance.now();
		let waiting = this.#waiting.get(path);
		if (waiting && difference === 'suspect') return dueAt(waiting);
		if (!waiting) {
			const existed = difference !== 'appeared';
			const holdMs = existed ? 0 : heldFor(path, file);
			const heldUntil = holdMs > 0 ? now + holdMs : 0;
			const notice = {at: Date.now(), sweptAt: this.sweptAt()};
			const times = {notice, stillAt: now, overdueAt: now + LONGEST_WAIT_MS, heldUntil};
			waiting = {path, existed, difference, file, changes: 0, ...times};
			this.#waiting.set(path, waiting);
		}
		waiting.difference = difference;
		waiting.file = file;
		waiting.changes++;
		waiting.stillAt = now + (difference !== 'gone' && file.stamp.size === 0 ? EMPTY_STILL_MS : STILL_MS);
		if (difference === 'gone' && waiting.heldUntil > 0) this.#waiting.delete(path);
		return dueAt(waiting);
	}

	/** Adds a file as new, but only if it would be held as temporary. */
	hold(path: string, file: SeenFile | undefined): boolean {
		if (!file || heldFor(path, file) <= 0) return false;
		this.add(path, 'appeared', file);
		return true;
	}

	all(): Waiting[] {
		return [...this.#waiting.values()];
	}

	/** All but the new files that look temporary. */
	unheld(): Waiting[] {
		const now = performance.now();
		return this.all().filter(waiting => waiting.heldUntil <= now);
	}

	/** The files whose wait is over, and with each the other end of its rename. */
	due(now: number): Waiting[] {
		const unheld = this.unheld();
		const isDue = (waiting: Waiting) => dueAt(waiting) <= now;
		// A .gitignore that is being written may be about to rule the others out.
		if (unheld.some(waiting => nameOf(waiting.path) === '.gitignore' && !isDue(waiting))) return [];
		const moves = new Set(unheld.filter(isDue).map(moveKey));
		moves.delete(undefined);
		return unheld.filter(waiting => isDue(waiting) || moves.has(moveKey(waiting)));
	}

	nextDueAt(): number {
		return this.all().reduce((earliest, waiting) => Math.min(earliest, dueAt(waiting)), Number.POSITIVE_INFINITY);
	}

	remove(taken: Iterable<Waiting>): void {
		for (const {path} of taken) this.#waiting.delete(path);
	}
}
