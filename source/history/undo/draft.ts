/** A plan in the making: what each file holds now, and what it is to hold. Nothing here writes. */

import type {Checkout} from '../../model/edits.js';
import type {EditSelection} from '../../model/review.js';
import type {FileTransition, Marks, SkipReason} from '../../model/undo.js';
import type {Checkouts} from '../../project/checkouts.js';
import {memoized} from '../../system/collections.js';
import {nameOf, parentOf} from '../../system/paths.js';
import type {Conflict} from '../diff/merge.js';
import type {Disk} from '../disk.js';
import type {ChosenPart} from '../review/keep.js';
import {ABSENT, isUnstored, type State, stateOf, UNKNOWN} from '../state.js';
import type {Store} from '../store/store.js';
import type {Untracked} from '../types.js';

/** What undoing needs to know of a project. */
export interface UndoContext {
	store: Store;
	disk: Disk;
	checkouts: Checkouts;
	isTracked(path: string): boolean;
	/** Whether it is a file in which an agent's client keeps the person's hooks and permissions. */
	isClientSettings(path: string): boolean;
	whyUntracked(path: string): Untracked | undefined;
	/** Gives `isTracked` as it would be if the .gitignore files in these folders had this text. */
	trackingWith(gitignores: [folder: string, text: string][]): (path: string) => boolean;
}

export interface Drafted {
	kind: 'drafted';
	marks: Marks;
	/** The file that each entry in question belongs to now. */
	pathById: Map<number, string>;
	/** For a redo: the first id of the undo that it reverses. */
	redoes?: number;
	/** What is taken back, for going through a file that conflicts hunk by hunk. */
	selection?: EditSelection;
	/** If only some of it is. */
	parts?: ChosenPart[];
	/** The edits that those parts were chosen from. */
	shownIds?: number[];
}

export class Draft {
	readonly conflicts = new Map<string, Conflict>();
	readonly unrestorable = new Set<string>();
	/** Files that are taken back only part of the way, or not at all, because the history goes no further. */
	readonly outOfReach = new Map<string, SkipReason>();
	/** Files that stay as they are, whatever was planned for them. */
	readonly leftAlone = new Map<string, SkipReason>();
	/** For each file, the branches that its planned content comes from. */
	readonly branches = new Map<string, Checkout[]>();
	/** Bytes that the store lacks: the results of merges, and files that are no longer tracked. */
	readonly extraBytes = new Map<State, Buffer>();
	/** For each file in which only parts of edits are taken back: those edits. */
	readonly within = new Map<string, number[]>();
	readonly #planned = new Map<string, State>();
	/** For a file that is to move: where it is now, by where it is to go, and the other way round. */
	readonly #origins = new Map<string, string>();
	readonly #destinations = new Map<string, string>();

	constructor(readonly context: UndoContext) {}

	readonly load = (state: State): Buffer | undefined =>
		this.extraBytes.get(state) ?? this.context.store.blobs.load(state);

	canRestore(state: State): boolean {
		if (state === ABSENT) return true;
		return !isUnstored(state) && (this.extraBytes.has(state) || this.context.store.blobs.has(state));
	}

	/** As last recorded. A file that nothing records any more is read from the disk. */
	readonly present = memoized((path: string): State => {
		const {store, disk, isTracked} = this.context;
		const recorded = store.files.get(path)?.state ?? (isTracked(path) ? ABSENT : UNKNOWN);
		if (recorded !== UNKNOWN) return recorded;
		const {state, bytes} = disk.read(path);
		if (bytes && !store.blobs.has(state)) this.extraBytes.set(state, bytes);
		return state;
	});

	get(path: string): State {
		return this.#planned.get(path) ?? this.present(path);
	}

	set(path: string, state: State): void {
		this.#planned.set(path, state);
	}

	/** Forgets all that was planned for a file, and that it conflicts. */
	reset(path: string): void {
		this.#planned.delete(path);
		this.conflicts.delete(path);
	}

	/** Gives a test for whether a file is tracked once the plan so far, with its .gitignore files, has been written. */
	trackingAfterwards(): (path: string) => boolean {
		const gitignores = [...this.#planned].filter(([path]) => nameOf(path) === '.gitignore');
		const textOf = (state: State) => new TextDecoder().decode(this.load(state));
		return this.context.trackingWith(gitignores.map(([path, state]) => [parentOf(path), textOf(state)]));
	}

	/** For a file whose history does not lead any further back. */
	markOutOfReach(path: string): void {
		this.outOfReach.set(path, this.context.isTracked(path) ? 'uncovered' : 'untracked');
	}

	add(mode: number, bytes: Buffer): State {
		const state = stateOf(mode, bytes);
		this.extraBytes.set(state, bytes);
		return state;
	}

	noteMove(from: string, to: string): void {
		const origin = this.#origins.get(from) ?? from;
		this.#origins.delete(from);
		this.#origins.set(to, origin);
		this.#destinations.set(origin, to);
	}

	/** Where the plan so far puts the file that is now at this path. */
	destinationOf(path: string): string {
		return this.#destinations.get(path) ?? path;
	}

	/** Deletions come first, since they may make room for the rest. */
	steps(): FileTransition[] {
		const steps = new Map<string, FileTransition>();
		for (const [path, after] of this.#planned) {
			if (after !== this.present(path)) steps.set(path, {path, before: this.present(path), after});
		}
		for (const [path, fromPath] of this.#origins) {
			const arrival = steps.get(path);
			const departure = steps.get(fromPath);
			if (arrival?.before !== ABSENT || departure?.after !== ABSENT) continue;
			steps.set(path, {path, fromPath, before: departure.before, after: arrival.after});
			steps.delete(fromPath);
		}
		const rank = (step: FileTransition) => Number(step.after !== ABSENT);
		return [...steps.values()].sort((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1));
	}
}
