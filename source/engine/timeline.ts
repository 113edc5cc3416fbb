/** The log of edits, mirrored from the store so that the screen never waits for it. */
import type {Edit} from '../history/types.js';
import type {Recorder} from './recorder/types.js';

export type EditNote = Parameters<Recorder['annotate']>[0][number];

export class Timeline {
	readonly #edits = new Map<number, Edit>();
	#unsaved = new Map<number, EditNote>();
	#list: readonly Edit[] | undefined;
	latestId = 0;

	constructor(private readonly save: (notes: EditNote[]) => void) {}

	/** Oldest first. The same array until edits are added, undone or dropped; authors and counts change in place. */
	get edits(): readonly Edit[] {
		this.#list ??= [...this.#edits.values()];
		return this.#list;
	}

	get(id: number | null | undefined): Edit | undefined {
		return this.#edits.get(id ?? 0);
	}

	add(edits: readonly Edit[]): void {
		for (const edit of edits) {
			this.#edits.set(edit.id, edit);
			this.latestId = Math.max(this.latestId, edit.id);
			this.#list = undefined;
		}
	}

	revise(edits: readonly Edit[], droppedIds: readonly number[]): void {
		for (const {id, undone, unrestorable} of edits)
			Object.assign(this.#edits.get(id) ?? {}, {undone, unrestorable});
		for (const id of droppedIds) this.#edits.delete(id);
		this.#list = undefined;
	}

	annotate(note: EditNote): void {
		Object.assign(this.#edits.get(note.id) ?? {}, note);
		if (this.#unsaved.size === 0) setImmediate(() => this.flush());
		this.#unsaved.set(note.id, {...this.#unsaved.get(note.id), ...note});
	}

	/** Sends the notes to the store as one write. */
	flush(): void {
		if (this.#unsaved.size > 0) this.save([...this.#unsaved.values()]);
		this.#unsaved = new Map();
	}
}
