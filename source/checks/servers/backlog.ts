/** The changes that one server has yet to be told of, and the revisions that it has yet to check. */
import type {FileChange} from '../../history/watch/types.js';

function mergedKind(earlier: FileChange['kind'] | undefined, later: FileChange['kind']): FileChange['kind'] {
	if (later === 'deleted') return later;
	// To a server that heard of neither, a file that was deleted and created again has only changed.
	if (earlier === 'deleted') return 'changed';
	return earlier === 'created' ? earlier : later;
}

export class Backlog {
	#changes = new Map<string, FileChange['kind']>();
	/** The oldest revision that no round has taken. */
	#waitingSince: number | undefined;
	/** The oldest revision that a round has taken and not finished. */
	#takenSince: number | undefined;

	get hasWaiting(): boolean {
		return this.#waitingSince !== undefined;
	}

	get isEmpty(): boolean {
		return this.#takenSince === undefined && !this.hasWaiting;
	}

	/** Whether anything up to this revision is still to be checked. */
	isPending(revision: number): boolean {
		const oldest = this.#takenSince ?? this.#waitingSince;
		return oldest !== undefined && oldest <= revision;
	}

	add(changes: readonly FileChange[], revision: number): void {
		this.#waitingSince ??= revision;
		for (const {path, kind} of changes) this.#changes.set(path, mergedKind(this.#changes.get(path), kind));
	}

	/** What is taken stays pending until `settle`. */
	take(): FileChange[] {
		const taken = Array.from(this.#changes, ([path, kind]) => ({path, kind}));
		this.#changes = new Map();
		this.#takenSince ??= this.#waitingSince;
		this.#waitingSince = undefined;
		return taken;
	}

	settle(): void {
		this.#takenSince = undefined;
	}

	/** A new process has checked nothing, so every revision is pending again. */
	requireFullCheck(): void {
		this.#waitingSince = 0;
		this.#takenSince = undefined;
	}

	drop(): void {
		this.take();
		this.settle();
	}
}
