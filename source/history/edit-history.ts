/**
 * One bounded stack of edits per file, in memory.
 * Invariant: every spelling of a path names the same stack, and a full stack loses its oldest entry.
 */
import {resolve} from 'node:path';

export interface EditHistoryEntry {
	/** Before the change. Null when the file did not exist, so that undo deletes it. */
	originalContent: string | null;
	/** Right after the change. */
	postMutationMtimeMs: number;
	/** SHA-256, in hex, of the bytes right after the change. */
	postMutationContentHash: string;
	source: 'Edit' | 'Write';
}

export const MAX_STACK_DEPTH = 5;

export class EditHistory<Entry = EditHistoryEntry> {
	readonly #stacks = new Map<string, Entry[]>();
	readonly #maxDepth: number;

	/** `depth` is how many entries a file keeps; it may be `Infinity`. */
	constructor({depth = MAX_STACK_DEPTH}: {depth?: number} = {}) {
		if (!(depth >= 1) || Math.floor(depth) !== depth) {
			throw new RangeError(`depth must be a whole number of at least 1, not ${depth}.`);
		}
		this.#maxDepth = depth;
	}

	record(filePath: string, entry: Entry): void {
		const key = resolve(filePath);
		const stack = this.#stacks.get(key) ?? [];
		this.#stacks.set(key, stack);
		stack.push(entry);
		if (stack.length > this.#maxDepth) stack.shift();
	}

	/** The entry that `pop` would give. */
	peek(filePath: string): Entry | undefined {
		return this.#stacks.get(resolve(filePath))?.at(-1);
	}

	pop(filePath: string): Entry | undefined {
		const key = resolve(filePath);
		const stack = this.#stacks.get(key);
		if (stack?.length === 1) this.#stacks.delete(key);
		return stack?.pop();
	}

	depth(filePath: string): number {
		return this.#stacks.get(resolve(filePath))?.length ?? 0;
	}

	/** A copy of the file's stack, newest first. */
	entries(filePath: string): Entry[] {
		return this.#stacks.get(resolve(filePath))?.toReversed() ?? [];
	}

	clear(): void {
		this.#stacks.clear();
	}
}
