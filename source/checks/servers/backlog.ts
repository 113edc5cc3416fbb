/** The changes that one server has yet to be told of, and the revisions that it still owes a check for. */
import type {FileChange} from '../../history/watch/types.js';

export class Backlog {
	#changes = new Map<string, FileChange['kind']>();
	#waitingSince: number | undefined;
	#takenSince: number | undefined;

	get hasWaiting(): boolean {
		return this.#waitingSince !== undefined;
	}

	owes(revision: number): boolean {
		return (this.#takenSince ?? this.#waitingSince ?? Number.NaN) <= revision;
	}

	add(changes: readonly FileChange[], revision: number): void {
		this.#waitingSince ??= revision;
		for (const {path, kind} of changes) {
			const earlier = this.#changes.get(path);
			// Deleted and created again is, to a server that heard of neither, only changed.
			const merged = earlier === 'deleted' ? 'changed' : earlier === 'created' ? 'created' : kind;
			this.#changes.set(path, kind === 'deleted' ? kind : merged);
		}
	}

	/** What is taken stays owed until `settle`. */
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

	/** For a new process, whose results are owed to everyone who waits. */
	oweEverything(): void {
		this.#waitingSince = 0;
		this.#takenSince = undefined;
	}

	drop(): void {
		this.take();
		this.settle();
	}
}
